package diagram

import (
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

// strip is a block of memory at one moment, drawn as a row of slots.
type strip struct {
	id           string
	title, about string
	length       int
	cell         func(slot int) attach.Cell
	// over is written above a slot: its offset or index.
	over func(slot int) string
	// count is set for an array_t, which has a header.
	count string
	// unused is the number of slots that lie before these in the stack buffer.
	unused int
	freed  bool
	// lone is set for an addedLists of one pointer.
	lone bool
	// endsInTail is set where the last column stands for n slots, filled or not.
	endsInTail bool
}

// flow is pointers copied from the strip above: count of them, to the slots from to on.
type flow struct {
	source    string
	y         int
	to, count int
	// mirrored reverses their order.
	mirrored bool
	slide    bool
}

// origin gives the slot that a slot is filled from.
func (f flow) origin(slot int) (int, bool) {
	from := slot - f.to
	if f.mirrored {
		from = f.count - 1 - from
	}
	return from, from >= 0 && from < f.count
}

func slotID(strip string, c column) string { return strip + "-slot-" + strconv.Itoa(c.first) }

var stateNames = [...]string{"live", "written", "stale", "uninitialised", "freed"}

// drawStrip draws a strip whose cells start at y, and the arrows that fill it.
func (d *drawing) drawStrip(c *canvas, t *track, g grid, s strip, y int, in flow) {
	d.drawHeader(c, g, s, y)
	d.drawArrows(c, t, g, s, y, in)
	var contents []string
	moving := c.layer() // on top, so that a pointer slides over its neighbours
	for _, col := range g.columns {
		if col.first >= max(s.length, 1) {
			break
		}
		b := col.cell(y)
		if !col.folded {
			c.text(box{b.x + 1, y - offsetHeight, b.w - 4, offsetHeight}, left, d.grown(numberFont, s.over(col.first), b.w-4), s.over(col.first))
		}
		if s.length == 0 {
			c.rect(b, look{fill: paper, line: edge})
			c.text(b, centre, codeFont.in(muted), "NULL")
			contents = append(contents, "NULL")
			break
		}
		cell, on := s.cell(col.first), c
		from, arrives := in.origin(col.first)
		slides := arrives && in.slide && !col.folded
		if slides {
			c.rect(b, look{line: edge, dash: "2 3"})
			on = moving
			on.slide(slotID(in.source, g.columnOf(from)), g.columnOf(from).cell(in.y), b)
		}
		if col.folded {
			on.open("id", slotID(s.id, col))
			contents = append(contents, d.drawFold(on, t, s, col, b))
		} else {
			on.open("id", slotID(s.id, col), "data-slot", strconv.Itoa(col.first), "data-state", stateNames[cell.State])
			words := d.drawCell(on, t, cell, b)
			if s.endsInTail && col.end == s.length && cell.State == attach.Uninitialised {
				drawTicks(on, b, edge)
				words += " ×n"
			}
			contents = append(contents, words)
		}
		on.close()
		if slides {
			on.close()
		}
	}
	c.paste(moving)
	d.describe(text.New("diagram.describeRow", "title", s.title, "about", s.about, "contents", contents))
}

func (d *drawing) drawHeader(c *canvas, g grid, s strip, y int) {
	count, pad := box{g.count.x, y, g.count.w, cellHeight}, box{g.pad.x, y, g.pad.w, cellHeight}
	switch {
	case s.unused > 0:
		whole := box{count.x, y, count.w + pad.w, cellHeight}
		c.rect(whole, look{line: edge, dash: "2 3"})
		twoLines(c, whole, codeFont.in(muted), strconv.Itoa(s.unused), tinyFont, d.say(text.New("diagram.unused")))
	case s.count != "":
		c.text(box{count.x + 1, y - offsetHeight, count.w, offsetHeight}, left, d.grown(numberFont, "+0", count.w), "+0")
		value, frame := nameFont, look{fill: shade, line: edge}
		if s.freed {
			value.ink, value.struck, frame.line = muted, true, bad
		}
		c.rect(count, frame)
		twoLines(c, count, value, s.count, d.grown(tinyFont, "count", count.w-2), "count")
		if pad.w > 0 {
			c.text(box{pad.x + 1, y - offsetHeight, pad.w - 1, offsetHeight}, left, d.grown(numberFont, "+4", pad.w-2), "+4")
			c.rect(pad, frame)
			c.hatch(pad, edge)
			if g.wide {
				label := box{pad.x + 2, y + 20, pad.w - 4, 15}
				c.rect(label, look{fill: shade})
				c.text(label, centre, tinyFont, d.say(text.New("diagram.padding")))
			}
		}
	}
}

// drawArrows draws one arrow for each pair of columns that a visible pointer leaves or reaches.
func (d *drawing) drawArrows(c *canvas, t *track, g grid, s strip, y int, in flow) {
	drawn := map[[2]int]bool{}
	for _, col := range g.columns {
		leaves := col.first + in.to
		if in.mirrored {
			leaves = in.count - 1 - col.first
		}
		for _, slot := range [...]int{col.first, leaves} {
			origin, ok := in.origin(slot)
			if !ok {
				continue
			}
			from, to := g.columnOf(origin), g.columnOf(slot)
			if drawn[[2]int{from.x, to.x}] {
				continue
			}
			drawn[[2]int{from.x, to.x}] = true
			colour, x := edge, to.x+to.w/2
			if !from.folded || !to.folded {
				colour = d.hue(t.Lists[s.cell(slot).List]).line
			}
			if !to.folded { // land clear of the offset
				x = min(max(x, to.x+d.grown(numberFont, s.over(slot), to.w-4).width(s.over(slot))+8), to.x+to.w-5)
			}
			c.arrow(from.x+from.w/2, in.y+cellHeight, x, y, offsetHeight-2, colour)
		}
	}
}

func twoLines(c *canvas, b box, upper font, name string, lower font, detail string) {
	c.text(box{b.x + 2, b.y + 2, b.w - 4, 18}, centre, upper, name)
	c.text(box{b.x + 1, b.y + 20, b.w - 2, 15}, centre, lower, detail)
}

// drawCell draws one slot and gives it in words. Each state has its own outline and its own word.
func (d *drawing) drawCell(c *canvas, t *track, cell attach.Cell, b box) string {
	if cell.State == attach.Uninitialised {
		word := d.say(text.New("diagram.uninitialised"))
		c.rect(b, look{line: edge, dash: "2 3"})
		c.text(b.inset(1, 0), centre, d.grown(tinyFont, word, b.w-2), word)
		return word
	}
	slot := t.Lists[cell.List]
	h := d.hue(slot)
	name, detail := d.slotName(slot), d.slotDetail(slot)
	upper, lower, frame := nameFont.in(h.line), numberFont, look{fill: h.wash, line: h.line}
	switch cell.State {
	case attach.Written:
		frame.weight = 2.5
	case attach.Stale:
		if slot.Source == attach.UnknownBaseLists {
			name = d.say(text.New("diagram.tailFirst"))
		}
		detail, frame.fill, frame.dash, frame.weight = d.say(text.New("diagram.stale")), paper, "6 3", 1.5
		upper.bold = false
	case attach.Freed:
		detail, frame = d.say(text.New("diagram.freed")), look{fill: shade, line: bad}
		upper.ink, upper.bold, upper.struck, lower.ink = muted, false, true, bad
	case attach.Live, attach.Uninitialised:
	}
	c.rect(b.inset(int(frame.weight/2), int(frame.weight/2)), frame)
	if slot.Source == attach.UnknownBaseLists && cell.State != attach.Stale {
		drawTicks(c, b, frame.line)
	}
	if upper.width(name) > b.w-4 {
		upper.size = 10
	}
	twoLines(c, b, upper, name, d.grown(lower, detail, b.w-2), detail)
	return name + " " + detail
}

// drawTicks marks a column that stands for n slots.
func drawTicks(c *canvas, b box, colour ink) {
	c.path(look{line: colour, weight: 4, dash: "1 7"}, "M%d %dh%d", b.x+6, b.bottom()-2, b.w-8)
}

func (d *drawing) drawFold(c *canvas, t *track, s strip, col column, b box) string {
	end := min(col.end, s.length)
	frame := look{fill: paper, line: edge}
	if s.freed {
		frame = look{fill: shade, line: bad}
	} else if s.cell(col.first).State == attach.Uninitialised && s.cell(end-1).State == attach.Uninitialised {
		frame = look{line: edge, dash: "2 3"}
	}
	c.rect(b, frame)
	last := s.cell(end - 1)
	count := amount(0, 1, end-col.first, last.State != attach.Uninitialised && t.Lists[last.List].Source == attach.UnknownBaseLists)
	twoLines(c, b, nameFont.in(muted), "…", numberFont, "×"+count)
	return d.say(text.New("diagram.foldedSlots", "count", count))
}
