package svg

import (
	"html"
	"strings"
)

// Alignment places a line of text within its box.
type Alignment string

// The alignments.
const (
	Left   Alignment = ""
	Centre Alignment = ` text-anchor="middle"`
	Right  Alignment = ` text-anchor="end"`
)

// Text writes one line, shortened to fit the box and centred in its height.
func (c *Canvas) Text(b Box, a Alignment, f Font, s string) {
	if s = f.Fit(s, b.W); s == "" {
		return
	}
	x := b.X
	switch a {
	case Centre:
		x = b.Middle()
	case Right:
		x = b.Right()
	case Left:
	}
	c.printf(`<text x="%d" y="%d" font-size="%d" fill="%s"%s`, x, b.Y+(b.H*10+f.Size*7+10)/20, f.Size, c.colour(f.Colour), a)
	if f.Mono {
		c.out.WriteString(` font-family="` + monoFamily + `"`)
	}
	if f.Bold {
		c.out.WriteString(` font-weight="600"`)
	}
	if f.Struck {
		c.out.WriteString(` text-decoration="line-through"`)
	}
	if strings.ContainsFunc(s, unmeasured) {
		c.printf(` textLength="%d" lengthAdjust="spacingAndGlyphs"`, f.Width(s))
	}
	c.printf(">%s</text>\n", html.EscapeString(s))
}

// Lines writes lines from the top of a box, and gives the y below them.
func (c *Canvas) Lines(b Box, f Font, Lines []string) int {
	for _, line := range Lines {
		c.Text(Box{b.X, b.Y, b.W, f.LineHeight()}, Left, f, line)
		b.Y += f.LineHeight()
	}
	return b.Y
}

// paragraphLines is enough for any sentence of ours, and cuts a hostile name short.
const paragraphLines = 24

// Paragraph wraps text to the width of a box, and gives the y below it.
func (c *Canvas) Paragraph(b Box, f Font, s string) int {
	return c.Lines(b, f, f.Wrap(s, b.W, paragraphLines))
}
