package diagram

import (
	"slices"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// This file shows what a console log saw run, where that is not what the files predict.

// findContradiction gives the concern about the name in focus, if a log disagrees with its winner.
// A what-if is an order that no log has seen.
func (r *request) findContradiction() *Concern {
	at := slices.IndexFunc(r.Concerns, func(c Concern) bool { return c.Side == r.side && c.Selector == r.focus && !c.Logged.IsZero() })
	if at < 0 || r.array != attach.Methods || r.whatIf || r.HideVerdicts {
		return nil
	}
	return &r.Concerns[at]
}

// ranInLog reports whether a definition is the one that a log saw run instead of the predicted winner.
func (r *request) ranInLog(definition attach.Entry) bool {
	return r.contradicted != nil && CodeOf(definition) == r.contradicted.Ran
}

// realTitle is the title of what the files predict.
func (r *request) realTitle() text.Message {
	switch {
	case r.whatIf:
		return text.New("diagram.whatIfTitle")
	case r.contradicted != nil:
		return text.New("diagram.predictedTitle")
	}
	return text.New("diagram.realTitle")
}

// drawContradiction writes at the top of an area what the log saw run, and gives the y below that.
func (r *request) drawContradiction(c *svg.Canvas, area svg.Box) int {
	if r.contradicted == nil {
		return area.Y
	}
	c.Describe(r.contradicted.Logged)
	c.Open("id", "observed")
	defer c.Close()
	f := svg.SmallFont.In(svg.Bad)
	f.Bold = true
	return c.Paragraph(area.Inset(4, 0), f, r.say(r.contradicted.Logged)) + 2
}
