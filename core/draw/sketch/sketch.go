// Package sketch draws the lessons' figures: cards, arrows, listings, tables and
// sequence diagrams, in the style of the diagram.
package sketch

import (
	"strings"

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
	bottom int
}

// New starts a figure with the view's language, theme, width and id. The error is a text.Message about the view.
func New(view diagram.View) (*Sketch, error) {
	view, err := view.WithDefaults()
	return &Sketch{canvas: svg.NewCanvas(svg.Options{ID: view.ID, Theme: view.Theme, Language: view.Language}), view: view}, err
}

// extend records that the figure reaches down to a y, and adds words to its text equivalent.
func (s *Sketch) extend(bottom int, words ...string) {
	s.bottom = max(s.bottom, bottom)
	s.canvas.DescribeText(words...)
}

// Say puts a message into the sketch's language.
func (s *Sketch) Say(message text.Message) string { return message.In(s.view.Language) }

// Bottom is the y below all that has been drawn.
func (s *Sketch) Bottom() int { return s.bottom }

// Heading names a part of the figure.
func (s *Sketch) Heading(x, y, w int, heading string) {
	s.extend(s.canvas.Paragraph(svg.NewBox(x, y, w, 0), svg.HeadingFont, heading), heading)
}

// Note writes a remark.
func (s *Sketch) Note(x, y, w int, note string) {
	s.extend(s.canvas.Paragraph(svg.NewBox(x, y, w, 0), svg.BodyFont.In(svg.Muted), note), note)
}

// Listing draws lines of code under what is there. A name goes in a tab at their left.
func (s *Sketch) Listing(name string, tone Tone, lines []string) {
	const tab, gap, padding = 126, 6, 4
	frame, f := svg.NewBox(0, s.bottom, Width, 0), largeCodeFont
	if s.bottom > 0 {
		frame.Y += gap
	}
	code := frame.Inset(12, padding)
	if name != "" {
		code.X, code.W = code.X+tab, code.W-tab
	}
	for _, line := range lines {
		if f.Width(line) > code.W {
			f = svg.CodeFont
		}
	}
	for _, line := range lines {
		// SVG drops the spaces that start a line.
		statement := strings.TrimLeft(line, " ")
		indent := f.Width(line[:len(line)-len(statement)])
		code.Y = s.canvas.Paragraph(svg.NewBox(code.X+indent, code.Y, code.W-indent, 0), f, statement)
	}
	frame.H = code.Y + padding - frame.Y
	if name != "" {
		s.canvas.Rect(svg.NewBox(0, frame.Y, tab, frame.H), svg.Style{Fill: tone.hue().Fill, Radius: 6})
		s.canvas.Text(svg.NewBox(10, frame.Y+padding, tab-14, f.LineHeight()), svg.Left, svg.Font{Size: 13, Mono: true, Bold: true, Colour: tone.hue().Stroke}, name)
		s.canvas.DescribeText(name)
	}
	s.canvas.Rect(frame, svg.Style{Stroke: tone.hue().Stroke, Radius: 6})
	s.extend(frame.Bottom(), strings.Join(lines, "\n"))
}

// Diagram draws the compact diagram of a class under what is there. toneOf colours its categories.
// Above an attach picture it writes the statement that each runtime is at.
func (s *Sketch) Diagram(subject *diagram.Subject, view diagram.View, toneOf func(category string) Tone) error {
	view.Compact, view.Language, view.Animate = true, s.view.Language, s.view.Animate
	subject.Recolour(func(category string) svg.Hue { return toneOf(category).hue() })
	drawing, err := subject.Prepare(view)
	if err != nil {
		return err
	}
	area, width := svg.NewBox(0, s.bottom, Width, 0), Width/len(drawing.Figure.Panels)
	for i, panel := range drawing.Figure.Panels {
		for _, line := range panel.Code {
			if line.Current && view.Mode != diagram.ModeSend {
				bar := svg.NewBox(i*width, s.bottom, width, 28).Inset(2, 0)
				s.canvas.Rect(bar, svg.Style{Fill: svg.Highlight, Radius: 4})
				s.canvas.Text(bar.Inset(4, 0), svg.Centre, svg.Font{Size: 11, Mono: true, Bold: true, Colour: svg.Foreground}, line.Text)
				s.canvas.DescribeText(line.Text)
				area.Y = bar.Bottom() + 2
			}
		}
	}
	s.extend(drawing.DrawOn(s.canvas, area))
	return nil
}

// Column is one column of a table.
type Column struct {
	Title string
	Width int
	Code  bool
}

// Table draws rows of cells under what is there. highlighted counts the rows at the top that stand out.
func (s *Sketch) Table(columns []Column, rows [][]string, highlighted int) {
	const height = 40
	x, y := 10, s.bottom
	s.canvas.Rect(svg.NewBox(0, y, Width, height), svg.Style{Fill: svg.Shade, Radius: 6})
	for _, column := range columns {
		s.canvas.Text(svg.NewBox(x, y, column.Width-6, height), svg.Left, svg.TitleFont, column.Title)
		x += column.Width
	}
	for i, cells := range rows {
		x, y = 10, y+height
		if i < highlighted {
			s.canvas.Rect(svg.NewBox(0, y, Width, height), svg.Style{Fill: svg.Highlight})
		}
		words := make([]string, len(cells))
		for j, cell := range cells {
			f := largeFont
			if columns[j].Code {
				f = svg.Font{Size: 13, Mono: true, Colour: svg.Foreground}
			}
			s.canvas.Text(svg.NewBox(x, y, columns[j].Width-6, height), svg.Left, f, cell)
			x += columns[j].Width
			words[j] = strings.TrimSpace(columns[j].Title + " " + cell)
		}
		s.canvas.Path(svg.Style{Stroke: svg.Border, StrokeWidth: 0.5}, "M0 %dh%d", y+height, Width)
		s.extend(y+height, s.Say(text.New("lesson.describeCard", "title", words[0], "rows", words[1:])))
	}
}
