package report

import (
	"io"

	"catscan/core/compare"
	"catscan/core/explain"
)

// Explain writes the explanations of a query, one a process.
func Explain(w io.Writer, scan compare.Build, explanations []*explain.Explanation, options Options) error {
	p := newTerminal(w, options)
	writeUnchecked(p, &compare.Review{Build: scan})
	for _, e := range explanations {
		caveats := RoleCaveats(e.Process)
		if !e.HasNews() { // then the answer may be in what was left out
			caveats = Caveats(e.Result)
		}
		p.heading(Heading(e.Process), caveats)
		for _, line := range e.Outline() {
			if line.Depth == 0 {
				p.beginBlock()
			}
			p.say(line.Depth, line.Text)
		}
	}
	return p.Flush()
}
