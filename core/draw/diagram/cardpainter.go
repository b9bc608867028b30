package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// cardPainter draws the cards of a track's lists.
type cardPainter struct{ *track }

// cardsPerRow leaves room for a colliding name beside its verdict, and for the newest list's names.
func (p cardPainter) cardsPerRow(width int) int {
	const padding, verdictWidth, mostNeeded = 32, 66, 330
	need := cardWidth
	for _, name := range first(p.collisions.Colliding, collidingEntries) {
		need = max(need, svg.CodeFont.Width(p.entryName(name))+verdictWidth+padding)
	}
	newest := p.Lists[len(p.Lists)-1]
	for entry := range min(newest.Len(), plainEntries) {
		need = max(need, min(svg.CodeFont.Width(p.entryName(newest.EntryName(entry)))+padding, 250))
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
		p.drawCardFold(c, before, svg.NewBox(area.X, area.Y, pitch-cardGap, foldHeight))
		area.Y += foldHeight + 6
	}
	firstRow, y := map[int]svg.Box{}, area.Y
	for len(cards) > 0 {
		var boxes []svg.Box
		used, height, inner := 0, 0, c.Layer()
		for _, k := range cards {
			if used+span(k) > perRow {
				break
			}
			b := svg.NewBox(area.X+used*pitch, y, span(k)*pitch-cardGap, 0)
			if used == 0 && y > area.Y && p.finalList(k.list).Source == attach.UnknownBaseLists { // a footer, on its own
				b.W = area.W
			}
			height = max(height, p.drawCardContent(inner, k, b, span(k))-y)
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
				p.drawCardFold(inner, cards[i].after, svg.NewBox(b.X, b.Bottom()+6, b.W, foldHeight))
				bottom = b.Bottom() + 6 + foldHeight
			}
		}
		c.Paste(inner)
		cards, y = cards[len(boxes):], bottom+cardGap
	}
	return max(y-cardGap, area.Y), firstRow
}

func drawCardFrame(c *svg.Canvas, k card, b svg.Box) {
	c.Rect(b, svg.Style{Fill: svg.Background, Radius: 8})
	c.Path(svg.Style{Fill: k.hue.Fill}, "M%d %dv%dq0 -8 8 -8h%dq8 0 8 8v%dz", b.X, b.Y+cardHeaderHeight, 8-cardHeaderHeight, b.W-16, cardHeaderHeight-8)
	c.Rect(b, svg.Style{Stroke: k.hue.Stroke, Radius: 8})
}

// drawCardContent draws all but the frame, whose height the whole row decides.
func (p cardPainter) drawCardContent(c *svg.Canvas, k card, b svg.Box, span int) int {
	c.Open("id", k.id)
	defer c.Close()
	line := func(id string, y int, f svg.Font, s string, data []string) {
		if data != nil {
			c.OpenButton(id, p.say(text.New("diagram.openRecord", "name", s, "record", data[1])), svg.NewBox(b.X+3, y-2, b.W-6, 24), data...)
			defer c.Close()
		}
		c.Text(svg.NewBox(b.X+10, y, b.W-20, 20), svg.Left, f, s)
	}
	line(k.id+"-holder", b.Y+4, svg.NameFont.In(k.hue.Stroke), k.title, k.holderRecord)
	line(k.id+"-bytes", b.Y+28, p.grown(svg.NumberFont, k.detail, b.W-20), k.detail, k.listRecord)
	body := svg.NewBox(b.X, b.Y+cardHeaderHeight+4, b.W, 0)
	if k.runs == nil {
		return p.drawEntries(c, k, body) + 4
	}
	c.Describe(text.New("diagram.describeMerged", "title", k.title, "detail", k.detail, "count", k.end))
	bottom, _ := p.drawCards(c, k.runs, body.Inset(8, 4), span)
	return bottom + 8
}

func (p cardPainter) drawCardFold(c *svg.Canvas, fold cardFold, b svg.Box) {
	label := text.New("diagram.moreCards", "count", fold.hidden)
	if fold.ofRuns {
		label = text.New("diagram.moreRuns", "count", fold.hidden)
	}
	if fold.colliding > 0 {
		label = text.New("diagram.moreColliding", "count", fold.hidden, "colliding", fold.colliding)
	}
	c.Describe(label)
	c.Rect(b, svg.Style{Stroke: svg.Border, Dash: "2 3", Radius: 8})
	p.openFold(c, fold.key, fold.key, p.say(label), b)
	c.Text(b.Inset(6, 0), svg.Centre, svg.NoteFont, p.say(label))
	c.Close()
}

// openFold starts a fold's button. A compact picture has no room to unfold.
func (p cardPainter) openFold(c *svg.Canvas, id, key, label string, b svg.Box) {
	if p.Compact {
		c.Open("id", id)
	} else {
		c.OpenButton(id, label, b, "data-unfold", key)
	}
}

const entryHeight = 24

