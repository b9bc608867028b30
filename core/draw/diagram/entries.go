package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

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
		from, _ := slices.BinarySearch(p.collisions.entries[k.list], k.start)
		to, _ := slices.BinarySearch(p.collisions.entries[k.list], k.end)
		colliding := slices.DeleteFunc(slices.Clone(p.collisions.entries[k.list][from:to]), func(entry int) bool {
			_, shown := slices.BinarySearch(entries, entry)
			return shown
		})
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
