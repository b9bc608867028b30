package diagram

import (
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// pointerCopy describes pointers copied from the row above. count of them arrive, starting at slot to.
type pointerCopy struct {
	sourceID  string
	sourceY   int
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
	for _, col := range p.columns {
		if col.first >= max(s.length, 1) {
			break
		}
		b := col.cell(y)
		if !col.folded {
			c.Text(svg.NewBox(b.X+1, y-offsetHeight, b.W-4, offsetHeight), svg.Left, p.grown(svg.NumberFont, s.caption(col.first), b.W-4), s.caption(col.first))
		}
		if s.length == 0 {
			c.Rect(b, svg.Style{Fill: svg.Background, Stroke: svg.Border})
			c.Text(b, svg.Centre, svg.CodeFont.In(svg.Muted), "NULL")
			contents = append(contents, "NULL")
			break
		}
		cell, on := s.cell(col.first), c
		from, arrives := in.sourceSlot(col.first)
		slides := arrives && in.animated && !col.folded
		if slides {
			c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3"})
			on = moving
			on.OpenSlide(slotID(in.sourceID, p.columnOf(from)), p.columnOf(from).cell(in.sourceY), b)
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
				label := svg.NewBox(pad.X+2, y+20, pad.W-4, 15)
				c.Rect(label, svg.Style{Fill: svg.Shade})
				c.Text(label, svg.Centre, svg.TinyFont, p.say(text.New("diagram.padding")))
			}
		}
	}
}

// drawArrows draws one arrow for each pair of columns that a visible pointer leaves or reaches.
func (p arrayPainter) drawArrows(c *svg.Canvas, s memoryRow, y int, in pointerCopy) {
	drawn := map[[2]int]bool{}
	for _, col := range p.columns {
		leaves := col.first + in.to
		if in.reversed {
			leaves = in.count - 1 - col.first
		}
		for _, slot := range [...]int{col.first, leaves} {
			origin, ok := in.sourceSlot(slot)
			if !ok {
				continue
			}
			from, to := p.columnOf(origin), p.columnOf(slot)
			if drawn[[2]int{from.x, to.x}] {
				continue
			}
			drawn[[2]int{from.x, to.x}] = true
			colour, x := svg.Border, to.x+to.w/2
			if !from.folded || !to.folded {
				colour = p.slotHue(p.Lists[s.cell(slot).List]).Stroke
			}
			if !to.folded { // land clear of the offset
				x = min(max(x, to.x+p.grown(svg.NumberFont, s.caption(slot), to.w-4).Width(s.caption(slot))+8), to.x+to.w-5)
			}
			c.Arrow(from.x+from.w/2, in.sourceY+cellHeight, x, y, offsetHeight-2, colour)
		}
	}
}

func drawTwoLines(c *svg.Canvas, b svg.Box, upper svg.Font, name string, lower svg.Font, detail string) {
	c.Text(svg.NewBox(b.X+2, b.Y+2, b.W-4, 18), svg.Centre, upper, name)
	c.Text(svg.NewBox(b.X+1, b.Y+20, b.W-2, 15), svg.Centre, lower, detail)
}

// drawCell draws one slot and gives it in words. Each state has its own outline and its own word.
func (p arrayPainter) drawCell(c *svg.Canvas, cell attach.Cell, b svg.Box) string {
	if cell.State == attach.Uninitialised {
		word := p.say(text.New("diagram.uninitialised"))
		c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3"})
		c.Text(b.Inset(1, 0), svg.Centre, p.grown(svg.TinyFont, word, b.W-2), word)
		return word
	}
	slot := p.Lists[cell.List]
	h := p.slotHue(slot)
	name, detail := p.slotName(slot), p.slotDetail(slot)
	upper, lower, frame := svg.NameFont.In(h.Stroke), svg.NumberFont, svg.Style{Fill: h.Fill, Stroke: h.Stroke}
	switch cell.State {
	case attach.Written:
		frame.StrokeWidth = 2.5
	case attach.Stale:
		if slot.Source == attach.UnknownBaseLists {
			name = p.say(text.New("diagram.tailFirst"))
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
	if upper.Width(name) > b.W-4 {
		upper.Size = 10
	}
	drawTwoLines(c, b, upper, name, p.grown(lower, detail, b.W-2), detail)
	return name + " " + detail
}

// drawTicks marks a column that stands for n slots.
func drawTicks(c *svg.Canvas, b svg.Box, colour svg.Colour) {
	c.Path(svg.Style{Stroke: colour, StrokeWidth: 4, Dash: "1 7"}, "M%d %dh%d", b.X+6, b.Bottom()-2, b.W-8)
}

func (p arrayPainter) drawFold(c *svg.Canvas, s memoryRow, col column, b svg.Box) string {
	end := min(col.end, s.length)
	frame := svg.Style{Fill: svg.Background, Stroke: svg.Border}
	if s.freed {
		frame = svg.Style{Fill: svg.Shade, Stroke: svg.Bad}
	} else if s.cell(col.first).State == attach.Uninitialised && s.cell(end-1).State == attach.Uninitialised {
		frame = svg.Style{Stroke: svg.Border, Dash: "2 3"}
	}
	c.Rect(b, frame)
	last := s.cell(end - 1)
	count := formatAmount(0, 1, end-col.first, last.State != attach.Uninitialised && p.Lists[last.List].Source == attach.UnknownBaseLists)
	drawTwoLines(c, b, svg.NameFont.In(svg.Muted), "…", svg.NumberFont, "×"+count)
	return p.say(text.New("diagram.foldedSlots", "count", count))
}
