package view

import (
	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/text"
)

// LookupRequest holds a query in any form that explain.ParseQuery reads.
type LookupRequest struct{ Message string }

// LookupResults is the searches that a message makes, and what else is known of its name.
type LookupResults struct {
	Lookups []LookupResult `json:"lookups,omitempty"`
	Remarks []OutlineLine  `json:"remarks,omitempty"`
}

// LookupResult is one search.
type LookupResult struct {
	Title   string        `json:"title"`
	Verdict string        `json:"verdict"`
	Found   bool          `json:"found"`
	Lines   []OutlineLine `json:"lines"`
	Target  *Destination  `json:"target,omitempty"`
}

// OutlineLine is a line of an outline.
type OutlineLine struct {
	Depth int    `json:"depth"`
	Text  string `json:"text"`
}

// maxLookups bounds the reply, since a bare "init" has thousands of receivers.
const maxLookups = 40

// Lookup explains a message.
func (v *View) Lookup(request LookupRequest) LookupResults {
	explanation := explain.Explain(v.Result, request.Message)
	rest := len(explanation.Lookups) - maxLookups
	reply := LookupResults{Remarks: v.outline(explanation.Remarks())}
	for _, l := range head(explanation.Lookups, maxLookups) {
		lookup := LookupResult{Title: text.Printable(l.Name()), Verdict: v.say(l.Verdict()), Found: l.Answered(), Lines: v.outline(l.Steps())}
		if key := v.ClassKey(l.Class); v.Class(key) != nil {
			lookup.Target = &Destination{Class: key, Side: diagram.SideName(l.Side), Selector: text.Printable(l.Selector), Mode: "send"}
		}
		reply.Lookups = append(reply.Lookups, lookup)
	}
	if rest > 0 {
		reply.Remarks = append(reply.Remarks, OutlineLine{Text: v.say(text.New("view.moreReceivers", "count", rest))})
	}
	return reply
}

func (v *View) outline(lines []explain.Line) []OutlineLine {
	worded := make([]OutlineLine, len(lines))
	for i, line := range lines {
		worded[i] = OutlineLine{line.Depth, v.say(line.Text)}
	}
	return worded
}
