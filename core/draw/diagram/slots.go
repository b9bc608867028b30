package diagram

import (
	"cmp"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// pointerCopy describes pointers copied from the row above. count of them arrive, starting at slot to.
type pointerCopy struct {
	source    rowPosition
	to, count int
	// reversed reverses their order.
	reversed bool
	animated bool
}

// sourceSlot gives the slot that a slot is filled from.
func (f pointerCopy) sourceSlot(slot int) (int, bool) {
	from := slot - f.to
	if f.reversed {
		from = f.count - 1 - from
	}
	return from, from >= 0 && from < f.count
}

func slotID(rowID string, c column) string { return rowID + "-slot-" + strconv.Itoa(c.first) }

var stateNames = [...]string{"live", "written", "stale", "uninitialised", "freed"}

// drawSlots draws a row whose cells start at y, and the arrows that fill it.
func (p arrayPainter) drawSlots(c *svg.Canvas, s memoryRow, y int, in pointerCopy) {
	p.drawHeader(c, s, y)
	p.drawArrows(c, s, y, in)
	var contents []string
	moving := c.Layer() // on top, so that a pointer slides over its neighbours
	for _, col := range p.columns[s.arrangement] {
		if col.first >= max(s.length, 1) {
			break
		}
		b := col.cell(y)
		if caption := s.caption(col.first); svg.NumberFont.Width(caption) <= b.W-4 {
			c.Text(svg.NewBox(b.X+1, y-offsetHeight, b.W-4, offsetHeight), svg.Left, p.grown(svg.NumberFont, caption, b.W-4), caption)
		}
		if s.length == 0 {
			c.Rect(b, svg.Style{Fill: svg.Background, Stroke: svg.Border})
			c.Text(b, svg.Centre, svg.CodeFont.In(svg.Muted), "NULL")
			contents = append(contents, "NULL")
			break
		}
		cell, on := s.cell(col.first), c
		from, arrives := in.sourceSlot(col.first)
		slides := arrives && in.animated
		if slides {
			c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3"})
			on = moving
			source := p.columnOf(in.source.arrangement, from)
			on.OpenSlide(slotID(in.source.id, source), source.cell(in.source.y), b)
		}
		if col.folded {
			on.Open("id", slotID(s.id, col))
			contents = append(contents, p.drawFold(on, s, col, b))
		} else {
			on.Open("id", slotID(s.id, col), "data-slot", strconv.Itoa(col.first), "data-state", stateNames[cell.State])
			words := p.drawCell(on, cell, b)
			if s.endsInUnknown && col.end == s.length && cell.State == attach.Uninitialised {
				drawTicks(on, b, svg.Border)
				words += " ×n"
			}
			if cell.State != attach.Uninitialised {
				p.drawRecordButton(on, slotID(s.id, col), p.Lists[cell.List], b)
			}
			contents = append(contents, words)
		}
		on.Close()
		if slides {
			on.Close()
		}
	}
	c.Paste(moving)
	c.Describe(text.New("diagram.describeRow", "title", s.title, "about", s.note, "contents", contents))
}

func (p arrayPainter) drawHeader(c *svg.Canvas, s memoryRow, y int) {
	count, pad := svg.NewBox(p.countField.X, y, p.countField.W, cellHeight), svg.NewBox(p.padding.X, y, p.padding.W, cellHeight)
	switch {
	case s.unusedSlots > 0:
		whole := svg.NewBox(count.X, y, count.W+pad.W, cellHeight)
		c.Rect(whole, svg.Style{Stroke: svg.Border, Dash: "2 3"})
		drawTwoLines(c, whole, svg.CodeFont.In(svg.Muted), strconv.Itoa(s.unusedSlots), svg.TinyFont, p.say(text.New("diagram.unused")))
	case s.countField != "":
		c.Text(svg.NewBox(count.X+1, y-offsetHeight, count.W, offsetHeight), svg.Left, p.grown(svg.NumberFont, "+0", count.W), "+0")
		value, frame := svg.NameFont, svg.Style{Fill: svg.Shade, Stroke: svg.Border}
		if s.freed {
			value.Colour, value.Struck, frame.Stroke = svg.Muted, true, svg.Bad
		}
		c.Rect(count, frame)
		drawTwoLines(c, count, value, s.countField, p.grown(svg.TinyFont, "count", count.W-2), "count")
		if pad.W > 0 {
			c.Text(svg.NewBox(pad.X+1, y-offsetHeight, pad.W-1, offsetHeight), svg.Left, p.grown(svg.NumberFont, "+4", pad.W-2), "+4")
			c.Rect(pad, frame)
			c.Hatch(pad, svg.Border)
			if p.wide {
				label := svg.NewBox(pad.X+1, y+19, pad.W-2, 15)
				c.Rect(label, svg.Style{Fill: svg.Shade})
				c.Text(label, svg.Centre, svg.TinyFont, p.say(text.New("diagram.padding")))
			}
		}
	}
}

// drawRecordButton lays a button over a slot, which opens the bytes of the list that it points to.
func (p arrayPainter) drawRecordButton(c *svg.Canvas, id string, slot attach.Slot, b svg.Box) {
	if record := p.listRecord(slot); record != nil && c.Interactive && !p.Compact {
		c.OpenPointerButton(id+"-bytes", p.say(text.New("diagram.openRecord", "name", p.slotLabel(slot).String(), "record", listKinds[p.array])), b, record...)
		c.Close()
	}
}

// drawArrows draws an arrow to each column that is filled, from the column that fills it.
func (p arrayPainter) drawArrows(c *svg.Canvas, s memoryRow, y int, in pointerCopy) {
	for _, to := range p.columns[s.arrangement] {
		origin, arrives := in.sourceSlot(to.first)
		if !arrives {
			continue
		}
		from, colour := p.columnOf(in.source.arrangement, origin), svg.Border
		if !to.folded {
			colour = p.slotHue(p.Lists[s.cell(to.first).List]).Stroke
		}
		// Land clear of the offset.
		caption := s.caption(to.first)
		x := min(max(to.x+to.w/2, to.x+p.grown(svg.NumberFont, caption, to.w-4).Width(caption)+6), to.x+to.w-4)
		fromY := in.source.y + cellHeight
		c.Arrow(from.x+from.w/2, fromY, x, y, min(offsetHeight-2, (y-fromY)/2), colour)
	}
}

func drawTwoLines(c *svg.Canvas, b svg.Box, upper svg.Font, name string, lower svg.Font, detail string) {
	c.Text(svg.NewBox(b.X+2, b.Y+1, b.W-4, 18), svg.Centre, upper, name)
	c.Text(svg.NewBox(b.X+1, b.Y+19, b.W-2, 15), svg.Centre, lower, detail)
}

// smallNameFont is for a name that is too long for NameFont.
var smallNameFont = svg.Font{Size: 10, Mono: true, Bold: true}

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
		c.Text(b.Inset(1, 0), svg.Centre, p.grown(svg.TinyFont, shown, b.W-2), shown)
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
		frame.StrokeWidth = 2.5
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
		}
	}
	c.Rect(b, frame)
	if upper := svg.NameFont.In(svg.Muted); f.Width(p.say(word)) <= b.W-2 && upper.Width(count) <= b.W-4 {
		drawTwoLines(c, b, upper, count, f, p.say(word))
	} else if svg.NumberFont.Width("×"+count) <= b.W-2 {
		drawTwoLines(c, b, upper, "…", svg.NumberFont.In(f.Colour), "×"+count)
	} else {
		drawTwoLines(c, b, upper, "…", svg.NumberFont.In(f.Colour), count)
	}
	return p.say(text.New("diagram.foldedSlots", "count", count))
}

// rivalsAmong counts the rivals between two indexes of Lists, both included.
func (t *track) rivalsAmong(one, other int) int {
	return len(within(t.rivals, len(t.Lists)-1-max(one, other), len(t.Lists)-min(one, other)))
}
