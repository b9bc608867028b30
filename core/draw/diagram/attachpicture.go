package diagram

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/text"
)

const sectionGap, listArrowHeight = 16, 20

// attachPicture draws how the runtime attaches the lists of one array.
type attachPicture struct{ *attachment }

// draw draws the track that the reader steps through. An overview has what really happens and, under it, the replay.
func (p attachPicture) draw(c *svg.Canvas, area svg.Box) int {
	area.Y = p.drawContradiction(c, area)
	if len(p.stepped) > 1 {
		return drawStillPanels(c, p, p.settings, area, p.drawComparison(c, area))
	}
	shown := p.stepped
	if p.Mode == modeOverview && !p.Compact {
		shown = p.tracks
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

// drawComparison draws two runtimes side by side, or one above the other where room is short.
func (p attachPicture) drawComparison(c *svg.Canvas, area svg.Box) int {
	half, beside := area, area.W >= 2*(minWidth-2*Margin)+gutter
	if beside {
		half.W = (area.W - gutter) / 2
	}
	bottom, both := area.Y, grid{area: area}
	for _, t := range p.stepped {
		g, last := p.drawArray(c, t, half)
		if g.letters != nil {
			both.letters = g.letters
		}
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
	return p.drawLists(c, p.stepped[0], both, rowPosition{bottom: bottom}, false)
}

// drawArray draws a track's heading and its rows of slots.
func (p attachPicture) drawArray(c *svg.Canvas, t *track, area svg.Box) (grid, rowPosition) {
	drawHeading := p.drawHeadlines
	if p.Compact || p.Mode == modeOverview || len(p.stepped) > 1 {
		drawHeading = p.drawTitle
	}
	y := drawHeading(c, t, area)
	g := newGrid(t, area)
	if p.Mode == modeOverview && t.call.Added > 0 {
		return g, arrayPainter{t, g}.drawOverview(c, y)
	}
	if p.Mode == modeOverview {
		t.ops, t.step, t.isStepped = nil, 0, false
	}
	return g, arrayPainter{t, g}.drawCall(c, y)
}

// drawLists draws the lists under the array, with arrows from its slots if withArrows is set.
func (p attachPicture) drawLists(c *svg.Canvas, t *track, g grid, last rowPosition, withArrows bool) int {
	if t.call.Total() == 0 {
		return last.bottom
	}
	area, painter := g.area, cardPainter{t}
	perRow := painter.cardsPerRow(area.W)
	cards, others := cardBuilder{t}.rivalCards(perRow, area.W)
	if cards == nil {
		cards = cardBuilder{t}.listCards(perRow)
	} else if g.wide {
		perRow = max(perRow, min(len(cards), cardsAtMost(area.W)))
	}
	for i, k := range cards {
		cards[i].slot = strings.TrimLeft(g.letterOf(t.listAt(k.position))+" "+k.slot, " ")
	}
	// One or two cards leave room for the label beside them.
	besideLabel := g.wide && !p.Compact && len(cards) <= 2 && !slices.ContainsFunc(cards, func(k card) bool { return k.runs != nil })
	onlyChips := !slices.ContainsFunc(cards, func(k card) bool { return !k.chip })

	label, order := svg.NewBox(area.X, last.bottom+2, area.W, 0), p.say(text.New("diagram.searchOrder"))
	if p.Compact && t.step < len(t.ops) && p.Mode == modeAttach {
		order = p.say(text.New("diagram.afterCall"))
	}
	if onlyChips {
		order = svg.NoteFont.Fit(t.entryName(t.focus), area.W/2) + " · " + order
	}
	switch {
	case besideLabel:
		label = svg.NewBox(area.X+4, last.bottom+listArrowHeight, labelWidth-8, 0)
	case g.wide && onlyChips: // no arrow crosses the label, so it can be one line
		label = svg.NewBox(area.X+4, last.bottom+4, area.W-8, 0)
	case g.wide:
		label = svg.NewBox(area.X+4, last.bottom+3, labelWidth-8, 0)
	}
	c.Describe(text.New("diagram.source", "title", listKinds[p.array], "about", order))
	labelBottom := drawLabel(c, label, stepRows{}, memoryRow{title: listKinds[p.array], note: order}, svg.TitleFont)
	area.Y = labelBottom + 1
	cardArea := area
	if besideLabel {
		cardArea = svg.NewBox(area.X+labelWidth, label.Y, area.W-labelWidth, 0)
	}
	var bottom int
	var boxes map[int]svg.Box
	if onlyChips {
		bottom = painter.drawChips(c, cards, cardArea)
	} else {
		bottom, boxes = painter.drawCards(c, cards, cardArea, perRow)
	}
	for _, col := range g.columns[afterMove] {
		if b, ok := boxes[col.first]; ok && !col.folded && withArrows && g.wide {
			from := col.cell(last.y)
			x := min(max(from.Middle(), b.X+24), b.Right()-24)
			c.Arrow(from.Middle(), from.Bottom(), x, b.Y, 8, t.slotHue(t.Lists[t.listAt(col.first)]).Stroke)
		}
	}
	if others.hidden > 0 {
		fold := svg.NewBox(area.X, labelBottom+4, labelWidth-10, foldHeight)
		if !besideLabel {
			fold = svg.NewBox(area.X, bottom+6, area.W, foldHeight)
		}
		bottom = max(bottom, painter.drawCardFold(c, others, fold))
	}
	conclusion := captions{t}.conclusion()
	if !conclusion.IsZero() && !p.Compact {
		c.Describe(conclusion)
		bottom = c.Paragraph(svg.NewBox(area.X+4, bottom+6, area.W-4, 0), svg.SmallFont, p.say(conclusion))
	}
	return bottom
}
