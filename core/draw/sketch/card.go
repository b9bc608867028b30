package sketch

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/text"
)

const rowHeight, titleHeight = 26, 30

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
	frame svg.Box
	// middles are the y of the title and of each row.
	middles []int
	tone    Tone
}

// Point is a place on a card's edge, with the direction that leads out of the card.
type Point struct {
	x, y, dx, dy int
	tone         Tone
}

// TitleRow stands for a card's title where a row's index is wanted.
const TitleRow = -1

func (p PlacedCard) rowMiddle(row int) int { return p.middles[row-TitleRow] }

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
	return s.drawCard(s.box(x, y, w), card, 0)
}

func (s *Sketch) cardPadding() int { return s.Pick(10, 5) }

// header gives the lines of a card's title and detail, and the height of the band that holds them.
func (s *Sketch) header(card Card, width int) (lines []line, height int) {
	width -= 2 * s.cardPadding()
	lines = append(s.wrap(largeNameFont.In(card.Tone.hue().Stroke), card.Title, width), s.wrap(svg.SmallFont.In(svg.Muted), card.Detail, width)...)
	return lines, heightOf(lines) + s.stretched(titleHeight) - largeNameFont.LineHeight()
}

// drawCard draws a card from the top of a box. Its header is at least minHeaderHeight tall.
func (s *Sketch) drawCard(frame svg.Box, card Card, minHeaderHeight int) PlacedCard {
	const radius = 7
	h, words := card.Tone.hue(), card.Title
	if card.Detail != "" {
		words += " · " + card.Detail
	}
	lines, height := s.header(card, frame.W)
	frame.H = max(height, minHeaderHeight)
	outline := svg.Style{Stroke: h.Stroke, Radius: radius}
	if card.Dashed {
		outline.Dash = "5 4"
	} else {
		s.canvas.Rect(frame, svg.Style{Fill: h.Fill, Radius: radius})
		if len(card.Rows) > 0 { // only the top corners are round
			s.canvas.Rect(svg.NewBox(frame.X, frame.Bottom()-radius, frame.W, radius), svg.Style{Fill: h.Fill})
		}
	}
	s.write(svg.NewBox(frame.X, frame.Y, frame.W, height).Inset(s.cardPadding(), 0), svg.Left, lines)
	middles := []int{frame.Y + s.stretched(titleHeight)/2}
	if len(card.Rows) > 0 {
		frame.H += 2
		rows := make([]string, len(card.Rows))
		for i, row := range card.Rows {
			height, rows[i] = s.drawRow(svg.NewBox(frame.X, frame.Bottom(), frame.W, s.stretched(rowHeight)), row)
			middles = append(middles, frame.Bottom()+height/2)
			frame.H += height
		}
		frame.H += 3
		words = s.Say(text.New("lesson.describeCard", "title", words, "rows", rows))
	}
	s.canvas.Rect(frame, outline)
	s.extend(frame.Bottom(), words)
	return PlacedCard{frame, middles, card.Tone}
}

// drawRow draws one row, and gives its height and its words. What does not fit beside the name goes under it.
func (s *Sketch) drawRow(b svg.Box, row CardRow) (height int, words string) {
	const gap = 8
	name, label, word := largeCodeFont, svg.BodyFont, ""
	var attributes []string
	switch row.Mark {
	case Runs:
		name, label, word = largeNameFont, svg.TitleFont.In(svg.Good), s.Say(text.New("diagram.runs"))
		attributes = []string{"data-verdict", "runs"}
	case Shadowed:
		name.Colour, name.Struck = svg.Muted, true
		label, word = svg.BodyFont.In(svg.Bad), s.Say(text.New("diagram.shadowed"))
		attributes = []string{"data-verdict", "shadowed"}
	case Unmarked, Highlighted:
	}
	inside := b.Inset(s.cardPadding(), 0)
	left := s.wrap(name, row.Name, inside.W)
	right := append(s.wrap(svg.BodyFont.In(row.Tone.hue().Stroke), row.Note, inside.W), s.wrap(label, word, inside.W)...)
	needed := s.font(name).Width(row.Name)
	for _, l := range right {
		needed += gap + l.font.Width(l.text)
	}
	oneLine := needed <= inside.W
	if !oneLine {
		s.cramped = true
		b.H += heightOf(left) + heightOf(right) - s.font(name).LineHeight()
	}
	if row.Mark == Highlighted {
		s.canvas.Rect(b.Inset(3, 1), svg.Style{Fill: svg.Highlight, Stroke: svg.Caution, Radius: 4})
	}
	s.canvas.Open(attributes...)
	if oneLine {
		s.write(inside, svg.Left, left)
		for _, l := range slices.Backward(right) {
			s.canvas.Text(inside, svg.Right, l.font, l.text)
			inside.W -= l.font.Width(l.text) + gap
		}
	} else {
		inside.H = b.H
		s.write(inside, svg.Left, append(left, right...))
	}
	s.canvas.Close()
	return b.H, strings.Join(strings.Fields(row.Name+" "+row.Note+" "+word), " ")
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
