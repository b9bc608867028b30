package sketch

import (
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/text"
)

const rowHeight, titleHeight, detailHeight = 26, 30, 18

// Mark is how a row stands out.
type Mark uint8

// The marks. Runs and Shadowed are verdicts, which are also written out beside the row.
const (
	Unmarked Mark = iota
	Highlighted
	Runs
	Shadowed
)

// CardRow is a name in code type, and at its right a note in its owner's tone.
type CardRow struct {
	Name, Note string
	Tone       Tone
	Mark       Mark
}

// Card is a record, a list, a file or an image. It is Dashed if it is unknown, or is not in these files.
type Card struct {
	Title, Detail string
	Tone          Tone
	Dashed        bool
	Rows          []CardRow
}

// PlacedCard is where a card was drawn.
type PlacedCard struct {
	frame        svg.Box
	headerHeight int
	tone         Tone
}

// Point is a place on a card's edge, with the direction that leads out of the card.
type Point struct {
	x, y, dx, dy int
	tone         Tone
}

// TitleRow stands for a card's title where a row's index is wanted.
const TitleRow = -1

func (p PlacedCard) rowMiddle(row int) int {
	if row == TitleRow {
		return p.frame.Y + titleHeight/2
	}
	return p.frame.Y + p.headerHeight + row*rowHeight + rowHeight/2
}

// Left is the left end of a row.
func (p PlacedCard) Left(row int) Point { return Point{p.frame.X, p.rowMiddle(row), -1, 0, p.tone} }

// Right is the right end of a row.
func (p PlacedCard) Right(row int) Point {
	return Point{p.frame.Right(), p.rowMiddle(row), 1, 0, p.tone}
}

// Top is the middle of the upper edge.
func (p PlacedCard) Top() Point { return Point{p.frame.Middle(), p.frame.Y, 0, -1, p.tone} }

// Bottom is the middle of the lower edge.
func (p PlacedCard) Bottom() Point { return Point{p.frame.Middle(), p.frame.Bottom(), 0, 1, p.tone} }

// BottomY is the y of the lower edge.
func (p PlacedCard) BottomY() int { return p.frame.Bottom() }

// Card draws a card as tall as its rows need.
func (s *Sketch) Card(x, y, w int, card Card) PlacedCard {
	const radius = 7
	h, p := card.Tone.hue(), PlacedCard{svg.NewBox(x, y, w, 0), titleHeight, card.Tone}
	words := card.Title
	if card.Detail != "" {
		p.headerHeight, words = titleHeight+detailHeight, card.Title+" · "+card.Detail
	}
	p.frame.H = p.headerHeight
	outline := svg.Style{Stroke: h.Stroke, Radius: radius}
	if card.Dashed {
		outline.Dash = "5 4"
	} else {
		s.canvas.Rect(p.frame, svg.Style{Fill: h.Fill, Radius: radius})
		if len(card.Rows) > 0 { // only the top corners are round
			s.canvas.Rect(svg.NewBox(x, y+p.headerHeight-radius, w, radius), svg.Style{Fill: h.Fill})
		}
	}
	s.canvas.Text(svg.NewBox(x+10, y, w-20, titleHeight), svg.Left, largeNameFont.In(h.Stroke), card.Title)
	s.canvas.Text(svg.NewBox(x+10, y+titleHeight-4, w-20, detailHeight), svg.Left, svg.SmallFont.In(svg.Muted), card.Detail)
	if len(card.Rows) > 0 {
		p.headerHeight += 2
		rows := make([]string, len(card.Rows))
		for i, row := range card.Rows {
			rows[i] = s.drawRow(svg.NewBox(x, y+p.headerHeight+i*rowHeight, w, rowHeight), row)
		}
		p.frame.H = p.headerHeight + len(rows)*rowHeight + 3
		words = s.Say(text.New("lesson.describeCard", "title", words, "rows", rows))
	}
	s.canvas.Rect(p.frame, outline)
	s.extend(p.BottomY(), words)
	return p
}

// drawRow draws one row, and gives its words.
func (s *Sketch) drawRow(b svg.Box, row CardRow) string {
	name, label, word := largeCodeFont, svg.BodyFont, ""
	switch row.Mark {
	case Highlighted:
		s.canvas.Rect(b.Inset(3, 1), svg.Style{Fill: svg.Highlight, Stroke: svg.Caution, Radius: 4})
		s.canvas.Open()
	case Runs:
		name, label, word = largeNameFont, svg.TitleFont.In(svg.Good), s.Say(text.New("diagram.runs"))
		s.canvas.Open("data-verdict", "runs")
	case Shadowed:
		name.Colour, name.Struck = svg.Muted, true
		label, word = svg.BodyFont.In(svg.Bad), s.Say(text.New("diagram.shadowed"))
		s.canvas.Open("data-verdict", "shadowed")
	case Unmarked:
		s.canvas.Open()
	}
	b = b.Inset(10, 0)
	s.canvas.Text(b, svg.Left, name, row.Name)
	b.X, b.W = b.X+name.Width(row.Name), b.W-name.Width(row.Name)
	if word != "" {
		s.canvas.Text(b, svg.Right, label, word)
		b.W -= label.Width(word) + 8
	}
	s.canvas.Text(b, svg.Right, svg.BodyFont.In(row.Tone.hue().Stroke), row.Note)
	s.canvas.Close()
	return strings.Join(strings.Fields(row.Name+" "+row.Note+" "+word), " ")
}

// Arrow draws an arrow in the tone of the card that it leaves or, if that has none, of the one that it reaches.
func (s *Sketch) Arrow(from, to Point) {
	const head = 8
	colour := from.tone.hue().Stroke
	if from.tone == Neutral {
		colour = to.tone.hue().Stroke
	}
	x, y := to.x+head*to.dx, to.y+head*to.dy
	reach := max((x-from.x)*from.dx+(y-from.y)*from.dy, 0) / 2
	s.canvas.Path(svg.Style{Stroke: colour, StrokeWidth: 1.5}, "M%d %dC%d %d %d %d %d %d",
		from.x, from.y, from.x+reach*from.dx, from.y+reach*from.dy, x+reach*to.dx, y+reach*to.dy, x, y)
	s.canvas.Path(svg.Style{Fill: colour}, "M%d %dL%d %dL%d %dz", to.x, to.y, x+4*to.dy, y+4*to.dx, x-4*to.dy, y-4*to.dx)
}

// Tone says whose colours to use: nobody's, the class's, or from OfCategory on those of a category.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	OfClass
	OfCategory
)

func (t Tone) hue() svg.Hue {
	return append([]svg.Hue{Neutral: svg.UnknownHue, OfClass: svg.ClassHue}, svg.CategoryHues[:]...)[t]
}
