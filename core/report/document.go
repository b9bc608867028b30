package report

import (
	"slices"

	"catscan/core/check"
	"catscan/core/text"
)

// layout sets the parts of a report for a reader: as terminal text, or as Markdown.
type layout interface {
	heading(title text.Message, caveats []text.Message)
	paragraph(text.Message)
	// list writes nothing for an empty list.
	list(list)
	groupTitle(check.Severity, text.Message)
	entry(entry)
	advice(*check.Finding)
	Flush() error
}

// entry is a subject with its definitions, the winner first.
type entry struct {
	subject string
	rows    []row
	remarks []text.Message
}

type row struct {
	role, label text.Message
	details     []text.Message
	runs        bool
}

func entryOf(f *check.Finding) entry {
	e, signatures := entry{subject: f.Subject()}, f.Signatures()
	for i := range f.Definitions {
		d := &f.Definitions[i]
		details := Whereabouts(d)
		if signatures != nil && !signatures[i].IsZero() {
			details = slices.Insert(details, 0, signatures[i])
		}
		e.rows = append(e.rows, row{Role(f, i), d.Label(), details, i == 0 && f.HasWinner() && f.Loaded(d)})
	}
	return e
}

func writeScan(out layout, scan *Scan, options Options) error {
	writeUnchecked(out, scan)
	var unknownOwner bool
	for _, result := range scan.Results {
		out.heading(Heading(result.Process), Caveats(result.Process))
		findings := scan.findings(result, options.least())
		writeGroups(out, scan, findings)
		unknownOwner = unknownOwner || slices.ContainsFunc(findings, (*check.Finding).OwnerUnknown)
	}
	out.list(scan.skipped())
	out.list(scan.stale())
	if unknownOwner {
		out.paragraph(text.New("finding.addEvidence"))
	}
	out.paragraph(scan.total(options))
	return out.Flush()
}

func writeUnchecked(out layout, scan *Scan) {
	for _, l := range scan.unchecked() {
		out.list(l)
	}
}

// writeGroups gives a group's reason and fix once, and a finding its own verdict only where that differs.
func writeGroups(out layout, scan *Scan, findings []*check.Finding) {
	for _, group := range check.Groups(findings) {
		out.groupTitle(group.Severity(), text.New("report.title", "title", group.Title(), "rule", string(group.Rule)))
		first := group.Findings[0]
		for _, f := range group.Findings {
			e := entryOf(f)
			if change := scan.change(f); !change.IsZero() {
				e.remarks = append(e.remarks, change)
			}
			if f != first && f.Verdict().Code != first.Verdict().Code {
				e.remarks = append(e.remarks, f.Verdict())
			}
			out.entry(e)
		}
		out.advice(first)
	}
}

func why(f *check.Finding) text.Message {
	return text.New("report.why", "why", f.Why(), "verdict", f.Verdict())
}

func fix(f *check.Finding) text.Message { return text.New("report.fix", "fix", f.Fix()) }

func (r row) message() text.Message {
	return text.New("report.definition", "role", r.role, "label", r.label, "details", r.details)
}
