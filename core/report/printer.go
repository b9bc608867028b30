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
