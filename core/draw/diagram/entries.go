package diagram

import (
	"maps"
	"slices"
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

const (
	entryHeight = 24
	// A card shows so many entries, or its colliding ones up to their limit.
	plainEntries, collidingEntries = 3, 12
	// entriesUnfolded is how many more each click shows.
	entriesUnfolded = 200
)

// verdict is what becomes of a definition.
type verdict string

const (
	unopposed verdict = ""
	runs      verdict = "runs"
	// leads is first after this call, and shadowed by a later one.
	leads    verdict = "leads"
	shadowed verdict = "shadowed"
)

func (d *drawing) verdict(t *track, name string, at place) verdict {
	winner, known := t.winners[name]
	losers := t.losers[name]
	switch {
	case d.HideVerdicts || !known || losers == nil && (name != d.Selector || name == ""):
		return unopposed
	case winner == at:
		return runs
	case winner.list >= t.call.Total():
		if losers[slices.IndexFunc(losers, func(p place) bool { return p.list < t.call.Total() })] == at {
			return leads
		}
	}
	return shadowed
}

// style gives the word for a verdict, its font, and the font of the name.
func (d *drawing) style(v verdict) (word string, label, name font) {
	label, name = verdictFont, codeFont
	switch v {
	case runs:
		word, name = d.say(text.New("diagram.runs")), nameFont
		if d.array == attach.Properties {
			word = d.say(text.New("diagram.found"))
		}
	case leads:
		word, label = d.say(text.New("diagram.leads")), noteFont.in(caution)
	case shadowed:
		word, label = d.say(text.New("diagram.shadowed")), noteFont.in(bad)
		name.ink, name.struck = muted, true
	case unopposed:
	}
	return word, label, name
}

// pickEntries gives the entries of a card to show, and the key of its fold.
func (d *drawing) pickEntries(t *track, k card) (entries []int, fold string) {
	shown := map[int]bool{}
	add := func(limit, entry int) {
		if entry >= k.start && entry < k.end && len(shown) < limit {
			shown[entry] = true
		}
	}
	most, limit := collidingEntries, plainEntries
	if d.Compact {
		if most, limit = 3, 2; k.run { // a run has its list's head above it
			most, limit = 2, 1
		}
	}
	for _, at := range t.places(d.Selector) {
		if at.list == k.list {
			add(most, at.entry)
		}
	}
	// A name's definitions stay in view together: by the order of names, not of each list.
	for _, name := range first(t.colliding, most) {
		for _, at := range t.places(name) {
			if at.list == k.list {
				add(most, at.entry)
			}
		}
	}
	for _, entry := range t.entries[k.list] {
		add(most, entry)
	}
	for page := 1; ; page++ {
		if k.end-k.start <= limit+1 && page == 1 {
			limit++
		}
		if k.end-k.start <= limit {
			break // fold is the key that was opened last, so it closes again
		}
		if fold = k.id + "-entries-" + strconv.Itoa(page); d.Compact || !d.unfolded(fold) {
			break
		}
		limit += entriesUnfolded
	}
	for entry := k.start; entry < k.end && len(shown) < limit; entry++ {
		shown[entry] = true
	}
	return slices.Sorted(maps.Keys(shown)), fold
}

// drawEntries draws the body of a card, and gives its bottom.
func (d *drawing) drawEntries(c *canvas, t *track, k card, b box) int {
	if k.end == k.start {
		why := text.New("diagram.emptyList")
		if origin := t.Lists[k.list].Source; origin == attach.UnknownBaseLists || origin == attach.FromSwift {
			why = text.New("diagram.unknownEntries")
		}
		d.describe(text.New("diagram.describeRow", "title", k.title, "about", k.detail, "contents", why))
		return c.paragraph(b.inset(10, 4), noteFont, d.say(why)) + 4
	}
	entries, fold := d.pickEntries(t, k)
	var contents []string
	for _, entry := range entries {
		height, words := d.drawEntry(c, t, k, entry, b)
		b.y, contents = b.y+height, append(contents, words)
	}
	label := ""
	if hidden := k.end - k.start - len(entries); hidden > 0 {
		label = d.say(text.New("diagram.moreEntries", "count", hidden))
		from, _ := slices.BinarySearch(t.entries[k.list], k.start)
		to, _ := slices.BinarySearch(t.entries[k.list], k.end)
		colliding := slices.DeleteFunc(slices.Clone(t.entries[k.list][from:to]), func(entry int) bool {
			_, shown := slices.BinarySearch(entries, entry)
			return shown
		})
		if len(colliding) > 0 {
			label = d.say(text.New("diagram.moreColliding", "count", hidden, "colliding", len(colliding)))
		}
		contents = append(contents, label)
	} else if fold != "" && c.interactive && slices.Contains(d.Unfold, fold) {
		label = d.say(text.New("diagram.fewer"))
	}
	if label != "" {
		d.openFold(c, k.id+"-fold", fold, label, box{b.x + 3, b.y, b.w - 6, entryHeight})
		c.text(box{b.x + 10, b.y, b.w - 20, entryHeight}, left, noteFont, label)
		c.close()
		b.y += entryHeight
	}
	d.describe(text.New("diagram.describeRow", "title", k.title, "about", k.detail, "contents", contents))
	return b.y
}

// drawEntry draws one row of a card, and gives its height and its words.
func (d *drawing) drawEntry(c *canvas, t *track, k card, entry int, b box) (int, string) {
	slot := t.Lists[k.list]
	raw := slot.EntryName(entry)
	v := d.verdict(t, raw, place{k.list, entry})
	word, label, f := d.style(v)
	name, inside := d.entryName(raw), b.inset(10, 0)
	marked, colliding := raw == d.Selector && raw != "", t.losers[raw] != nil

	limit := 1
	if marked && !d.Compact {
		limit = 10
	} else if colliding && !d.Compact {
		limit = 3
	}
	// In a merged list with no owners, only the index and the IMP tell duplicates apart.
	detail := ""
	if colliding && slot.MethodList != nil && t.repeats[k.list] && !k.run {
		detail = "#" + strconv.Itoa(entry) + " " + text.Address(slot.Methods[entry].IMP)
	}
	room := inside.w
	if word != "" {
		room -= label.width(word) + 6
	}
	lines, ownLine := f.wrap(name, inside.w, limit), detail != ""
	if limit == 1 && !ownLine {
		lines = f.wrap(name, room, 1)
	} else if word != "" && len(lines) > 0 && f.width(lines[len(lines)-1]) > room {
		ownLine = true
	}
	b.h = entryHeight + max(len(lines)-1, 0)*f.leading()
	if ownLine {
		b.h += f.leading()
	}

	words := name
	attributes := []string{"id", k.id + "-entry-" + strconv.Itoa(entry)}
	if v != unopposed {
		words = d.say(text.New("diagram.describeEntry", "name", name, "verdict", word))
		attributes = append(attributes, "data-verdict", string(v))
	}
	if marked {
		attributes = append(attributes, "data-marked", "true")
	}
	c.open(attributes...)
	if marked {
		c.rect(b.inset(3, 1), look{fill: highlight, line: caution, radius: 4})
	}
	if d.array == attach.Methods {
		c.button(attributes[1]+"-button", words, b.inset(3, 0), "data-selector", text.Printable(raw))
	} else {
		c.open()
	}
	c.lines(box{inside.x, b.y + 3, inside.w, 0}, f, lines)
	last := box{inside.x, b.bottom() - 3 - f.leading(), inside.w, f.leading()}
	c.text(last, right, label, word)
	last.w = room
	c.text(last, left, numberFont, detail)
	c.close()
	c.close()
	return b.h, words
}
