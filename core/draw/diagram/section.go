package diagram

import (
	"catscan/core/launch/attach"
	"catscan/core/text"
)

const sectionGap = 16

// drawAttach draws what really happens and, under it, the replay. A compact
// picture and a comparison have room for the active track only.
func (d *drawing) drawAttach(c *canvas, area box) int {
	if len(d.active) > 1 {
		return d.drawCaption(c, area, d.drawComparison(c, area))
	}
	shown := d.tracks
	if d.Compact {
		shown = d.active
	}
	if len(shown) > 1 && d.Mode == modeAttach && shown[1].Takes(attach.Many) {
		return d.drawWithReplay(c, area)
	}
	for i, t := range shown {
		if i > 0 {
			area.y += sectionGap
		}
		captioned := t == d.active[0]
		if d.Mode == modeOverview {
			t = overview(t)
		}
		g, last := d.drawMemory(c, t, area)
		area.y = d.drawLists(c, t, g, last, !d.Compact || t.step == len(t.ops) || d.Mode == modeOverview)
		if captioned {
			area.y = d.drawCaption(c, area, area.y)
		}
	}
	return area.y
}

// drawWithReplay draws both arrays before any list, so that the replay's memmove is on the first screen.
func (d *drawing) drawWithReplay(c *canvas, area box) int {
	truth, replay := d.tracks[0], d.tracks[1]
	_, last := d.drawMemory(c, truth, area)
	area.y = last.bottom + 6
	g, last := d.drawMemory(c, replay, area)
	if !d.mergedHere { // both tracks have the same lists
		t := d.active[0]
		return d.drawCaption(c, area, d.drawLists(c, t, g, last, t.call.Total() == replay.call.Total()))
	}
	area.y = d.drawCaption(c, area, last.bottom)
	for _, t := range d.tracks {
		title, f := text.New("diagram.realLists"), headingFont
		if d.unreal(t) {
			title, f.ink = d.trackTitle(t), caution
		}
		d.describe(title)
		y := c.paragraph(box{area.x, area.y + sectionGap, area.w, 0}, f, d.say(title))
		area.y = d.drawLists(c, t, grid{area: area}, row{bottom: y - 4}, false)
	}
	return area.y
}

// unreal reports a track that does not really happen.
func (d *drawing) unreal(t *track) bool { return t.name == trackReplay || d.whatIf }

// drawComparison draws two runtimes side by side, or one above the other where room is short.
func (d *drawing) drawComparison(c *canvas, area box) int {
	half, beside := area, area.w >= 2*(minWidth-2*margin)+gutter
	if beside {
		half.w = (area.w - gutter) / 2
	}
	bottom := area.y
	for _, t := range d.active {
		_, last := d.drawMemory(c, t, half)
		if bottom = max(bottom, last.bottom); beside {
			half.x += half.w + gutter
		} else {
			half.y = bottom + gutter
		}
	}
	if beside {
		c.path(look{line: edge, weight: 0.5}, "M%d %dV%d", area.middle(), area.y, bottom)
	}
	if d.Compact {
		return bottom
	}
	return d.drawLists(c, d.active[0], grid{area: area}, row{bottom: bottom + 8}, false)
}

// drawMemory draws a track's heading and its rows of slots.
func (d *drawing) drawMemory(c *canvas, t *track, area box) (grid, row) {
	y := d.drawHeading(c, t, area)
	g := d.newGrid(t, area)
	if d.Mode == modeOverview && t.call.Added > 0 {
		return g, d.drawOverview(c, t, g, y)
	}
	if d.Mode == modeOverview {
		t.ops, t.step, t.active = nil, 0, false
	}
	return g, d.drawCall(c, t, g, y)
}

func (d *drawing) trackTitle(t *track) text.Message {
	switch {
	case t.name == trackReplay:
		return text.New("diagram.replayTitle")
	case d.whatIf:
		return text.New("diagram.whatIfTitle")
	case t.HasUnknownBase() && len(t.Calls) > 0:
		return text.New("diagram.assumedTitle")
	}
	return text.New("diagram.realTitle")
}

