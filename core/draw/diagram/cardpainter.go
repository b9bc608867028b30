package diagram

import (
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// cardPainter draws the cards of a track's lists.
type cardPainter struct{ *track }

// cardsPerRow leaves room for a colliding name beside its verdict, and for the newest list's names.
func (p cardPainter) cardsPerRow(width int) int {
	const mostNeeded = 330
	need := cardWidth
	for _, name := range first(p.collisions.Colliding, collidingEntries) {
		need = max(need, svg.CodeFont.Width(p.entryName(name))+verdictWidth+cardPadding)
	}
	newest := p.Lists[len(p.Lists)-1]
	for entry := range min(newest.Len(), plainEntries) {
		need = max(need, min(svg.CodeFont.Width(p.entryName(newest.EntryName(entry)))+cardPadding, 250))
	}
	if p.Compact { // one row must do
		need = cardWidth
	}
	return max((width+cardGap)/(min(need, mostNeeded)+cardGap), 1)
}

// drawCards lays cards out in rows. It gives their bottom, and the boxes of the first row by position.
func (p cardPainter) drawCards(c *svg.Canvas, cards []card, area svg.Box, perRow int) (int, map[int]svg.Box) {
	span := func(k card) int { return min(max(len(k.runs), 1), perRow) }
	cells := 0
	for _, k := range cards {
		cells += span(k)
	}
	pitch := (area.W + cardGap) / min(perRow, max(cells, 1))
	if perRow > 1 && cells < perRow {
		pitch = min(pitch, widestCard+cardGap)
	}
	if before := cards[0].before; before.hidden > 0 {
		area.Y = p.drawCardFold(c, before, svg.NewBox(area.X, area.Y, pitch-cardGap, foldHeight)) + 6
	}
	firstRow, y, shown := map[int]svg.Box{}, area.Y, p.namesOn(cards)
	for len(cards) > 0 {
		var boxes []svg.Box
		used, height, inner := 0, 0, c.Layer()
		for _, k := range cards {
			if used+span(k) > perRow {
				break
			}
			b := svg.NewBox(area.X+used*pitch, y, span(k)*pitch-cardGap, 0)
			if used == 0 && y > area.Y && p.finalList(k.list).Source == attach.UnknownBaseLists && !k.slim { // a footer, on its own
				b.W = area.W
			}
			height = max(height, p.drawCardContent(inner, k, b, span(k), shown)-y)
			boxes, used = append(boxes, b), used+span(k)
		}
		bottom := y + height
		for i, b := range boxes {
			b.H = height
			drawCardFrame(c, cards[i], b)
			if y == area.Y {
				firstRow[cards[i].position] = b
			}
			if cards[i].after.hidden > 0 {
				bottom = max(bottom, p.drawCardFold(inner, cards[i].after, svg.NewBox(b.X, b.Bottom()+6, b.W, foldHeight)))
			}
		}
		c.Paste(inner)
		cards, y = cards[len(boxes):], bottom+cardGap
	}
	return max(y-cardGap, area.Y), firstRow
}

// cardNames are the titles and entries in view, which must stay distinct when they are shortened.
type cardNames struct{ titles, entries []string }

func (p cardPainter) namesOn(cards []card) (names cardNames) {
	for _, k := range cards {
		names.titles = append(names.titles, k.title)
		entries, _ := cardBuilder(p).pickEntries(k)
		for _, entry := range entries {
			names.entries = append(names.entries, p.entryName(p.finalList(k.list).EntryName(entry)))
		}
	}
	return names
}

func drawCardFrame(c *svg.Canvas, k card, b svg.Box) {
	c.Rect(b, svg.Style{Fill: svg.Background, Radius: 8})
	c.Path(svg.Style{Fill: k.hue.Fill}, "M%d %dv%dq0 -8 8 -8h%dq8 0 8 8v%dz", b.X, b.Y+k.headerHeight(), 8-k.headerHeight(), b.W-16, k.headerHeight()-8)
	c.Rect(b, svg.Style{Stroke: k.hue.Stroke, Radius: 8})
}

// drawCardContent draws all but the frame, whose height the whole row decides.
func (p cardPainter) drawCardContent(c *svg.Canvas, k card, b svg.Box, span int, shown cardNames) int {
	c.Open("id", k.id)
	defer c.Close()
	line := func(id string, y, textY int, f svg.Font, whole, fitted string, data []string) {
		if data != nil {
			c.OpenButton(id, p.say(text.New("diagram.openRecord", "name", whole, "record", data[1])), svg.NewBox(b.X+3, y, b.W-6, titleHeight), data...)
			defer c.Close()
		}
		c.Text(svg.NewBox(b.X+10, textY, b.W-16, 20), svg.Left, f, fitted)
	}
	f := svg.NameFont.In(k.hue.Stroke)
	if f.Width(k.heading()) > b.W-16 {
		f.Size = smallNameFont.Size
	}
	title := k.slot + f.FitApart(k.title, b.W-16-f.Width(k.slot), shown.titles)
	if k.slim {
		line(k.id+"-bytes", b.Y, b.Y+2, f, k.heading(), title, k.listRecord)
	} else {
		line(k.id+"-holder", b.Y, b.Y+4, f, k.heading(), title, k.holderRecord)
		detail := p.grown(svg.NumberFont, k.detail, b.W-20)
		line(k.id+"-bytes", b.Y+titleHeight, b.Y+titleHeight, detail, k.detail, fitDetail(detail, k.detail, b.W-16), k.listRecord)
	}
	body := svg.NewBox(b.X, b.Y+k.headerHeight()+2, b.W, 0)
	if k.runs == nil {
		return p.drawEntries(c, k, body, shown.entries) + 2
	}
	c.Describe(text.New("diagram.describeMerged", "title", k.heading(), "detail", k.detail, "count", k.end))
	bottom, _ := p.drawCards(c, k.runs, body.Inset(8, 4), span)
	return bottom + 8
}

// fitDetail shortens a card's detail by leaving out the member of a library, before it cuts into any name.
func fitDetail(f svg.Font, detail string, width int) string {
	if library, _, hasMember := strings.Cut(detail, "("); hasMember && f.Width(detail) > width {
		return library
	}
	return detail
}

func (p cardPainter) drawCardFold(c *svg.Canvas, fold cardFold, b svg.Box) int {
	label := text.New("diagram.moreCards", "count", fold.hidden)
	switch {
	case fold.ofRuns && fold.colliding > 0:
		label = text.New("diagram.moreColliding", "count", fold.hidden, "colliding", fold.colliding)
	case fold.ofRuns:
		label = text.New("diagram.moreRuns", "count", fold.hidden)
	case fold.colliding > 0:
		label = text.New("diagram.moreCardsColliding", "count", fold.hidden, "colliding", fold.colliding)
	}
	c.Describe(label)
	lines := svg.NoteFont.Wrap(p.say(label), b.W-12, 2)
	b.H += (len(lines) - 1) * svg.NoteFont.LineHeight()
	c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3", Radius: 8})
	p.openFold(c, fold.key, fold.key, p.say(label), b)
	for i, line := range lines {
		c.Text(svg.NewBox(b.X+6, b.Y+i*svg.NoteFont.LineHeight(), b.W-12, foldHeight), svg.Centre, svg.NoteFont, line)
	}
	c.Close()
	return b.Bottom()
}

// openFold starts a fold's button. A compact picture has no room to unfold.
func (p cardPainter) openFold(c *svg.Canvas, id, key, label string, b svg.Box) {
	if p.Compact {
		c.Open("id", id)
	} else {
		c.OpenButton(id, label, b, "data-unfold", key)
	}
}
