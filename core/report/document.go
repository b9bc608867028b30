package report

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/text"
)

// layout sets the parts of a report for a reader: as terminal text, or as Markdown.
type layout interface {
	heading(title text.Message, caveats []text.Message)
	paragraph(text.Message)
	// list writes nothing for an empty list.
	list(list)
	// sublist writes a list under the last heading.
	sublist(list)
	groupTitle(check.Severity, text.Message)
	entry(entry)
	// advice follows a group's entries, with the reason of its first finding.
	advice(first *check.Finding, fixes []text.Message)
	Flush() error
}

// entry is a subject with its definitions, the winner first.
type entry struct {
	subject string
	// effect says what happens, where a library is seen to be hurt.
	effect  text.Message
	rows    []row
	remarks []text.Message
}

type row struct {
	role, label text.Message
	details     []text.Message
	runs        bool
}

func entryOf(f *check.Finding) entry {
	e, signatures := entry{subject: f.Subject(), effect: f.Effect()}, f.Signatures()
	hasWinner := f.Confirm().Command != ""
	for i, d := range f.Definitions {
		role, details := f.Role(i), d.Whereabouts()
		if f.Yours(d) {
			details = slices.Insert(details, 0, text.New("sender.yoursMark"))
		}
		if signatures != nil && !signatures[i].IsZero() {
			details = slices.Insert(details, 0, signatures[i])
		}
		e.rows = append(e.rows, row{role.Label, d.Label(), details, role.Runs && hasWinner})
	}
	e.remark(f.Observed().Sentence)
	e.remark(labelled(text.New("sender.codeLabel"), f.Code()))
	e.remark(labelled(text.New("sender.sentByLabel"), f.SentBy()))
	return e
}

func (e *entry) remark(message text.Message) {
	if !message.IsZero() {
		e.remarks = append(e.remarks, message)
	}
}

// labelled is zero if the message is.
func labelled(label, message text.Message) text.Message {
	if message.IsZero() {
		return message
	}
	return text.New("sender.labelled", "label", label, "text", message)
}

func writeScan(out layout, review *compare.Review, options Options) error {
	writeUnchecked(out, review)
	var shown []*check.Finding
	for _, result := range review.Results {
		out.heading(Heading(result.Process), Caveats(result))
		findings := review.Open[result]
		writeGroups(out, review, findings)
		if result.Process.Role != plan.IfLinked { // its hooks are listed with the app and with the libraries
			writeHooks(out, result.Hooks)
		}
		shown = append(shown, findings...)
	}
	out.list(skipped(review))
	out.list(stale(review))
	writeEvidenceWanted(out, shown)
	if review.SameCode > 0 {
		out.paragraph(setAside(review))
	}
	out.paragraph(total(review, options))
	return out.Flush()
}

// writeUnchecked writes what every output says first.
func writeUnchecked(out layout, review *compare.Review) {
	out.list(unread(review))
	out.list(acceptedUnread(review))
	out.list(refused(review))
}

// writeGroups gives a group's reason and fix once, and a finding its own verdict only where that differs.
// A reason of another kind is given with the first finding that has it.
func writeGroups(out layout, review *compare.Review, findings []*check.Finding) {
	for _, group := range check.Groups(findings) {
		out.groupTitle(group.Severity(), text.New("report.title", "title", group.Title(check.FullPath), "rule", group.Rule.Name()))
		first, advice := group.Findings[0], group.Advice()
		reasons := []check.Reason{first.Reason()}
		for _, f := range group.Findings {
			e := entryOf(f)
			if reason := f.Reason(); !slices.Contains(reasons, reason) {
				reasons = append(reasons, reason)
				e.remark(f.Why())
			}
			e.remark(advice.Orders[f])
			e.remark(review.Changes[f])
			if !f.SameCertainty(first) {
				e.remark(f.Verdict())
			}
			e.remark(f.ReadAfterLaunch())
			out.entry(e)
		}
		out.advice(first, advice.Fixes)
	}
}

func why(f *check.Finding) text.Message {
	return text.New("report.why", "why", f.Why(), "verdict", f.Verdict())
}

func fix(what text.Message) text.Message { return text.New("report.fix", "fix", what) }

func (r row) message() text.Message {
	return text.New("report.definition", "role", r.role, "label", r.label, "details", r.details)
}

// printer writes lines of the catalogue. A Message makes its arguments printable, so all text goes through one.
type printer struct {
	*bufio.Writer
	Options
}

func newPrinter(w io.Writer, options Options) printer {
	return printer{bufio.NewWriterSize(w, 32<<10), options}
}

func (p printer) say(indent int, message text.Message) {
	if !message.IsZero() {
		p.line(indent, message.In(p.Language))
	}
}

// line leaves a write's error for Flush to report.
func (p printer) line(indent int, line string) {
	_, _ = p.WriteString(strings.Repeat("  ", indent) + line + "\n")
}

// writeEvidenceWanted says what to add so that the findings' unknown owners get names.
func writeEvidenceWanted(out layout, findings []*check.Finding) {
	var definitions []*origin.Definition
	for _, f := range findings {
		definitions = append(definitions, f.Definitions...)
	}
	for _, sentence := range origin.EvidenceWanted(definitions) {
		out.paragraph(sentence)
	}
}
