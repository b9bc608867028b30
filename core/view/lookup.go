package view

import (
	"catscan/core/diagram"
	"catscan/core/report"
	"catscan/core/text"
)

// LookupRequest holds a method, a bare selector, a category's name or a pasted crash line.
type LookupRequest struct{ Message string }

// Lookups is the searches that a message makes, and what else is known of its name.
type Lookups struct {
	Lookups []Lookup `json:"lookups,omitempty"`
	Remarks []Line   `json:"remarks,omitempty"`
}

// Lookup is one search.
type Lookup struct {
	Title   string  `json:"title"`
	Verdict string  `json:"verdict"`
	Found   bool    `json:"found"`
	Lines   []Line  `json:"lines"`
	Target  *Target `json:"target,omitempty"`
}

// Line is a line of an outline.
type Line struct {
	Depth int    `json:"depth"`
	Text  string `json:"text"`
}

// A bare "init" has thousands of receivers.
const mostLookups = 40

// Lookup explains a message.
func (v *View) Lookup(request LookupRequest) Lookups {
	explanation := v.Scan.Explain(v.Result, request.Message)
	rest := len(explanation.Lookups) - mostLookups
	explanation.Lookups = head(explanation.Lookups, mostLookups)
	// The whole outline is each lookup's, from its name to its verdict, and then the remarks.
	reply := Lookups{Remarks: v.outline(explanation.Outline())}
	for _, l := range explanation.Lookups {
		lines := reply.Remarks[:len(l.Outline())]
		reply.Remarks = reply.Remarks[len(lines):]
		lookup := Lookup{Title: lines[0].Text, Verdict: lines[len(lines)-1].Text, Found: l.Answered(), Lines: lines[1 : len(lines)-1]}
		if key := v.ClassKey(l.Class); v.Class(key) != nil {
			lookup.Target = &Target{Class: key, Side: diagram.SideName(l.Side), Selector: text.Printable(l.Selector), Mode: "send"}
		}
		reply.Lookups = append(reply.Lookups, lookup)
	}
	if rest > 0 {
		reply.Remarks = append(reply.Remarks, Line{Text: v.say(text.New("view.moreReceivers", "count", rest))})
	}
	return reply
}

func (v *View) outline(lines []report.Line) []Line {
	worded := make([]Line, len(lines))
	for i, line := range lines {
		worded[i] = Line{line.Depth, v.say(line.Text)}
	}
	return worded
}