// style gives the word for a verdict, its font, and the font of the name.
func (p cardPainter) style(v verdict) (word string, label, name svg.Font) {
	label, name = svg.VerdictFont, svg.CodeFont
	switch v {
	case runs:
		word, name = p.say(text.New("diagram.runs")), svg.NameFont
		if p.array == attach.Properties {
			word = p.say(text.New("diagram.found"))
		}
	case leads:
		word, label = p.say(text.New("diagram.leads")), svg.NoteFont.In(svg.Caution)
	case shadowed:
		word, label = p.say(text.New("diagram.shadowed")), svg.NoteFont.In(svg.Bad)
		name.Colour, name.Struck = svg.Muted, true
	case unopposed:
	}
	return word, label, name
}

// drawEntries draws the body of a card, and gives its bottom.
func (p cardPainter) drawEntries(c *svg.Canvas, k card, b svg.Box) int {
	if k.end == k.start {
		why := text.New("diagram.emptyList")
		if origin := p.finalList(k.list).Source; origin == attach.UnknownBaseLists || origin == attach.FromSwift {
			why = text.New("diagram.unknownEntries")
		}
		c.Describe(text.New("diagram.describeRow", "title", k.title, "about", k.detail, "contents", why))
		return c.Paragraph(b.Inset(10, 4), svg.NoteFont, p.say(why)) + 4
	}
	entries, fold := cardBuilder(p).pickEntries(k)
	var contents []string
	for _, entry := range entries {
		height, words := p.drawEntry(c, k, entry, b)
		b.Y, contents = b.Y+height, append(contents, words)
	}
	label := ""
	if hidden := k.end - k.start - len(entries); hidden > 0 {
		label = p.say(text.New("diagram.moreEntries", "count", hidden))
		colliding := slices.Clone(within(p.collisions.entries[k.list], k.start, k.end))
		colliding = slices.DeleteFunc(colliding, func(entry int) bool { return len(within(entries, entry, entry+1)) > 0 })
		if len(colliding) > 0 {
			label = p.say(text.New("diagram.moreColliding", "count", hidden, "colliding", len(colliding)))
		}
		contents = append(contents, label)
	} else if fold != "" && c.Interactive && slices.Contains(p.Unfold, fold) {
		label = p.say(text.New("diagram.fewer"))
	}
	if label != "" {
		p.openFold(c, k.id+"-fold", fold, label, svg.NewBox(b.X+3, b.Y, b.W-6, entryHeight))
		c.Text(svg.NewBox(b.X+10, b.Y, b.W-20, entryHeight), svg.Left, svg.NoteFont, label)
		c.Close()
		b.Y += entryHeight
	}
	c.Describe(text.New("diagram.describeRow", "title", k.title, "about", k.detail, "contents", contents))
	return b.Y
}

// drawEntry draws one row of a card, and gives its height and its words.
func (p cardPainter) drawEntry(c *svg.Canvas, k card, entry int, b svg.Box) (int, string) {
	slot := p.finalList(k.list)
	raw := slot.EntryName(entry)
	v := p.verdictOf(raw, attach.Place{List: k.list, Index: entry})
	word, label, f := p.style(v)
	name, inside := p.entryName(raw), b.Inset(10, 0)
	marked, colliding := raw == p.Selector && raw != "", p.collisions.Collides(raw)

	limit := 1
	if marked && !p.Compact {
		limit = 10
	} else if colliding && !p.Compact {
		limit = 3
	}
	// In a merged list with no owners, only the index and the IMP tell duplicates apart.
	detail := ""
	if colliding && slot.MethodList != nil && p.collisions.hasDuplicate[k.list] && !k.isRun {
		detail = "#" + strconv.Itoa(entry) + " " + text.Address(slot.Methods[entry].IMP)
	}
	room := inside.W
	if word != "" {
		room -= label.Width(word) + 6
	}
	lines, ownLine := f.Wrap(name, inside.W, limit), detail != ""
	if limit == 1 && !ownLine {
		lines = f.Wrap(name, room, 1)
	} else if word != "" && len(lines) > 0 && f.Width(lines[len(lines)-1]) > room {
		ownLine = true
	}
	b.H = entryHeight + max(len(lines)-1, 0)*f.LineHeight()
	if ownLine {
		b.H += f.LineHeight()
	}

	words := name
	attributes := []string{"id", k.id + "-entry-" + strconv.Itoa(entry)}
	if v != unopposed {
		words = p.say(text.New("diagram.describeEntry", "name", name, "verdict", word))
		attributes = append(attributes, "data-verdict", string(v))
	}
	if marked {
		attributes = append(attributes, "data-marked", "true")
	}
	c.Open(attributes...)
	if marked {
		c.Rect(b.Inset(3, 1), svg.Style{Fill: svg.Highlight, Stroke: svg.Caution, Radius: 4})
	}
	if p.array == attach.Methods {
		c.OpenButton(attributes[1]+"-button", words, b.Inset(3, 0), "data-selector", text.Printable(raw))
	} else {
		c.Open()
	}
	c.Lines(svg.NewBox(inside.X, b.Y+3, inside.W, 0), f, lines)
	last := svg.NewBox(inside.X, b.Bottom()-3-f.LineHeight(), inside.W, f.LineHeight())
	c.Text(last, svg.Right, label, word)
	last.W = room
	c.Text(last, svg.Left, svg.NumberFont, detail)
	c.Close()
	c.Close()
	return b.H, words
}
