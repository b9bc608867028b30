package report

import (
	"io"
	"strconv"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// Xcode writes the lines that Xcode turns into issues: one for each finding,
// then a note for each of its definitions. Xcode fails a phase that prints an error, whatever
// its exit status, so the errors of a scan that passes are written as warnings.
func Xcode(w io.Writer, review *compare.Review, options Options) error {
	p := newPrinter(w, options)
	issue := func(place string, severity check.Severity, message text.Message) {
		if options.Passes {
			severity = min(severity, check.Warning)
		}
		p.line(0, place+severity.String()+": "+message.In(p.Language))
	}
	issues := func(severity check.Severity, l list) {
		for _, item := range l.items {
			issue("", severity, text.New("report.item", "heading", l.heading, "item", item))
		}
	}
	issues(check.Error, unread(review))
	issues(check.Note, acceptedUnread(review))
	issues(check.Warning, refused(review))
	for _, result := range review.Results {
		for _, caveat := range Caveats(result) {
			issue("", check.Note, text.New("report.notice", "path", result.Process.Name, "reason", caveat))
		}
		for _, f := range ranked(review.Open[result]) {
			place := ""
			if len(f.Definitions) > 0 {
				place = sourceLine(f.Definitions[0])
			}
			e := entryOf(f)
			issue(place, f.Severity, text.New("report.issue", "subject", f.Subject(), "process", result.Process.Name,
				"why", text.Paragraph(e.effect, f.Why()), "fix", f.Fix(), "rule", f.Rule.Name()))
			for i, r := range e.rows {
				issue(sourceLine(f.Definitions[i]), check.Note, r.message())
			}
			for _, remark := range append(e.remarks, review.Changes[f], f.DependsOn()) {
				if !remark.IsZero() {
					issue(place, check.Note, remark)
				}
			}
		}
	}
	issues(check.Note, skipped(review))
	issues(check.Note, stale(review))
	if review.SameCode > 0 {
		issue("", check.Note, setAside(review))
	}
	issue("", check.Note, total(review, options))
	return p.Flush()
}

func ranked(findings []*check.Finding) (all []*check.Finding) {
	for _, group := range check.Groups(findings) {
		all = append(all, group.Findings...)
	}
	return all
}

// sourceLine is "file:line: ", or nothing where debug information does not give both.
func sourceLine(d *origin.Definition) string {
	if d.Owner.File == "" || d.Owner.Line == 0 {
		return ""
	}
	return text.Printable(d.Owner.File) + ":" + strconv.Itoa(d.Owner.Line) + ": "
}
