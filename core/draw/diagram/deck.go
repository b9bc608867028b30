package diagram

import (
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// cardsPerRow leaves room for a colliding name beside its verdict, and for the newest list's names.
func (d *drawing) cardsPerRow(t *track, width int) int {
	const padding, verdictWidth, mostNeeded = 32, 66, 330
	need := cardWidth
	for _, name := range first(t.colliding, collidingEntries) {
		need = max(need, codeFont.width(d.entryName(name))+verdictWidth+padding)
	}
	newest := t.Lists[len(t.Lists)-1]
	for entry := range min(newest.Len(), plainEntries) {
		need = max(need, min(codeFont.width(d.entryName(newest.EntryName(entry)))+padding, 250))
	}
	if d.Compact { // one row must do
		need = cardWidth
	}
	return max((width+cardGap)/(min(need, mostNeeded)+cardGap), 1)
}

// drawCards lays cards out in rows. It gives their bottom, and the boxes of the first row by position.
func (d *drawing) drawCards(c *canvas, t *track, cards []card, area box, perRow int) (int, map[int]box) {
	span := func(k card) int { return min(max(len(k.runs), 1), perRow) }
	cells := 0
	for _, k := range cards {
		cells += span(k)
	}
	pitch := (area.w + cardGap) / min(perRow, max(cells, 1))
	if perRow > 1 && cells < perRow {
		pitch = min(pitch, widestCard+cardGap)
	}
	if before := cards[0].before; before.hidden > 0 {
		d.drawGap(c, before, box{area.x, area.y, pitch - cardGap, foldHeight})
		area.y += foldHeight + 6
	}
	firstRow, y := map[int]box{}, area.y
	for len(cards) > 0 {
		var boxes []box
		used, height, inner := 0, 0, c.layer()
		for _, k := range cards {
			if used+span(k) > perRow {
				break
			}
			b := box{area.x + used*pitch, y, span(k)*pitch - cardGap, 0}
			if used == 0 && y > area.y && t.Lists[k.list].Source == attach.UnknownBaseLists { // a footer, on its own
				b.w = area.w
			}
			height = max(height, d.drawCardContent(inner, t, k, b, span(k))-y)
			boxes, used = append(boxes, b), used+span(k)
		}
		bottom := y + height
		for i, b := range boxes {
			b.h = height
			drawCardFrame(c, cards[i], b)
			if y == area.y {
				firstRow[cards[i].position] = b
			}
			if cards[i].after.hidden > 0 {
				d.drawGap(inner, cards[i].after, box{b.x, b.bottom() + 6, b.w, foldHeight})
				bottom = b.bottom() + 6 + foldHeight
			}
		}
		c.paste(inner)
		cards, y = cards[len(boxes):], bottom+cardGap
	}
	return max(y-cardGap, area.y), firstRow
}

func drawCardFrame(c *canvas, k card, b box) {
	c.rect(b, look{fill: paper, radius: 8})
	c.path(look{fill: k.hue.wash}, "M%d %dv%dq0 -8 8 -8h%dq8 0 8 8v%dz", b.x, b.y+cardHead, 8-cardHead, b.w-16, cardHead-8)
	c.rect(b, look{line: k.hue.line, radius: 8})
}

// drawCardContent draws all but the frame, whose height the whole row decides.
func (d *drawing) drawCardContent(c *canvas, t *track, k card, b box, span int) int {
	c.open("id", k.id)
	defer c.close()
	line := func(id string, y int, f font, s string, data []string) {
		if data != nil {
			c.button(id, d.say(text.New("diagram.openRecord", "name", s, "record", data[1])), box{b.x + 3, y - 2, b.w - 6, 24}, data...)
			defer c.close()
		}
		c.text(box{b.x + 10, y, b.w - 20, 20}, left, f, s)
	}
	line(k.id+"-holder", b.y+4, nameFont.in(k.hue.line), k.title, k.holder)
	line(k.id+"-bytes", b.y+28, d.grown(numberFont, k.detail, b.w-20), k.detail, k.bytes)
	body := box{b.x, b.y + cardHead + 4, b.w, 0}
	if k.runs == nil {
		return d.drawEntries(c, t, k, body) + 4
	}
	d.describe(text.New("diagram.describeMerged", "title", k.title, "detail", k.detail, "count", k.end))
	bottom, _ := d.drawCards(c, t, k.runs, body.inset(8, 4), span)
	return bottom + 8
}

func (d *drawing) drawGap(c *canvas, g gap, b box) {
	label := text.New("diagram.moreCards", "count", g.hidden)
	if g.runs {
		label = text.New("diagram.moreRuns", "count", g.hidden)
	}
	if g.colliding > 0 {
		label = text.New("diagram.moreColliding", "count", g.hidden, "colliding", g.colliding)
	}
	d.describe(label)
	c.rect(b, look{line: edge, dash: "2 3", radius: 8})
	d.openFold(c, g.key, g.key, d.say(label), b)
	c.text(b.inset(6, 0), centre, noteFont, d.say(label))
	c.close()
}

// openFold starts a fold's button. A compact picture has no room to unfold.
func (d *drawing) openFold(c *canvas, id, key, label string, b box) {
	if d.Compact {
		c.open("id", id)
	} else {
		c.button(id, label, b, "data-unfold", key)
	}
}
