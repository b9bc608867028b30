package main

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"catscan/core"
	"catscan/core/report"
	"catscan/core/text"
)

// terminalWidth is 0 for anything but a terminal that understands escape sequences.
func terminalWidth(file *os.File) int {
	width, _, err := term.GetSize(int(file.Fd()))
	if err != nil || os.Getenv("TERM") == "dumb" {
		return 0
	}
	return cmp.Or(width, 80)
}

// reportOptions suits standard output, and gives the command --language.
func reportOptions(command *cobra.Command) *report.Options {
	width := terminalWidth(os.Stdout)
	options := &report.Options{Language: text.English, Width: width, Colour: width > 0 && os.Getenv("NO_COLOR") == ""}
	addChoice(command, &options.Language, "language", "cli.lang", text.English, text.Chinese)
	return options
}

// progress tells of long work on standard error: in place on a terminal, and seldom in a log.
type progress struct {
	width int
	due   time.Time
	shown bool
}

func newProgress() *progress {
	p := &progress{width: terminalWidth(os.Stderr)}
	p.postpone()
	return p
}

func (p *progress) postpone() {
	interval := 5 * time.Second
	if p.width > 0 {
		interval = 200 * time.Millisecond
	}
	p.due = time.Now().Add(interval)
}

func (p *progress) show(at core.Progress) {
	if time.Now().Before(p.due) {
		return
	}
	p.postpone()
	message := text.New("cli.listing", "name", path.Base(at.Name))
	if at.Total > 0 {
		message = text.New("cli.reading", "name", path.Base(at.Name), "percent", int(100*at.Done/at.Total))
	}
	if p.width == 0 {
		warn(message)
		return
	}
	p.shown = true
	fmt.Fprintf(os.Stderr, "%s%.*s", eraseLine, p.width-1, message.Error())
}

const eraseLine = "\r\x1b[K"

func (p *progress) clear() {
	if p.shown {
		fmt.Fprint(os.Stderr, eraseLine)
	}
}
