package diagram

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// This file draws what is in one slot or one fold.

func drawTwoLines(c *svg.Canvas, b svg.Box, upper svg.Font, name string, lower svg.Font, detail string) {
	c.Text(svg.NewBox(b.X+2, b.Y+1, b.W-4, 18), svg.Centre, upper, name)
	c.Text(svg.NewBox(b.X+1, b.Y+19, b.W-2, 15), svg.Centre, lower, detail)
}

// smallNameFont is for a name that is too long for NameFont.
var smallNameFont = svg.Font{Size: 10, Mono: true, Bold: true}

// withoutBrackets gives Hex for (Hex).
func withoutBrackets(name string) string {
	if strings.HasPrefix(name, "(") && strings.HasSuffix(name, ")") {
		return name[1 : len(name)-1]
	}
	return name
}

// drawSlotLabel writes a list's label and its detail on two lines. The label comes first where room is short, and is
// never shortened to look like one of the others.
func drawSlotLabel(c *svg.Canvas, b svg.Box, named label, others []string, upper svg.Font, detail string, lower svg.Font) {
	width := b.W - 6
	if named.name != "" && upper.Width(named.String()) <= width {
		named = label{name: named.String()}
	}
	head := cmp.Or(named.source, named.name)
	if upper.Width(head) > width {
		upper.Size = smallNameFont.Size
	}
	if bare := withoutBrackets(head); upper.Width(head) > width && upper.Width(bare) <= width && !slices.Contains(others, bare) {
		head = bare
	}
	lines := []string{upper.FitApart(head, width, others), detail}
	switch {
	case named.source != "" && named.name != "" && lower.Width(named.name+" "+detail) <= width:
		lines[1] = named.name + " " + detail
	case named.source != "" && named.name != "":
		lines[1] = lower.FitApart(named.name, width, others)
	case named.name != "" && lines[0] != head:
		lines, lower = append(upper.WrapApart(head, width, 2, others), ""), upper
	case lower.Width(detail) > b.W-2 && named.name != "":
		lines[1] = ""
	}
	drawTwoLines(c, b, upper, lines[0], lower, lines[1])
}

// drawCell draws one slot and gives it in words. Each state has its own outline and its own word.
func (p arrayPainter) drawCell(c *svg.Canvas, cell attach.Cell, b svg.Box) string {
	if cell.State == attach.Uninitialised {
		word := p.say(text.New("diagram.uninitialised"))
		c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3"})
		shown := word
		if svg.TinyFont.Width(word) > b.W-2 {
			shown = "?"
		}
		if svg.TinyFont.Width(shown) <= b.W {
			c.Text(b, svg.Centre, p.grown(svg.TinyFont, shown, b.W-2), shown)
		}
		return word
	}
	slot := p.Lists[cell.List]
	h := p.slotHue(slot)
	named, detail := p.slotLabel(slot), p.slotDetail(slot)
	upper, lower, frame := svg.NameFont.In(h.Stroke), svg.NumberFont, svg.Style{Fill: h.Fill, Stroke: h.Stroke}
	if h == svg.UnknownHue {
		frame.Stroke = svg.Border
	}
	switch cell.State {
	case attach.Written:
		if b.W >= letterSlot {
			frame.StrokeWidth = 2.5
		}
	case attach.Stale:
		if slot.Source == attach.UnknownBaseLists {
			named.name = p.say(text.New("diagram.tailFirst"))
		}
		detail, frame.Fill, frame.Dash, frame.StrokeWidth = p.say(text.New("diagram.stale")), svg.Background, "6 3", 1.5
		upper.Bold = false
	case attach.Freed:
		detail, frame = p.say(text.New("diagram.freed")), svg.Style{Fill: svg.Shade, Stroke: svg.Bad}
		upper.Colour, upper.Bold, upper.Struck, lower.Colour = svg.Muted, false, true, svg.Bad
	case attach.Live, attach.Uninitialised:
	}
	c.Rect(b.Inset(int(frame.StrokeWidth/2), int(frame.StrokeWidth/2)), frame)
	if slot.Source == attach.UnknownBaseLists && cell.State != attach.Stale {
		drawTicks(c, b, frame.Stroke)
	}
	words := named.String() + " " + detail
	if p.letters != nil {
		p.drawLetter(c, cell, b, upper)
		return words
	}
	if cell.State == attach.Stale || cell.State == attach.Freed { // the state takes the second line
		if named.source != "" {
			named.name = p.oneLineLabel(slot, b.W-6)
		}
		named, lower.Mono = label{source: named.name}, false
		if cell.State == attach.Stale && lower.Width(detail) > b.W-2 {
			detail = p.say(text.New("diagram.staleShort"))
		}
	}
	drawSlotLabel(c, b, named, p.labels, upper, detail, p.grown(lower, detail, b.W-2))
	return words
}

