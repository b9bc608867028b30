package diagram

import (
	"catscan/core/draw/svg"
	"catscan/core/text"
)

// These are the widths that chips are laid out for. Below tightChip, a cross stands for "shadowed".
const roomyChip, tightChip, leastChip = 210, 160, 130

// drawChips draws rivals, each on one line with its verdict, and gives the bottom. The label above has their selector.
func (p cardPainter) drawChips(c *svg.Canvas, cards []card, area svg.Box) int {
	const mostRows = 5
	perRow := 0
	for _, width := range []int{roomyChip, tightChip, leastChip} {
		if len(cards) > perRow*mostRows {
			perRow = max(area.W/width, 1)
		}
	}
	titles, pitch := p.namesOn(cards).titles, (area.W+chipGap)/perRow
	var b svg.Box
	place := 0
	for i, k := range cards {
		span := 1
		if i == 0 && pitch < tightChip && perRow > 1 { // the first keeps both its name and its verdict
			span = 2
		}
		b = svg.NewBox(area.X+place%perRow*pitch, area.Y+place/perRow*(chipHeight+chipGap), span*pitch-chipGap, chipHeight)
		p.drawChip(c, k, b, titles)
		place += span
	}
	return b.Bottom()
}

func (p cardPainter) drawChip(c *svg.Canvas, k card, b svg.Box, titles []string) {
	v := shadowed // the system's lists have no entries, and are a rival only if they lose
	for _, at := range p.collisions.Places(p.focus) {
		if at.List == k.list {
			v = p.verdictOf(p.focus, at)
			break
		}
	}
	word, label, _ := p.style(v)
	label.Size = svg.TinyFont.Size
	entry := text.New("diagram.describeEntry", "name", p.entryName(p.focus), "verdict", word)
	c.Describe(text.New("diagram.describeRow", "title", k.heading(), "about", k.detail, "contents", entry))
	openEntry(c, k.id, v, true)
	defer c.Close()
	c.Rect(b, svg.Style{Fill: k.hue.Fill, Stroke: k.hue.Stroke, Radius: 4})
	if k.listRecord != nil {
		c.OpenButton(k.id+"-bytes", p.say(text.New("diagram.openRecord", "name", k.heading(), "record", listKinds[p.array])), b, k.listRecord...)
		defer c.Close()
	}
	inside, f := b.Inset(4, 0), smallNameFont.In(k.hue.Stroke)
	if v == shadowed && b.W+chipGap < tightChip {
		word = "✕"
	}
	c.Text(inside, svg.Right, label, word)
	inside.W -= label.Width(word) + 2
	c.Text(inside, svg.Left, f, k.slot+f.FitApart(k.title, inside.W-f.Width(k.slot), titles))
}
