package diagram

import (
	"maps"
	"slices"
	"strconv"

	"catscan/core/attach"
	"catscan/core/text"
)

const (
	cardWidth, widestCard, cardGap = 196, 420, 10
	cardHead, foldHeight           = 46, 26

	// So many cards are shown, plus those with a collision or the marked selector, up to their limits.
	plainCards, collidingCards, markedCards = 4, 8, 16
	// cardsUnfolded is how many more a click on a fold shows.
	cardsUnfolded = 24
)

// card is a list, or one run of a merged list.
type card struct {
	id            string
	title, detail string
	hue           hue
	// position is the slot, or the run's number, and start and end the entries of Lists[list].
	position, list, start, end int
	// holder and bytes open the category_t or class_ro_t, and the list.
	holder, bytes []string
	// runs are the cards inside that of a merged list, and have run set.
	runs []card
	run  bool
	// hidden cards follow this one. unfold is the key that shows them.
	hidden, hiddenColliding int
	unfold                  string
}

// pickCards makes cards for the positions worth seeing, out of total.
func (d *drawing) pickCards(id string, total, perRow int, marked, colliding []int, build func(position int) card) []card {
	shown := map[int]bool{}
	add := func(limit int, positions ...int) {
		for _, position := range positions {
			if position >= 0 && position < total && len(shown) < limit {
				shown[position] = true
			}
		}
	}
	key := func(position int) string { return id + "-from-" + strconv.Itoa(position) }
	if d.Compact {
		add(max(perRow, 3), slices.Concat([]int{0}, marked, colliding, []int{total - 1, 1, 2})...)
	} else {
		add(2, 0, total-1)
		add(markedCards, marked...)
		add(len(shown)+collidingCards, colliding...)
		// Fill the last row, and never hide just one.
		limit := (max(len(shown), plainCards) + perRow - 1) / perRow * perRow
		for position, opened := 0, 0; position < total; position++ {
			if !shown[position] && opened <= 0 && d.unfolded(key(position)) {
				opened = cardsUnfolded
			}
			if opened--; opened >= 0 || len(shown) < limit || total <= limit+1 {
				shown[position] = true
			} else if len(d.Unfold) == 0 {
				break
			}
		}
	}
	positions := append(slices.Sorted(maps.Keys(shown)), total)
	cards := make([]card, len(shown))
	for i := range cards {
		cards[i] = build(positions[i])
		from, _ := slices.BinarySearch(colliding, positions[i]+1)
		to, _ := slices.BinarySearch(colliding, positions[i+1])
		cards[i].hidden, cards[i].hiddenColliding, cards[i].unfold = positions[i+1]-positions[i]-1, to-from, key(positions[i]+1)
	}
	return cards
}

func (d *drawing) unfolded(key string) bool {
	return slices.Contains(d.Unfold, key) || slices.Contains(d.Unfold, UnfoldAll)
}

// listCards gives the lists that the array points to after the track's call.
func (d *drawing) listCards(t *track, perRow int) []card {
	var marked, colliding []int
	for _, at := range t.places(d.Selector) {
		marked = append(marked, t.slotOf(at.list))
	}
	for list := range t.entries {
		if slot := t.slotOf(list); slot >= 0 {
			colliding = append(colliding, slot)
		}
	}
	slices.Sort(colliding)
	return d.pickCards(t.id+"-lists", t.call.Total(), perRow, marked, colliding, func(position int) card {
		list := t.listAt(position)
		slot := t.Lists[list]
		k := card{
			id: t.id + "-list-" + strconv.Itoa(list), hue: d.hue(slot), position: position, list: list, end: slot.Len(),
			title: "[" + strconv.Itoa(position) + "] " + d.slotName(slot), detail: d.slotDetail(slot),
		}
		switch slot.Origin {
		case attach.FromCategory:
			k.holder = d.record("category_t", slot.Image, slot.Category.Address)
		case attach.FromClass:
			k.holder = d.record("class_ro_t", slot.Image, d.class.Def.RO[d.side])
		case attach.Tail:
			k.title = "[" + strconv.Itoa(position) + "…] " + d.slotName(slot)
			return k
		default:
			return k
		}
		source := slot.Image.Name()
		if slot.MethodList != nil {
			k.bytes = d.record("method_list_t", slot.Image, slot.Address)
			k.runs = d.runCards(t, k, perRow)
			if owners := d.owners[slot.MethodList]; k.runs == nil && len(owners) > 0 && owners[0].Object != "" {
				source = owners[0].Object
			}
		}
		if source = text.Printable(source); slot.Location() == 0 {
			k.detail = source
		} else {
			k.detail += " " + source
		}
		if k.runs != nil || t.repeats[list] {
			k.title = d.say(text.New("diagram.mergedList", "list", k.title))
		}
		return k
	})
}

