package diagram

import (
	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

const sectionGap = 16

// attachPicture draws how the runtime attaches the lists of one array.
type attachPicture struct{ *attachment }

// draw draws what really happens and, under it, the replay. A compact
// picture and a comparison have room for the stepped track only.
func (p attachPicture) draw(c *svg.Canvas, area svg.Box) int {
	if len(p.stepped) > 1 {
		return drawStillPanels(c, p, p.settings, area, p.drawComparison(c, area))
	}
	shown := p.tracks
	if p.Compact {
		shown = p.stepped
	}
	if len(shown) > 1 && p.Mode == modeAttach && shown[1].Takes(attach.Many) {
		return p.drawWithReplay(c, area)
	}
	for i, t := range shown {
		if i > 0 {
			area.Y += sectionGap
		}
		captioned := t == p.stepped[0]
		if p.Mode == modeOverview {
			t = t.overview()
		}
		g, last := p.drawArray(c, t, area)
		area.Y = p.drawLists(c, t, g, last, !p.Compact || t.step == len(t.ops) || p.Mode == modeOverview)
		if captioned {
			area.Y = drawStillPanels(c, p, p.settings, area, area.Y)
		}
	}
	return area.Y
}

// drawWithReplay draws both arrays before any list, so that the replay's memmove is on the first screen.
func (p attachPicture) drawWithReplay(c *svg.Canvas, area svg.Box) int {
	actual, replay := p.tracks[0], p.tracks[1]
	_, last := p.drawArray(c, actual, area)
	area.Y = last.bottom + 6
	g, last := p.drawArray(c, replay, area)
	if !p.mergedArray { // both tracks have the same lists
		t := p.stepped[0]
		return drawStillPanels(c, p, p.settings, area, p.drawLists(c, t, g, last, t.call.Total() == replay.call.Total()))
	}
	area.Y = drawStillPanels(c, p, p.settings, area, last.bottom)
	for _, t := range p.tracks {
		title, f := text.New("diagram.realLists"), svg.HeadingFont
		if t.isHypothetical() {
			title, f.Colour = captions{t}.trackTitle(), svg.Caution
		}
		c.Describe(title)
		y := c.Paragraph(svg.NewBox(area.X, area.Y+sectionGap, area.W, 0), f, p.say(title))
		area.Y = p.drawLists(c, t, grid{area: area}, rowPosition{bottom: y - 4}, false)
	}
	return area.Y
}

// drawComparison draws two runtimes side by side, or one above the other where room is short.
func (p attachPicture) drawComparison(c *svg.Canvas, area svg.Box) int {
	half, beside := area, area.W >= 2*(minWidth-2*Margin)+gutter
	if beside {
		half.W = (area.W - gutter) / 2
	}
	bottom := area.Y
	for _, t := range p.stepped {
		_, last := p.drawArray(c, t, half)
		bottom = max(bottom, last.bottom)
		if beside {
			half.X += half.W + gutter
		} else {
			half.Y = bottom + gutter
		}
	}
	if beside {
		c.Path(svg.Style{Stroke: svg.Border, StrokeWidth: 0.5}, "M%d %dV%d", area.Middle(), area.Y, bottom)
	}
	if p.Compact {
		return bottom
	}
	return p.drawLists(c, p.stepped[0], grid{area: area}, rowPosition{bottom: bottom + 8}, false)
}

// drawArray draws a track's heading and its rows of slots.
func (p attachPicture) drawArray(c *svg.Canvas, t *track, area svg.Box) (grid, rowPosition) {
	y := p.drawHeading(c, t, area)
	g := newGrid(t, area)
	if p.Mode == modeOverview && t.call.Added > 0 {
		return g, arrayPainter{t, g}.drawOverview(c, y)
	}
	if p.Mode == modeOverview {
		t.ops, t.step, t.isStepped = nil, 0, false
	}
	return g, arrayPainter{t, g}.drawCall(c, y)
}

func (p attachPicture) drawHeading(c *svg.Canvas, t *track, area svg.Box) int {
	title, about := p.say(captions{t}.trackTitle()), "objc4-"+t.Runtime.Version
	if len(p.stepped) > 1 {
		title, about = about, title
	}
	if p.Mode == modeAttach && len(t.Calls) > 0 {
		about = p.say(text.New("diagram.callOf", "about", about, "call", t.callIndex+1, "calls", len(t.Calls), "branch", branchName(t.call)))
	}
	c.Describe(text.New("diagram.source", "title", title, "about", about))
	f, inner, inside := svg.HeadingFont, c.Layer(), area
	// Whatever does not really happen stands in a dashed frame.
	hypothetical := t.isHypothetical()
	if hypothetical {
		f.Colour, inside = svg.Caution, area.Inset(10, 6)
	}
	y := drawTitled(inner, inside, f, title, about, 12, true)
	if t.name == trackReplay && !p.Compact {
		how := text.New("diagram.replayHow")
		if p.mergedArray {
			how = text.New("diagram.replayUnmerged")
		} else if len(p.stepped) == 1 && p.tracks[0].batchAvoidsMemmove() {
			how = text.New("diagram.replayBatched")
		}
		c.Describe(how)
		y = inner.Paragraph(svg.NewBox(inside.X, y, inside.W, 0), svg.SmallFont, p.say(how))
	}
	c.Open("id", t.id+"-heading")
	if hypothetical {
		y += 6
		c.Rect(svg.NewBox(area.X, area.Y, area.W, y-area.Y), svg.Style{Stroke: svg.Caution, Dash: "6 3", Radius: 8})
	}
	c.Paste(inner)
	c.Close()
	return y + 4
}

// drawLists draws the lists under the array, with arrows from its slots if withArrows is set.
func (p attachPicture) drawLists(c *svg.Canvas, t *track, g grid, last rowPosition, withArrows bool) int {
	if t.call.Total() == 0 {
		return last.bottom
	}
	area, perRow := g.area, cardPainter{t}.cardsPerRow(g.area.W)
	kind := [...]string{"method_list_t", "property_list_t", "protocol_list_t"}[p.array]
	order := p.say(text.New("diagram.searchOrder"))
	if p.Compact && t.step < len(t.ops) && p.Mode == modeAttach {
		order = p.say(text.New("diagram.afterCall"))
	}
	label := svg.NewBox(area.X, last.bottom+4, area.W, 0)
	if g.wide {
		label = svg.NewBox(area.X+4, last.bottom+4, labelWidth-12, 0)
	}
	c.Describe(text.New("diagram.source", "title", kind, "about", order))
	area.Y = drawLabel(c, label, stepRows{}, memoryRow{title: kind, note: order}, svg.TitleFont) + 3
	bottom, boxes := cardPainter{t}.drawCards(c, cardBuilder{t}.listCards(perRow), area, perRow)
	for _, col := range g.columns {
		if b, ok := boxes[col.first]; ok && !col.folded && withArrows && g.wide {
			from := col.cell(last.y)
			x := min(max(from.Middle(), b.X+24), b.Right()-24)
			c.Arrow(from.Middle(), from.Bottom(), x, b.Y, 8, p.slotHue(t.Lists[t.listAt(col.first)]).Stroke)
		}
	}
	conclusion := captions{t}.conclusion()
	if !conclusion.IsZero() && !p.Compact {
		c.Describe(conclusion)
		bottom = c.Paragraph(svg.NewBox(area.X, bottom+6, area.W, 0), svg.BodyFont, p.say(conclusion))
	}
	return bottom
}
