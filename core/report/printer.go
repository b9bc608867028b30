package report

import (
	"bufio"
	"io"
	"strings"

	"catscan/core/text"
)

// printer writes lines of the catalogue. A Message makes its arguments printable, so all text goes through one.
type printer struct {
	*bufio.Writer
	language text.Language
}

func newPrinter(w io.Writer, language text.Language) *printer {
	return &printer{Writer: bufio.NewWriterSize(w, 32<<10), language: language}
}

func (p *printer) say(indent int, message text.Message) {
	if !message.IsZero() {
		p.line(indent, message.In(p.language))
	}
}

// line leaves a write's error for Flush to report.
func (p *printer) line(indent int, line string) {
	_, _ = p.WriteString(strings.Repeat("  ", indent) + line + "\n")
}

func (p *printer) notices(heading text.Message, notices []Notice) {
	if len(notices) == 0 {
		return
	}
	p.say(0, heading)
	for _, notice := range notices {
		p.say(1, text.New("report.notice", "path", notice.Path, "reason", notice.Reason))
	}
	p.line(0, "")
}

func (p *printer) unread(scan *Scan) {
	p.notices(text.New("report.unread", "count", len(scan.Unread)), scan.Unread)
	p.notices(text.New("report.refused"), scan.Refused)
}
