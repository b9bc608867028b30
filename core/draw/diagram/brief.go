package diagram

import (
	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// This file shortens a call that has too many rows for one screen.

// roomyRowCount is the most rows of slots that leave the lists below them on the first screen.
const roomyRowCount = 4

// allSteps gives every step of the call. Where their rows would push the lists out of sight, what only prepares or
// tidies up is drawn only while it is the current step: allocating, freeing, and putting a batch in order.
func (p arrayPainter) allSteps() []stepRows {
	steps, rows := make([]stepRows, len(p.ops)+1), 0
	for step := range steps {
		steps[step] = p.rowsOf(step)
		rows++
		if sources := steps[step].sources; len(sources) > 0 && !sources[0].single {
			rows += len(sources)
		}
	}
	if p.wide && rows <= roomyRowCount {
		return steps
	}
	for i, op := range p.ops {
		switch b := &steps[i+1]; {
		case op.Source == attach.Old && steps[i].brief && len(b.sources) > 0 && !b.sources[0].single:
			b.sources = nil // the row before the call is now just above
		case b.current:
		case op.Kind == attach.Free:
			b.brief, b.result.note = true, p.say(text.New("diagram.oldFreed"))
		case op.Kind == attach.Malloc, op.Kind == attach.Realloc, op.Kind == attach.Publish:
			b.brief = true
		case len(b.sources) > 1:
			b.sources = b.sources[1:]
		}
	}
	return steps
}

// drawBriefStep draws a step's label, clear of the arrows that pass it, and gives the y below it.
func (p arrayPainter) drawBriefStep(c *svg.Canvas, b stepRows, y int) int {
	c.Open("id", b.id)
	defer c.Close()
	c.Describe(text.New("diagram.source", "title", b.result.title, "about", b.result.note))
	area := svg.NewBox(p.area.X, y+1, p.area.W, 0)
	if p.wide {
		c.Text(svg.NewBox(p.countField.X, area.Y, area.W-labelWidth, svg.TitleFont.LineHeight()), svg.Left, svg.NoteFont, b.result.note)
		area.X, area.W, b.result.note = area.X+4, labelWidth-8, ""
	}
	return drawLabel(c, area, b, b.result, svg.TitleFont) + 1
}
