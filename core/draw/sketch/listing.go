package sketch

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
)

// Listing draws lines of code under what is there. A name goes in a tab at their left or, in a narrow sketch, above them.
func (s *Sketch) Listing(name string, tone Tone, lines []string) {
	const tabWidth, tabHeight, gap, radius = 126, 22, 6, 6
	padding := s.stretched(4)
	frame := svg.NewBox(0, 0, s.width, 0)
	if s.bottom > 0 {
		frame.Y = s.Below(gap)
	}
	code, tab := frame.Inset(s.Pick(12, 6), padding), svg.NewBox(0, frame.Y, s.width, tabHeight)
	switch {
	case name == "":
	case s.Narrow():
		code.Y += tabHeight
	default:
		code.X, code.W = code.X+tabWidth, code.W-tabWidth
	}
	f := s.listingFont(lines, code.W)
	pitch := min(s.stretched(f.LineHeight()), f.LineHeight()+4)
	for _, source := range lines {
		// SVG drops the spaces that start a line.
		statement := strings.TrimLeft(source, " ")
		indent := f.Width(source[:len(source)-len(statement)])
		for hang := 0; statement != ""; hang = f.Width("   ") {
			b := svg.NewBox(code.X+indent+hang, code.Y, code.W-indent-hang, pitch)
			part := s.wrap(f, statement, b.W)[0].text
			s.canvas.Text(b, svg.Left, f, part)
			statement, code.Y = strings.TrimLeft(statement[len(part):], " "), b.Bottom()
		}
	}
	frame.H = code.Y + padding - frame.Y
	if name != "" {
		label := tab.Inset(6, 0)
		if !s.Narrow() {
			tab.W, tab.H, label = tabWidth, frame.H, svg.NewBox(10, frame.Y+padding, tabWidth-14, pitch)
		}
		s.canvas.Rect(tab, svg.Style{Fill: tone.hue().Fill, Radius: radius})
		s.canvas.Text(label, svg.Left, s.font(svg.Font{Size: 13, Mono: true, Bold: true, Colour: tone.hue().Stroke}), name)
		s.canvas.DescribeText(name)
	}
	s.canvas.Rect(frame, svg.Style{Stroke: tone.hue().Stroke, Radius: radius})
	s.extend(frame.Bottom(), strings.Join(lines, "\n"))
}

// listingFont is smaller than usual where a line would not fit.
func (s *Sketch) listingFont(lines []string, width int) svg.Font {
	f := s.font(largeCodeFont)
	if slices.ContainsFunc(lines, func(source string) bool { return f.Width(source) > width }) {
		f.Size, s.cramped = s.Pick(12, 11), true
	}
	return f
}
