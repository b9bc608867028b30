// Package sketch draws the lessons' figures: cards, arrows, listings, tables and
// sequence diagrams, in the style of the diagram.
//
// A figure is written once for every screen. Its x and widths are parts of Width, and text wraps where
// that leaves too little room. Heights therefore vary, so a y comes from Below or from a placed card.
package sketch

import (
	"catscan/core/draw/diagram"
	"catscan/core/draw/svg"
	"catscan/core/text"
)

var (
	largeFont     = svg.Font{Size: 14, Colour: svg.Foreground}
	largeNameFont = svg.Font{Size: 14, Mono: true, Bold: true, Colour: svg.Foreground}
	largeCodeFont = svg.Font{Size: 14, Mono: true, Colour: svg.Foreground}
)

// Sketch is a figure that its caller composes. Whatever is drawn on it is also
// written to its text equivalent.
type Sketch struct {
	canvas *svg.Canvas
	view   diagram.View
	layout
	bottom int
	// cramped is set once something has had to wrap or shrink.
	cramped bool
}

// extend records that the figure reaches down to a y, and adds words to its text equivalent.
func (s *Sketch) extend(bottom int, words ...string) {
	s.bottom = max(s.bottom, bottom)
	s.canvas.DescribeText(words...)
}

// Say puts a message into the sketch's language.
func (s *Sketch) Say(message text.Message) string { return message.In(s.view.Language) }

// Below is the y that leaves a gap under all that has been drawn.
func (s *Sketch) Below(gap int) int { return s.bottom + s.stretched(gap) }

// line is one line of wrapped text.
type line struct {
	text string
	font svg.Font
}

// wrap breaks text into lines of a width, in the size that the font has in this sketch.
func (s *Sketch) wrap(f svg.Font, words string, width int) []line {
	const maxLines = 12
	f = s.font(f)
	var lines []line
	for _, each := range f.Wrap(words, width, maxLines) {
		lines = append(lines, line{each, f})
	}
	s.cramped = s.cramped || len(lines) > 1
	return lines
}

func heightOf(lines []line) int {
	height := 0
	for _, l := range lines {
		height += l.font.LineHeight()
	}
	return height
}

// write writes lines in the middle of a box's height.
func (s *Sketch) write(b svg.Box, align svg.Alignment, lines []line) {
	b.Y += (b.H - heightOf(lines)) / 2
	for _, l := range lines {
		b.H = l.font.LineHeight()
		s.canvas.Text(b, align, l.font, l.text)
		b.Y += b.H
	}
}

func (s *Sketch) paragraph(b svg.Box, f svg.Font, words string) {
	lines := s.wrap(f, words, b.W)
	b.H = heightOf(lines)
	s.write(b, svg.Left, lines)
	s.extend(b.Bottom(), words)
}

// Heading names a part of the figure.
func (s *Sketch) Heading(x, y, w int, heading string) {
	s.paragraph(s.box(x, y, w), svg.HeadingFont, heading)
}

// Note writes a remark.
func (s *Sketch) Note(x, y, w int, note string) {
	s.paragraph(s.box(x, y, w), svg.BodyFont.In(svg.Muted), note)
}
