package report

import (
	"io"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/text"
)

// Text writes the findings for a terminal: grouped, ranked, and winner first.
func Text(w io.Writer, review *compare.Review, options Options) error {
	return writeScan(newTerminal(w, options), review, options)
}

// terminal is the layout of plain text. Colour only repeats what the words say.
type terminal struct {
	printer
	// gap is set where a blank line is due before whatever comes next.
	gap bool
}

func newTerminal(w io.Writer, options Options) *terminal {
	return &terminal{printer: newPrinter(w, options)}
}

// Select Graphic Rendition parameters.
const (
	bold  = "1"
	faint = "2"
	green = "1;32"
)

var severityColours = [...]string{check.Note: "1;36", check.Warning: "1;33", check.Error: "1;31"}

func (t *terminal) paint(style, words string) string {
	if !t.Colour || words == "" {
		return words
	}
	return "\x1b[" + style + "m" + words + "\x1b[0m"
}

func (t *terminal) beginBlock() {
	if t.gap {
		t.line(0, "")
	}
	t.gap = true
}

// prose breaks a sentence at spaces, to the terminal's width.
func (t *terminal) prose(indent int, message text.Message) {
	words, line := message.In(t.Language), ""
	if t.Width <= 0 {
		t.line(indent, words)
		return
	}
	for word := range strings.SplitAfterSeq(words, " ") {
		if line != "" && 2*indent+columns(line+word) > t.Width {
			t.line(indent, strings.TrimRight(line, " "))
			line = "  "
		}
		line += word
	}
	t.line(indent, line)
}

func (t *terminal) heading(title text.Message, caveats []text.Message) {
	t.beginBlock()
	t.line(0, t.paint(bold, title.In(t.Language)))
	for _, caveat := range caveats {
		t.prose(1, caveat)
	}
}

func (t *terminal) paragraph(message text.Message) {
	t.beginBlock()
	t.prose(0, message)
}

func (t *terminal) list(l list) {
	if len(l.items) > 0 {
		t.heading(l.heading, l.items)
	}
}

func (t *terminal) sublist(l list) {
	t.prose(1, l.heading)
	for _, item := range l.items {
		t.prose(2, item)
	}
}

func (t *terminal) groupTitle(severity check.Severity, title text.Message) {
	t.beginBlock()
	t.line(0, t.paint(severityColours[severity], severity.String()+":")+" "+t.paint(bold, title.In(t.Language)))
}

func (t *terminal) entry(e entry) {
	// One long name must not push every other row's details off the screen.
	const widestColumn = 48
	t.line(1, text.Printable(e.subject))
	if !e.effect.IsZero() {
		t.prose(2, e.effect)
	}
	roles := each(e.rows, func(r row) string { return text.New("report.role", "role", r.role).In(t.Language) })
	labels := each(e.rows, func(r row) string { return r.label.In(t.Language) })
	roleWidth, labelWidth := widest(roles), min(widest(labels), widestColumn)
	for i, r := range e.rows {
		name := roles[i] + padding(roles[i], roleWidth) + " " + labels[i]
		if r.runs {
			name = t.paint(green, name)
		}
		if len(r.details) > 0 {
			name += padding(labels[i], labelWidth) + "  " + t.paint(faint, text.Plain(r.details).In(t.Language))
		}
		t.line(2, name)
	}
	for _, remark := range e.remarks {
		t.prose(2, remark)
	}
}

func (t *terminal) advice(f *check.Finding, fixes []text.Message) {
	t.prose(1, why(f))
	for _, what := range fixes {
		t.prose(1, fix(what))
	}
	if log := f.Confirm().Log; !log.IsZero() {
		t.line(1, t.paint(faint, log.In(t.Language)))
	}
	if confirm := f.Confirm().DebuggerLine(); !confirm.IsZero() { // never wrapped: it is there to be pasted
		t.line(1, t.paint(faint, confirm.In(t.Language)))
	}
}

// columns measures text on a terminal, where Chinese characters are two columns wide.
func columns(words string) (count int) {
	for _, r := range words {
		count++
		if r >= '\u2e80' {
			count++
		}
	}
	return count
}

func widest(cells []string) (width int) {
	for _, cell := range cells {
		width = max(width, columns(cell))
	}
	return width
}

func padding(cell string, width int) string { return strings.Repeat(" ", max(width-columns(cell), 0)) }
