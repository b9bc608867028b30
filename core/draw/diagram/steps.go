package diagram

import (
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

// band is one step in the picture: a strip, under those that it draws from.
type band struct {
	id      string
	sources []strip
	result  strip
	// in is what is copied from the last source or, with none, from the row above.
	in      flow
	current bool
	// data makes the title a button.
	data []string
}

func (d *drawing) stepBand(t *track, g grid, step int) band {
	b := band{
		id:      t.id + "-step-" + strconv.Itoa(step+1),
		sources: d.sources(t, step, d.Compact || !g.wide),
		result:  d.after(t, step),
		current: t.active && step == t.step,
	}
	if step > 0 {
		op := t.ops[step-1]
		b.in = flow{to: op.To, count: op.Count, slide: b.current && (d.Animate || d.Play)}
	}
	if !d.Compact && t.id == t.name && len(t.ops) > 0 {
		b.data = []string{"data-track", t.name, "data-call", strconv.Itoa(t.number + 1), "data-step", strconv.Itoa(step + 1)}
	}
	return b
}

// row is where a strip was drawn.
type row struct {
	id string
	// y is the top of its cells, and bottom that of whatever comes next.
	y, bottom int
}

// drawBand draws a band from y on. above is the previous band's result.
func (d *drawing) drawBand(c *canvas, t *track, g grid, b band, above row, y int) row {
	const padding = 4
	top, inner := y, c.layer()
	y += padding
	b.result.id = b.id
	if !g.wide {
		y = d.drawLabel(inner, box{g.area.x, y, g.area.w, 0}, b, b.result, titleFont)
	}
	for i, s := range b.sources {
		s.id = b.id + "-source-" + strconv.Itoa(i+1)
		var in flow
		if i > 0 {
			in = flow{source: above.id, y: above.y, count: s.length, mirrored: true}
			y += arrowHeight / 2 // these arrows cross
		}
		if !g.wide && i == 0 {
			y = inner.paragraph(box{g.area.x, y, g.area.w, 0}, noteFont, d.sourceLabels(b.sources))
		}
		if s.lone && g.wide && !d.Compact {
			above = d.drawLone(inner, t, g, s, y)
		} else {
			above = d.drawRow(inner, t, g, band{}, s, y, in)
		}
		y = above.bottom + arrowHeight
	}
	if len(b.sources) == 0 && b.in.count > 0 {
		y += arrowHeight
	} else if len(b.sources) > 0 && b.in.count == 0 && !d.Compact {
		y -= arrowHeight - padding
	}
	b.in.source, b.in.y = above.id, above.y
	drawn := d.drawRow(inner, t, g, b, b.result, y, b.in)
	drawn.bottom += padding

	if b.current {
		c.open("id", b.id, "data-current", "true")
	} else {
		c.open("id", b.id)
	}
	if b.current && !d.Compact {
		back := box{g.area.x - 6, top, g.area.w + 12, drawn.bottom - top + 2}
		c.rect(back, look{fill: highlight, radius: 8})
		c.rect(box{back.x, back.y + 8, 3, back.h - 16}, look{fill: caution, radius: 1})
	}
	c.paste(inner)
	c.close()
	return drawn
}

// sourceLabels names all of a band's sources in one line, where arrows leave no room between them.
func (d *drawing) sourceLabels(sources []strip) string {
	labels := make([]text.Message, len(sources))
	for i, s := range sources {
		labels[i] = text.New("diagram.source", "title", s.title, "about", s.about)
	}
	if len(labels) == 1 {
		return d.say(labels[0])
	}
	return d.say(text.New("diagram.sources", "first", labels[0], "second", labels[1]))
}

// drawRow draws a strip with its label beside it. b is zero for a source.
func (d *drawing) drawRow(c *canvas, t *track, g grid, b band, s strip, y int, in flow) row {
	drawn := row{id: s.id, y: y + offsetHeight, bottom: y + offsetHeight + cellHeight}
	if g.wide {
		f := titleFont
		if b.id == "" {
			f = smallFont
		}
		area := box{g.area.x + 4, drawn.y, labelWidth - 12, 0}
		if len(noteFont.wrap(s.about, area.w, 2)) > 1 {
			area.y -= 12
		}
		drawn.bottom = max(drawn.bottom, d.drawLabel(c, area, b, s, f))
	}
	d.drawStrip(c, t, g, s, drawn.y, in)
	return drawn
}

// drawLone draws addedLists with one pointer on one line, which keeps the lists below on the first screen.
func (d *drawing) drawLone(c *canvas, t *track, g grid, s strip, y int) row {
	const height = 22
	slot, b := t.Lists[s.cell(0).List], box{g.columns[0].x, y, g.columns[0].w, height}
	c.text(box{g.area.x + 4, y, labelWidth - 12, height}, left, smallFont, s.title+s.over(0))
	if s.unused > 0 {
		unused := box{g.count.x, y, b.x - g.count.x, height}
		c.rect(unused, look{line: edge, dash: "2 3"})
		c.text(unused, centre, tinyFont, strconv.Itoa(s.unused)+" "+d.say(text.New("diagram.unused")))
	}
	c.open("id", slotID(s.id, g.columns[0]), "data-slot", "0", "data-state", stateNames[attach.Live])
	c.rect(b, look{fill: d.hue(slot).wash, line: d.hue(slot).line})
	c.text(b.inset(2, 0), centre, nameFont.in(d.hue(slot).line), d.slotName(slot))
	c.close()
	c.text(box{b.right() + 8, y, g.area.right() - b.right() - 8, height}, left, noteFont, s.about)
	d.describe(text.New("diagram.describeRow", "title", s.title, "about", s.about, "contents", d.slotName(slot)))
	return row{id: s.id, y: b.bottom() - cellHeight, bottom: b.bottom() - 6}
}

func (d *drawing) drawLabel(c *canvas, area box, b band, s strip, f font) int {
	inner := c.layer()
	y := inner.paragraph(area, f, s.title)
	if used := f.width(s.title) + 10; used+noteFont.width(s.about) <= area.w && area.w > labelWidth {
		inner.text(box{area.x + used, area.y, area.w - used, f.leading()}, right, noteFont, s.about)
	} else {
		y = inner.paragraph(box{area.x, y, area.w, 0}, noteFont, s.about)
	}
	if b.data == nil {
		c.paste(inner)
		return y
	}
	c.button(b.id+"-label", s.title+" "+s.about, box{area.x - 2, area.y - 2, area.w + 4, y - area.y + 4}, b.data...)
	c.paste(inner)
	c.close()
	return y
}

// drawCall draws the steps of a track's call: all, or only the current one.
func (d *drawing) drawCall(c *canvas, t *track, g grid, y int) row {
	if d.Compact {
		b := d.stepBand(t, g, t.step)
		if len(b.sources) == 0 && len(t.ops) > 0 { // keep the array where the other steps have it
			y += offsetHeight + cellHeight + arrowHeight
		}
		return d.drawBand(c, t, g, b, row{}, y)
	}
	if !t.active && t.name == trackReal { // the layout says it all, and leaves room for the replay
		layout := d.block(t, attach.Old, 0)
		if len(t.ops) > 0 {
			layout = d.block(t, attach.New, len(t.ops))
		}
		if layout.title = d.say(text.New("diagram.layout")); d.mergedHere {
			layout.title = d.say(text.New("diagram.layoutMerged"))
		}
		layout.cell = func(slot int) attach.Cell { return attach.Cell{List: t.listAt(slot)} }
		return d.drawBand(c, t, g, band{id: t.id + "-layout", result: layout}, row{}, y)
	}
	last := row{bottom: y}
	for step := range len(t.ops) + 1 {
		b := d.stepBand(t, g, step)
		if len(b.sources) > 0 && !b.current && (!t.active || step != t.step+1) { // ties the sources to the row below them
			c.path(look{line: edge, weight: 0.3}, "M%d %dh%d", g.area.x, last.bottom+3, g.area.w)
		}
		last = d.drawBand(c, t, g, b, last, last.bottom)
	}
	return last
}

// overview gives the track as if one call attached every category.
func overview(t *track) *track {
	whole := *t
	whole.call = attach.Call{Branch: attach.Many}
	for _, slot := range first(t.Lists, 2) {
		if slot.Source != attach.FromCategory {
			whole.call.Old++
		}
	}
	if len(t.Calls) > 0 && t.Calls[0].Branch == attach.Unpack {
		whole.call.Branch = attach.Unpack
	}
	whole.call.Added = len(t.Lists) - whole.call.Old
	whole.ops = []attach.Op{
		{Kind: attach.ShiftLoop, Source: attach.Old, To: whole.call.Added, Count: whole.call.Old},
		{Kind: attach.AddLoop, Source: attach.Added, Count: whole.call.Added},
	}
	return &whole
}

func (d *drawing) drawOverview(c *canvas, t *track, g grid, y int) row {
	before, after := d.block(t, attach.Old, 0), d.block(t, attach.New, len(t.ops))
	before.title = d.say(text.New("diagram.beforeAny"))
	if t.HasUnknownBase() {
		before.title = d.say(text.New("diagram.beforeThese"))
	}
	after.title = d.say(text.New("diagram.afterAll"))
	b := band{id: t.id + "-overview", sources: []strip{before}, result: after, in: flow{to: t.call.Added, count: t.call.Old, slide: d.Animate}}
	return d.drawBand(c, t, g, b, row{}, y)
}
