package diagram

import (
	"strings"

	"catscan/core/text"
)

const sketchRow, sketchHead, sketchDetail = 26, 30, 18

// Mark is how a row stands out.
type Mark uint8

// The marks. Runs and Shadowed are verdicts, and bring their own word.
const (
	Unmarked Mark = iota
	Lit
	Runs
	Shadowed
)

// CardRow is a name in code type, and at its right a note in its owner's tone.
type CardRow struct {
	Name, Note string
	Tone       Tone
	Mark       Mark
}

// Card is a record, a list, a file or an image. A Dashed one is not known, or not in these files.
type Card struct {
	Title, Detail string
	Tone          Tone
	Dashed        bool
	Rows          []CardRow
}

// Placed is where a card was drawn.
type Placed struct {
	frame box
	head  int
	tone  Tone
}

// Point is a place on a card's edge, and the way out of the card from there.
type Point struct {
	x, y, dx, dy int
	tone         Tone
}

// Head stands for a card's title where a row's index is wanted.
const Head = -1

func (p Placed) rowMiddle(row int) int {
	if row == Head {
		return p.frame.y + sketchHead/2
	}
	return p.frame.y + p.head + row*sketchRow + sketchRow/2
}

// Left is the left end of a row.
func (p Placed) Left(row int) Point { return Point{p.frame.x, p.rowMiddle(row), -1, 0, p.tone} }

// Right is the right end of a row.
func (p Placed) Right(row int) Point { return Point{p.frame.right(), p.rowMiddle(row), 1, 0, p.tone} }

// Top is the middle of the upper edge.
func (p Placed) Top() Point { return Point{p.frame.middle(), p.frame.y, 0, -1, p.tone} }

// Foot is the middle of the lower edge.
func (p Placed) Foot() Point { return Point{p.frame.middle(), p.frame.bottom(), 0, 1, p.tone} }

// Below is the y of the lower edge.
func (p Placed) Below() int { return p.frame.bottom() }

// Card draws a card as tall as its rows need.
func (s *Sketch) Card(x, y, w int, card Card) Placed {
	const radius = 7
	h, p := card.Tone.hue(), Placed{box{x, y, w, 0}, sketchHead, card.Tone}
	words := card.Title
	if card.Detail != "" {
		p.head, words = sketchHead+sketchDetail, card.Title+" · "+card.Detail
	}
	p.frame.h = p.head
	outline := look{line: h.line, radius: radius}
	if card.Dashed {
		outline.dash = "5 4"
	} else {
		s.c.rect(p.frame, look{fill: h.wash, radius: radius})
		if len(card.Rows) > 0 { // only the top corners are round
			s.c.rect(box{x, y + p.head - radius, w, radius}, look{fill: h.wash})
		}
	}
	s.c.text(box{x + 10, y, w - 20, sketchHead}, left, largeNameFont.in(h.line), card.Title)
	s.c.text(box{x + 10, y + sketchHead - 4, w - 20, sketchDetail}, left, smallFont.in(muted), card.Detail)
	if len(card.Rows) > 0 {
		p.head += 2
		rows := make([]string, len(card.Rows))
		for i, row := range card.Rows {
			rows[i] = s.row(box{x, y + p.head + i*sketchRow, w, sketchRow}, row)
		}
		p.frame.h = p.head + len(rows)*sketchRow + 3
		words = s.Say(text.New("lesson.describeCard", "title", words, "rows", rows))
	}
	s.c.rect(p.frame, outline)
	s.drawn(p.Below(), words)
	return p
}

// row draws one row, and gives its words.
func (s *Sketch) row(b box, row CardRow) string {
	name, label, word := largeCodeFont, bodyFont, ""
	switch row.Mark {
	case Lit:
		s.c.rect(b.inset(3, 1), look{fill: highlight, line: caution, radius: 4})
		s.c.open()
	case Runs:
		name, label, word = largeNameFont, titleFont.in(good), s.Say(text.New("diagram.runs"))
		s.c.open("data-verdict", string(runs))
	case Shadowed:
		name.ink, name.struck = muted, true
		label, word = bodyFont.in(bad), s.Say(text.New("diagram.shadowed"))
		s.c.open("data-verdict", string(shadowed))
	case Unmarked:
		s.c.open()
	}
	b = b.inset(10, 0)
	s.c.text(b, left, name, row.Name)
	b.x, b.w = b.x+name.width(row.Name), b.w-name.width(row.Name)
	if word != "" {
		s.c.text(b, right, label, word)
		b.w -= label.width(word) + 8
	}
	s.c.text(b, right, bodyFont.in(row.Tone.hue().line), row.Note)
	s.c.close()
	return strings.Join(strings.Fields(row.Name+" "+row.Note+" "+word), " ")
}

// Link draws an arrow in the tone of the card that it leaves or, if that has none, of the one that it reaches.
func (s *Sketch) Link(from, to Point) {
	const head = 8
	colour := from.tone.hue().line
	if from.tone == Neutral {
		colour = to.tone.hue().line
	}
	x, y := to.x+head*to.dx, to.y+head*to.dy
	reach := max((x-from.x)*from.dx+(y-from.y)*from.dy, 0) / 2
	s.c.path(look{line: colour, weight: 1.5}, "M%d %dC%d %d %d %d %d %d",
		from.x, from.y, from.x+reach*from.dx, from.y+reach*from.dy, x+reach*to.dx, y+reach*to.dy, x, y)
	s.c.path(look{fill: colour}, "M%d %dL%d %dL%d %dz", to.x, to.y, x+4*to.dy, y+4*to.dx, x-4*to.dy, y-4*to.dx)
}

// Column is one column of a table.
type Column struct {
	Title string
	Width int
	Code  bool
}

// Table draws rows of cells under what is there. The first lit rows are highlighted.
func (s *Sketch) Table(columns []Column, rows [][]string, lit int) {
	const height = 40
	x, y := 10, s.bottom
	s.c.rect(box{0, y, SketchWidth, height}, look{fill: shade, radius: 6})
	for _, column := range columns {
		s.c.text(box{x, y, column.Width - 6, height}, left, titleFont, column.Title)
		x += column.Width
	}
	for i, cells := range rows {
		x, y = 10, y+height
		if i < lit {
			s.c.rect(box{0, y, SketchWidth, height}, look{fill: highlight})
		}
		words := make([]string, len(cells))
		for j, cell := range cells {
			f := largeFont
			if columns[j].Code {
				f = font{size: 13, mono: true, ink: plain}
			}
			s.c.text(box{x, y, columns[j].Width - 6, height}, left, f, cell)
			x += columns[j].Width
			words[j] = strings.TrimSpace(columns[j].Title + " " + cell)
		}
		s.c.path(look{line: edge, weight: 0.5}, "M0 %dh%d", y+height, SketchWidth)
		s.drawn(y+height, s.Say(text.New("lesson.describeCard", "title", words[0], "rows", words[1:])))
	}
}