// drawLetter writes a rival's letter in a slot that has no room for its name. Any other list gets a dot, if that fits.
func (p arrayPainter) drawLetter(c *svg.Canvas, cell attach.Cell, b svg.Box, f svg.Font) {
	letter, stale := cmp.Or(p.letterOf(cell.List), "·"), p.say(text.New("diagram.staleShort"))
	if b.W < letterSlot {
		f.Size, letter = smallNameFont.Size, p.letterOf(cell.List)
	}
	if cell.State == attach.Stale && svg.TinyFont.Width(stale) <= b.W-2 {
		drawTwoLines(c, b, f, letter, svg.TinyFont, stale)
	} else {
		c.Text(b, svg.Centre, f, letter)
	}
}

// drawTicks marks a column that stands for n slots.
func drawTicks(c *svg.Canvas, b svg.Box, colour svg.Colour) {
	c.Path(svg.Style{Stroke: colour, StrokeWidth: 3, Dash: "1 7"}, "M%d %dh%d", b.X+6, b.Bottom()-1, b.W-8)
}

func (p arrayPainter) drawFold(c *svg.Canvas, s memoryRow, col column, b svg.Box) string {
	end := min(col.end, s.length)
	head, last := s.cell(col.first), s.cell(end-1)
	count := formatAmount(0, 1, end-col.first, last.State != attach.Uninitialised && p.Lists[last.List].Source == attach.UnknownBaseLists)
	frame, word, f := svg.Style{Fill: svg.Shade, Stroke: svg.Border}, text.New("diagram.others", "count", end-col.first), svg.TinyFont
	switch {
	case s.freed:
		frame.Stroke, word = svg.Bad, text.New("diagram.freed")
	case head.State == attach.Uninitialised:
		frame, word = svg.Style{Stroke: svg.Border, Dash: "2 3"}, text.New("diagram.uninitialised")
	case head.State == attach.Stale:
		frame, word = svg.Style{Fill: svg.Background, Stroke: svg.Border, Dash: "6 3"}, text.New("diagram.stale")
	default:
		if rivals := p.rivalsAmong(head.List, last.List); rivals > 0 {
			word, f = text.New("diagram.foldedRivals", "count", rivals), f.In(svg.Bad)
			frame.Stroke, frame.StrokeWidth = svg.Bad, 2
		}
	}
	c.Rect(b, frame)
	switch upper := svg.NameFont.In(svg.Muted); {
	case b.W == leastFold:
	case b.W == thinFold:
		c.Path(svg.Style{Stroke: f.Colour, StrokeWidth: 2, Dash: "2 3"}, "M%d.5 %dv12", b.Middle(), b.Y+(b.H-12)/2)
	case f.Width(p.say(word)) <= b.W-2 && upper.Width(count) <= b.W-4:
		drawTwoLines(c, b, upper, count, f, p.say(word))
	case svg.NumberFont.Width("×"+count) <= b.W-2:
		drawTwoLines(c, b, upper, "…", svg.NumberFont.In(f.Colour), "×"+count)
	default:
		drawTwoLines(c, b, upper, "…", svg.NumberFont.In(f.Colour), count)
	}
	return p.say(text.New("diagram.foldedSlots", "count", count))
}

// rivalsAmong counts the rivals between two indexes of Lists, both included.
func (t *track) rivalsAmong(one, other int) int {
	return len(within(t.rivals, len(t.Lists)-1-max(one, other), len(t.Lists)-min(one, other)))
}
