package diagram

import (
	"catscan/core/draw/svg"
	"catscan/core/text"
)

// drawChips draws a crowd of rivals, each on one line with its verdict, and gives the bottom. The heading has their selector.
func (p cardPainter) drawChips(c *svg.Canvas, cards []card, area svg.Box) int {
	const roomyChip, tightChip, mostRows = 210, 160, 5
	perRow := max(area.W/roomyChip, 1)
	if len(cards) > perRow*mostRows {
		perRow = max(area.W/tightChip, 1)
	}
	titles, pitch := p.namesOn(cards).titles, (area.W+chipGap)/perRow
	var b svg.Box
	for i, k := range cards {
		b = svg.NewBox(area.X+i%perRow*pitch, area.Y+i/perRow*(chipHeight+chipGap), pitch-chipGap, chipHeight)
		p.drawChip(c, k, b, titles)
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
	c.Text(inside, svg.Right, label, word)
	inside.W -= label.Width(word) + 2
	c.Text(inside, svg.Left, f, k.slot+f.FitApart(k.title, inside.W-f.Width(k.slot), titles))
}
