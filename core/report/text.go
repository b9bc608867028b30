package report

import (
	"io"
	"slices"

	"catscan/core/check"
	"catscan/core/text"
)

// TextOptions chooses what the text report holds.
type TextOptions struct {
	Language text.Language
	// Notes lists the notes, which are otherwise only counted.
	Notes bool
}

// Text writes the findings for a terminal: grouped, ranked, and winner first.
func Text(w io.Writer, scan *Scan, options TextOptions) error {
	p := newPrinter(w, options.Language)
	p.unread(scan)
	least := check.Warning
	if options.Notes {
		least = check.Note
	}
	var counts [check.Error + 1]int
	var unknownOwner bool
	for _, result := range scan.Results {
		p.say(0, Heading(result.Process))
		for _, caveat := range Caveats(result.Process) {
			p.say(1, caveat)
		}
		p.line(0, "")
		findings := result.Findings(least)
		for _, group := range check.Groups(findings) {
			p.group(group)
		}
		for severity := range counts {
			counts[severity] += result.Count(check.Severity(severity))
		}
		unknownOwner = unknownOwner || slices.ContainsFunc(findings, (*check.Finding).OwnerUnknown)
	}
	p.notices(text.New("report.skipped"), scan.Skipped)
	if unknownOwner {
		p.say(0, text.New("finding.addEvidence"))
	}
	p.total(scan, counts, options.Notes)
	return p.Flush()
}

func (p *printer) total(scan *Scan, counts [check.Error + 1]int, notesListed bool) {
	total := text.New("report.total", "errors", counts[check.Error], "warnings", counts[check.Warning], "notes", counts[check.Note])
	if counts[check.Note] > 0 && !notesListed {
		total = text.New("report.totalHidden", "total", total)
	}
	switch {
	case len(scan.Results) == 0:
		p.say(0, text.New("report.nothingChecked"))
	case len(scan.Unread) > 0:
		p.say(0, text.New("report.incomplete", "total", total, "count", len(scan.Unread)))
	default:
		p.say(0, total)
	}
}

func (p *printer) group(group *check.Group) {
	p.say(0, text.New("report.group", "severity", group.Severity().String(), "title", group.Title(), "rule", string(group.Rule)))
	first := group.Findings[0]
	for _, f := range group.Findings {
		p.say(1, text.New("report.plain", "value", f.Subject()))
		signatures := f.Signatures()
		for i := range f.Definitions {
			d := &f.Definitions[i]
			details := Whereabouts(d)
			if signatures != nil && !signatures[i].IsZero() {
				details = slices.Insert(details, 0, signatures[i])
			}
			p.say(2, text.New("report.definition", "role", Role(f, i), "label", d.Label(), "details", details))
		}
		if f != first && f.DependsOn().Code != first.DependsOn().Code {
			p.say(2, f.Verdict())
		}
	}
	p.say(1, text.New("report.why", "why", first.Why(), "verdict", first.Verdict()))
	p.say(1, text.New("report.fix", "fix", first.Fix()))
	p.say(1, first.Confirm())
	p.line(0, "")
}
