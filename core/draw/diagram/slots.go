package diagram

import (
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
	return f.source.firstSlot + from, from >= 0 && from < f.count
}

func slotID(rowID string, c column) string { return rowID + "-slot-" + strconv.Itoa(c.first) }

var stateNames = [...]string{"live", "written", "stale", "uninitialised", "freed"}

// drawSlots draws a row whose cells start at y, and the arrows that fill it.
func (p arrayPainter) drawSlots(c *svg.Canvas, s memoryRow, y int, in pointerCopy) {
	p.drawHeader(c, s, y)
	p.drawArrows(c, s, y, in)
	var contents []string
	moving := c.Layer() // on top, so that a pointer slides over its neighbours
	captionsEnd := 0
	for _, col := range p.columns[s.arrangement] {
		if col.first >= max(s.length, 1) {
			break
		}
		b := col.cell(y)
		// Among letters, a slot's offset may run on over the next columns, which then have none.
		caption, room := s.caption(col.first), b.W-4
		width := svg.NumberFont.Width(caption)
		if p.letters != nil && !col.folded {
			room = min(max(room, width), p.area.Right()-b.X)
		}
		if width <= room && b.X >= captionsEnd {
			c.Text(svg.NewBox(b.X+1, y-offsetHeight, room, offsetHeight), svg.Left, p.grown(svg.NumberFont, caption, room), caption)
			captionsEnd = b.X + width + 4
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
		if !arrives || to.w <= thinFold {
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
		if p.letters != nil && y-fromY > offsetHeight+arrowHeight/2 { // there is no room beside the offset, so the arrow ends above it
			c.Arrow(from.x+from.w/2, fromY, to.x+to.w/2, y-offsetHeight+3, 5, colour)
			continue
		}
		c.Arrow(from.x+from.w/2, fromY, x, y, min(offsetHeight-2, (y-fromY)/2), colour)
	}
}