func (d *drawing) drawHeading(c *canvas, t *track, area box) int {
	title, about := d.say(d.trackTitle(t)), "objc4-"+t.Runtime.Version
	if len(d.active) > 1 {
		title, about = about, title
	}
	if d.Mode == modeAttach && len(t.Calls) > 0 {
		about = d.say(text.New("diagram.callOf", "about", about, "call", t.number+1, "calls", len(t.Calls), "branch", branchName(t.call)))
	}
	d.describe(text.New("diagram.source", "title", title, "about", about))
	f, inner, inside := headingFont, c.layer(), area
	// Whatever does not really happen stands in a dashed frame.
	unreal := d.unreal(t)
	if unreal {
		f.ink, inside = caution, area.inset(10, 6)
	}
	y := inner.paragraph(inside, f, title)
	if used := f.width(title) + 12; used+noteFont.width(about) <= inside.w {
		inner.text(box{inside.x + used, inside.y, inside.w - used, f.leading()}, right, noteFont, about)
	} else {
		y = inner.paragraph(box{inside.x, y, inside.w, 0}, noteFont, about)
	}
	if t.name == trackReplay && !d.Compact {
		how := text.New("diagram.replayHow")
		if d.mergedHere {
			how = text.New("diagram.replayUnmerged")
		} else if len(d.active) == 1 && d.tracks[0].batches() {
			how = text.New("diagram.replayBatched")
		}
		d.describe(how)
		y = inner.paragraph(box{inside.x, y, inside.w, 0}, smallFont, d.say(how))
	}
	c.open("id", t.id+"-heading")
	if unreal {
		y += 6
		c.rect(box{area.x, area.y, area.w, y - area.y}, look{line: caution, dash: "6 3", radius: 8})
	}
	c.paste(inner)
	c.close()
	return y + 4
}

// drawLists draws the lists under the array, with arrows from its slots if linked.
func (d *drawing) drawLists(c *canvas, t *track, g grid, last row, linked bool) int {
	if t.call.Total() == 0 {
		return last.bottom
	}
	area, perRow := g.area, d.cardsPerRow(t, g.area.w)
	kind := [...]string{"method_list_t", "property_list_t", "protocol_list_t"}[d.array]
	order := d.say(text.New("diagram.searchOrder"))
	if d.Compact && t.step < len(t.ops) && d.Mode == modeAttach {
		order = d.say(text.New("diagram.afterCall"))
	}
	label := box{area.x, last.bottom + 4, area.w, 0}
	if g.wide {
		label = box{area.x + 4, last.bottom + 4, labelWidth - 12, 0}
	}
	d.describe(text.New("diagram.source", "title", kind, "about", order))
	area.y = d.drawLabel(c, label, band{}, strip{title: kind, about: order}, titleFont) + 3
	bottom, boxes := d.drawCards(c, t, d.listCards(t, perRow), area, perRow)
	for _, col := range g.columns {
		if b, ok := boxes[col.first]; ok && !col.folded && linked && g.wide {
			from := col.cell(last.y)
			x := min(max(from.middle(), b.x+24), b.right()-24)
			c.arrow(from.middle(), from.bottom(), x, b.y, 8, d.hue(t.Lists[t.listAt(col.first)]).line)
		}
	}
	if moral := d.moral(t); !moral.IsZero() && !d.Compact {
		d.describe(moral)
		bottom = c.paragraph(box{area.x, bottom + 6, area.w, 0}, bodyFont, d.say(moral))
	}
	return bottom
}

// moral says in one sentence why the marked selector, or the first that collides, ends as it does.
func (d *drawing) moral(t *track) text.Message {
	name := d.Selector
	if _, defined := t.winners[name]; (!defined || name == "") && len(t.colliding) > 0 {
		name = t.colliding[0]
	}
	winner, defined := t.winners[name]
	losers := t.losers[name]
	if d.HideVerdicts || !defined || losers == nil && !t.HasUnknownBase() || !t.final() || d.array != attach.Methods {
		return text.Message{}
	}
	slot := t.Lists[winner.list]
	who := d.definer(d.class.Name, attach.Entry{List: slot.List, Index: winner.entry})
	where := text.New("diagram.inSlot", "slot", t.slotOf(winner.list))
	if losers != nil && losers[0].list == winner.list {
		where = text.New("diagram.inEntry", "slot", t.slotOf(winner.list), "entry", winner.entry)
	}
	name = codeFont.fit(d.entryName(name), 560)
	if t.name == trackReplay && d.mergedHere || d.whatIf {
		return text.New("diagram.moralIf", "name", name, "where", where, "who", who)
	}
	if losers == nil {
		return text.New("diagram.moralOpaque", "name", name, "where", where, "who", who, "class", d.class.Name)
	}
	return text.New("diagram.moral", "name", name, "where", where, "who", who)
}
