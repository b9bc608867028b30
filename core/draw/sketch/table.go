package sketch

import (
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/text"
)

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