// runCards cuts a merged list's card into one for each owner.
func (d *drawing) runCards(t *track, whole card, perRow int) []card {
	runs := d.owners.Runs(t.Lists[whole.list].List)
	if runs == nil {
		return nil
	}
	runOf := func(entry int) int {
		at, _ := slices.BinarySearchFunc(runs, entry, func(run attach.Run, entry int) int { return run.End - 1 - entry })
		return at
	}
	var marked, colliding []int
	for _, at := range t.places(d.Selector) {
		if at.list == whole.list {
			marked = append(marked, runOf(at.entry))
		}
	}
	for _, entry := range t.entries[whole.list] {
		colliding = append(colliding, runOf(entry))
	}
	return d.pickCards(whole.id+"-runs", len(runs), perRow, marked, slices.Compact(colliding), func(position int) card {
		run := runs[position]
		k := card{
			id: whole.id + "-run-" + strconv.Itoa(position), position: position, list: whole.list, start: run.Start, end: run.End,
			title: categoryName(run.Owner.Category), hue: d.categoryHue(run.Owner.Category),
			detail: "#" + strconv.Itoa(run.Start), run: true,
		}
		if run.End > run.Start+1 {
			k.detail += "-" + strconv.Itoa(run.End-1)
		}
		if run.Owner.Object != "" {
			k.detail += " " + text.Printable(run.Owner.Object)
		}
		if !run.Owner.Known {
			k.title, k.hue = d.say(text.New("diagram.ownerUnknown")), unknownHue
		} else if run.Owner.Category == "" {
			k.title, k.hue = text.Printable(d.class.Name), classHue
		}
		return k
	})
}

func cardsPerRow(width int) int { return max((width+cardGap)/(cardWidth+cardGap), 1) }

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
	firstRow, y := map[int]box{}, area.y
	for len(cards) > 0 {
		var boxes []box
		used, height, inner := 0, 0, c.layer()
		for _, k := range cards {
			if used+span(k) > perRow {
				break
			}
			b := box{area.x + used*pitch, y, span(k)*pitch - cardGap, 0}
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
			if cards[i].hidden > 0 {
				d.drawCardFold(inner, cards[i], box{b.x, b.bottom() + 6, b.w, foldHeight})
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
			c.button(id, d.say(text.New("diagram.openRecord", "name", s, "record", data[1])), box{b.x + 3, y - 1, b.w - 6, 22}, data...)
			defer c.close()
		}
		c.text(box{b.x + 10, y, b.w - 20, 20}, left, f, s)
	}
	line(k.id+"-holder", b.y+4, nameFont.in(k.hue.line), k.title, k.holder)
	line(k.id+"-bytes", b.y+23, numberFont, k.detail, k.bytes)
	body := box{b.x, b.y + cardHead + 4, b.w, 0}
	if k.runs == nil {
		return d.drawEntries(c, t, k, body) + 4
	}
	d.describe(text.New("diagram.describeMerged", "title", k.title, "detail", k.detail, "count", k.end))
	bottom, _ := d.drawCards(c, t, k.runs, body.inset(8, 4), span)
	return bottom + 8
}

func (d *drawing) drawCardFold(c *canvas, k card, b box) {
	label := text.New("diagram.moreCards", "count", k.hidden)
	if k.run {
		label = text.New("diagram.moreRuns", "count", k.hidden)
	}
	if k.hiddenColliding > 0 {
		label = text.New("diagram.moreColliding", "count", k.hidden, "colliding", k.hiddenColliding)
	}
	d.describe(label)
	c.rect(b, look{line: edge, dash: "2 3", radius: 8})
	c.button(k.unfold, d.say(label), b, "data-unfold", k.unfold)
	c.text(b.inset(6, 0), centre, noteFont, d.say(label))
	c.close()
}
