package report

import (
	"io"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/text"
)

// Markdown writes the findings for a pull request or a vendor's tracker.
func Markdown(w io.Writer, review *compare.Review, options Options) error {
	return writeScan(markdown{newPrinter(w, options)}, review, options)
}

// MarkdownOf writes some findings of one process: a single one, or a group's.
func MarkdownOf(w io.Writer, build compare.Build, result *check.Result, findings []*check.Finding, language text.Language) error {
	out, review := markdown{newPrinter(w, Options{Language: language})}, &compare.Review{Build: build}
	writeUnchecked(out, review)
	out.heading(Heading(result.Process), Caveats(result))
	writeGroups(out, review, findings)
	return out.Flush()
}

// markdown is the layout of CommonMark, with no HTML. Each block ends in a blank line.
type markdown struct{ printer }

func (m markdown) block(prefix string, message text.Message) {
	m.line(0, prefix+m.escape(message)+"\n")
}

func (m markdown) items(items []text.Message) {
	for _, item := range items {
		m.line(0, "- "+m.escape(item))
	}
	if len(items) > 0 {
		m.line(0, "")
	}
}

func (m markdown) heading(title text.Message, caveats []text.Message) {
	m.block("## ", title)
	m.items(caveats)
}

func (m markdown) paragraph(message text.Message) { m.block("", message) }

func (m markdown) list(l list) {
	if len(l.items) > 0 {
		m.heading(l.heading, l.items)
	}
}

func (m markdown) sublist(l list) {
	m.block("### ", l.heading)
	m.items(l.items)
}

func (m markdown) groupTitle(severity check.Severity, title text.Message) {
	m.block("### "+severity.String()+": ", title)
}

func (m markdown) entry(e entry) {
	m.line(0, "- "+codeSpan(text.Printable(e.subject)))
	if !e.effect.IsZero() {
		m.line(1, "- **"+m.escape(e.effect)+"**")
	}
	for _, r := range e.rows {
		m.line(1, "- "+m.escape(r.message()))
	}
	for _, remark := range e.remarks {
		m.line(1, "- "+m.escape(remark))
	}
}

func (m markdown) advice(f *check.Finding, fixes []text.Message) {
	m.line(0, "")
	m.paragraph(why(f))
	for _, what := range fixes {
		m.paragraph(fix(what))
	}
	if confirm := f.Confirm(); confirm.Command != "" {
		m.paragraph(confirm.Lead())
		m.line(0, "```text\n"+text.Printable(confirm.Command)+"\n```\n")
	}
}

// escape puts each word that a renderer might act on in a code span. A backslash
// would be harder to read, and does not stop GitHub's mentions.
func (m markdown) escape(message text.Message) string {
	escaped := quoteActiveWords(strings.TrimSpace(message.In(m.Language)))
	// A name such as "1. a" would start a numbered list.
	if rest := strings.TrimLeft(escaped, "0123456789"); rest != escaped && strings.IndexAny(rest, ".)") == 0 {
		return escaped[:len(escaped)-len(rest)] + `\` + rest
	}
	return escaped
}

func codeSpan(code string) string {
	fence := "`"
	for strings.Contains(code, fence) {
		fence += fence
	}
	if len(fence) > 1 {
		code = " " + code + " "
	}
	return fence + code + fence
}
