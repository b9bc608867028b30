package diagram

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

// This file draws the entries of a card.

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
	case logged:
		word, name = p.say(text.New("diagram.logged")), svg.NameFont
	case predicted:
		word, label = p.say(text.New("diagram.predicted")), svg.NoteFont.In(svg.Caution)
	case leads:
		word, label = p.say(text.New("diagram.leads")), svg.NoteFont.In(svg.Caution)
	case leadsReplay:
		word, label = p.say(text.New("diagram.leadsReplay")), svg.NoteFont.In(svg.Bad)
	case shadowed:
		word, label = p.say(text.New("diagram.shadowed")), svg.NoteFont.In(svg.Bad)
		name.Colour, name.Struck = svg.Muted, true
	case unopposed:
	}
	return word, label, name
}

// drawEntries draws the body of a card, and gives its bottom.
func (p cardPainter) drawEntries(c *svg.Canvas, k card, b svg.Box, others []string) int {
	if k.end == k.start {
		why := text.New("diagram.emptyList")
		if origin := p.finalList(k.list).Source; origin == attach.UnknownBaseLists || origin == attach.FromSwift {
			why = p.whyNoEntries()
		}
		if p.finalList(k.list).Source == attach.UnknownBaseLists && p.systemDefinesFocus() && !p.Compact {
			height, words := p.drawEntry(c, k.id+"-entry-declared", entryRow{raw: p.focus, verdict: shadowed, lines: 3}, b, others)
			c.Describe(text.New("diagram.describeRow", "title", k.heading(), "about", k.detail, "contents", words))
			return c.Paragraph(svg.NewBox(b.X+10, b.Y+height+3, b.W-20, 0), svg.NoteFont, p.say(text.New("diagram.declared"))) + 4
		}
		c.Describe(text.New("diagram.describeRow", "title", k.heading(), "about", k.detail, "contents", why))
		return c.Paragraph(b.Inset(10, 4), svg.NoteFont, p.say(why)) + 4
	}
	entries, fold := cardBuilder(p).pickEntries(k)
	var contents []string
	for _, entry := range entries {
		height, words := p.drawEntry(c, k.id+"-entry-"+strconv.Itoa(entry), p.rowOf(k, entry), b, others)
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
	if label != "" && !k.oneLine {
		p.openFold(c, k.id+"-fold", fold, label, svg.NewBox(b.X+3, b.Y, b.W-6, entryHeight))
		c.Text(svg.NewBox(b.X+10, b.Y, b.W-20, entryHeight), svg.Left, svg.NoteFont, label)
		c.Close()
		b.Y += entryHeight
	}
	c.Describe(text.New("diagram.describeRow", "title", k.heading(), "about", k.detail, "contents", contents))
	return b.Y
}

// whyNoEntries is said of lists that cannot be read. It names the superclass whose method the one in focus overrides.
func (p cardPainter) whyNoEntries() text.Message {
	if p.focus != "" && p.array == attach.Methods && !p.Compact {
		if declarer := attach.Declarer(p.class.Super, p.side, p.focus); declarer != nil {
			return text.New("diagram.inherited", "class", declarer.Name)
		}
	}
	return text.New("diagram.unknownEntries")
}

// entryRow is what a card says of one entry.
type entryRow struct {
	// raw is the name as the binary has it.
	raw string
	// place is the entry's index and IMP, where nothing else tells it from its rivals.
	place   string
	facts   []string
	verdict verdict
	// lines is the most that the name may take.
	lines int
}

func (p cardPainter) rowOf(k card, entry int) entryRow {
	slot := p.finalList(k.list)
	definition := attach.Entry{List: slot.List, Index: entry}
	row := entryRow{raw: slot.EntryName(entry), lines: 1}
	row.verdict = p.verdictOf(row.raw, attach.Place{List: k.list, Index: entry})
	colliding := p.collisions.Collides(row.raw)
	switch {
	case p.Compact || k.oneLine:
	case row.raw == p.Selector:
		row.lines = 12
	case colliding:
		row.lines = 3
	}
	// In a merged list with no owners, only the index and the IMP tell duplicates apart.
	if colliding && slot.MethodList != nil && !k.isRun && !k.oneLine && (p.collisions.hasDuplicate[k.list] || p.unnamedPart(slot.List) > 0) {
		row.place = "#" + strconv.Itoa(p.onDisk(definition).Index) + " " + text.Address(definition.Method().IMP)
	}
	if row.raw == p.focus && p.array == attach.Methods && !p.Compact && !k.oneLine && p.hueOf == nil {
		row.facts = p.factsOf(definition)
	}
	return row
}

// layOutDetails gives what goes in the spare room of the first line, and the lines under the name.
func (row entryRow) layOutDetails(spare, width int) (inSpare string, under []string) {
	if row.place != "" {
		under = append(under, row.place)
	}
	if joined := strings.Join(row.facts, " · "); joined != "" && svg.TinyFont.Width(joined) <= width {
		under = append(under, joined)
	} else {
		under = append(under, row.facts...)
	}
	fits := slices.IndexFunc(under, func(detail string) bool { return svg.TinyFont.Width(detail) <= spare })
	if fits < 0 || len(under) == 1 && row.place == "" {
		return "", under
	}
	inSpare = under[fits]
	return inSpare, slices.Delete(under, fits, fits+1)
}

// openEntry starts the group of an entry, with the attributes by which a page finds it.
func openEntry(c *svg.Canvas, id string, v verdict, marked bool) {
	attributes := []string{"id", id}
	if v != unopposed {
		attributes = append(attributes, "data-verdict", string(v))
	}
	if marked {
		attributes = append(attributes, "data-marked", "true")
	}
	c.Open(attributes...)
}

// drawEntry draws one row of a card, and gives its height and its words. The verdict is always on the first line:
// beside the name if that fits, or else above it.
func (p cardPainter) drawEntry(c *svg.Canvas, id string, row entryRow, b svg.Box, others []string) (int, string) {
	raw, v := row.raw, row.verdict
	word, label, f := p.style(v)
	name, inside, marked := p.entryName(raw), b.Inset(10, 0), raw == p.Selector && raw != ""
	room := inside.W
	if word != "" {
		room -= label.Width(word) + 6
	}
	fitsOnlySmall := f.Width(name) > room && smallNameFont.Width(name) <= room
	if row.lines > 1 && (fitsOnlySmall || len(f.Wrap(name, inside.W, 3)) > 2) {
		f.Size = smallNameFont.Size
	}
	lines := f.WrapApart(name, inside.W, row.lines, others)
	switch {
	case row.lines == 1:
		lines = []string{f.FitApart(name, room, others)}
	case len(lines) > 0 && f.Width(lines[0]) > room:
		lines = slices.Insert(lines, 0, "")
	}
	firstLine := svg.NewBox(inside.X, b.Y+3, inside.W, entryHeight-6)
	spare := svg.NewBox(inside.X, firstLine.Y, room, firstLine.H)
	if len(lines) > 0 && lines[0] != "" {
		used := f.Width(lines[0]) + 8
		spare.X, spare.W = spare.X+used, room-used
	}
	inSpare, details := row.layOutDetails(spare.W, inside.W)
	b.H = entryHeight + max(len(lines)-1, 0)*f.LineHeight()
	under := svg.NewBox(inside.X, b.Bottom()-4, inside.W, 0)
	b.H += len(details) * svg.TinyFont.LineHeight()

	words := name
	if v != unopposed {
		words = p.say(text.New("diagram.describeEntry", "name", name, "verdict", word))
	}
	openEntry(c, id, v, marked)
	if marked {
		c.Rect(b.Inset(3, 1), svg.Style{Fill: svg.Highlight, Stroke: svg.Caution, Radius: 4})
	}
	if p.array == attach.Methods {
		c.OpenButton(id+"-button", words, b.Inset(3, 0), "data-selector", text.Printable(raw))
	} else {
		c.Open()
	}
	c.Lines(svg.NewBox(inside.X, b.Y+entryHeight-3-f.LineHeight(), inside.W, 0), f, lines)
	c.Text(firstLine, svg.Right, label, word)
	c.Text(spare, svg.Left, svg.TinyFont, inSpare)
	c.Lines(under, svg.TinyFont, details)
	c.Close()
	c.Close()
	return b.H, words
}
