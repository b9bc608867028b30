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
	titles, titleFonts, fonts := make([]string, len(columns)), make([]svg.Font, len(columns)), make([]svg.Font, len(columns))
	for i, column := range columns {
		titles[i], titleFonts[i], fonts[i] = column.Title, svg.TitleFont, largeFont
		titleFonts[i].Size = s.Pick(13, 11)
		if column.Code {
			fonts[i] = svg.Font{Size: s.Pick(13, 11), Mono: true, Colour: svg.Foreground}
		}
	}
	s.drawTableRow(columns, titles, titleFonts, svg.Style{Fill: svg.Shade, Radius: 6})
	for i, cells := range rows {
		var backdrop svg.Style
		if i < highlighted {
			backdrop.Fill = svg.Highlight
		}
		s.drawTableRow(columns, cells, fonts, backdrop)
		s.canvas.Path(svg.Style{Stroke: svg.Border, StrokeWidth: 0.5}, "M0 %dh%d", s.bottom, s.width)
		words := make([]string, len(cells))
		for j, cell := range cells {
			words[j] = strings.TrimSpace(titles[j] + " " + cell)
		}
		s.canvas.DescribeText(s.Say(text.New("lesson.describeCard", "title", words[0], "rows", words[1:])))
	}
}

func (s *Sketch) drawTableRow(columns []Column, cells []string, fonts []svg.Font, backdrop svg.Style) {
	row, x := svg.NewBox(0, s.bottom, s.width, s.stretched(40)), 10
	boxes, lines := make([]svg.Box, len(cells)), make([][]line, len(cells))
	for i, cell := range cells {
		boxes[i] = s.box(x, row.Y, columns[i].Width-6)
		lines[i] = s.wrap(fonts[i], cell, boxes[i].W)
		row.H = max(row.H, heightOf(lines[i])+10)
		x += columns[i].Width
	}
	s.canvas.Rect(row, backdrop)
	for i, b := range boxes {
		b.H = row.H
		s.write(b, svg.Left, lines[i])
	}
	s.extend(row.Bottom())
}
