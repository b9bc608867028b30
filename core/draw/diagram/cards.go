package diagram

import (
	"maps"
	"slices"
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

const (
	cardWidth, widestCard, cardGap = 180, 420, 10
	cardHead, foldHeight           = 50, 26

	// So many cards are shown, plus those with a collision or the marked selector, up to their limits.
	plainCards, collidingCards, focusedCards = 4, 8, 16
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
	// Only the first card can have a gap before it.
	before, after gap
}

// gap is cards that are folded away. key is the value of View.Unfold that shows them.
type gap struct {
	hidden, colliding int
	key               string
	runs              bool
}

// focus gives the marked selector's definitions, then those of the first
// collisions, so that a winner is never shown without what it shadows.
func (d *drawing) focus(t *track) []place {
	places := t.places(d.Selector)
	for _, name := range t.colliding {
		if len(places) >= collidingCards-2 {
			break
		}
		places = append(places, t.places(name)...)
	}
	return places
}

// pickCards makes cards for the positions worth seeing, out of total: those in focus, then any that collide.
func (d *drawing) pickCards(id string, runs bool, total, perRow int, focused, colliding []int, build func(position int) card) []card {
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
		add(max(perRow, 3), slices.Concat([]int{0}, focused, colliding, []int{total - 1, 1, 2})...)
	} else {
		if !runs || len(focused) == 0 { // slot 0 is the newest list, but a list's first run is nothing special
			add(1, 0)
		}
		add(2, total-1)
		add(focusedCards, focused...)
		add(collidingCards, colliding...)
		// Fill the last row, and never hide just one.
		limit := (max(len(shown), plainCards) + perRow - 1) / perRow * perRow
		if !shown[0] && total > limit+1 {
			limit = 0
		}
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
	between := func(start, end int) gap {
		from, _ := slices.BinarySearch(colliding, start)
		to, _ := slices.BinarySearch(colliding, end)
		return gap{hidden: end - start, colliding: to - from, key: key(start), runs: runs}
	}
	cards := make([]card, len(shown))
	for i := range cards {
		cards[i] = build(positions[i])
		cards[i].after = between(positions[i]+1, positions[i+1])
	}
	cards[0].before = between(0, positions[0])
	return cards
}

func (d *drawing) unfolded(key string) bool {
	return slices.Contains(d.Unfold, key) || slices.Contains(d.Unfold, UnfoldAll)
}

// listCards gives the lists that the array points to after the track's call.
func (d *drawing) listCards(t *track, perRow int) []card {
	var focused, colliding []int
	for _, at := range d.focus(t) {
		focused = append(focused, t.slotOf(at.list))
	}
	for list := range t.entries {
		if slot := t.slotOf(list); slot >= 0 {
			colliding = append(colliding, slot)
		}
	}
	slices.Sort(colliding)
	return d.pickCards(t.id+"-lists", false, t.call.Total(), perRow, focused, colliding, func(position int) card {
		list := t.listAt(position)
		slot := t.Lists[list]
		k := card{
			id: t.id + "-list-" + strconv.Itoa(list), hue: d.hue(slot), position: position, list: list, end: slot.Len(),
			title: "[" + strconv.Itoa(position) + "] " + d.slotName(slot), detail: d.slotDetail(slot),
		}
		switch slot.Source {
		case attach.FromCategory:
			k.holder = d.record("category_t", slot.Image, slot.Category.Address)
		case attach.FromClass:
			k.holder = d.record("class_ro_t", slot.Image, d.class.Def.RO[d.side])
		case attach.UnknownBaseLists:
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
			k.detail += " · " + source
		}
		if k.runs != nil || t.repeats[list] {
			k.title = d.say(text.New("diagram.mergedList", "list", k.title))
		}
		return k
	})
}

// runCards cuts a merged list's card into one for each owner.
func (d *drawing) runCards(t *track, whole card, perRow int) []card {
	runs := d.owners.Parts(t.Lists[whole.list].List)
	if runs == nil {
		return nil
	}
	runOf := func(entry int) int {
		at, _ := slices.BinarySearchFunc(runs, entry, func(run attach.Part, entry int) int { return run.End - 1 - entry })
		return at
	}
	var focused, colliding []int
	for _, at := range d.focus(t) {
		if at.list == whole.list {
			focused = append(focused, runOf(at.entry))
		}
	}
	for _, entry := range t.entries[whole.list] {
		colliding = append(colliding, runOf(entry))
	}
	return d.pickCards(whole.id+"-runs", true, len(runs), perRow, focused, slices.Compact(colliding), func(position int) card {
		run := runs[position]
		k := card{
			id: whole.id + "-run-" + strconv.Itoa(position), position: position, list: whole.list, start: run.Start, end: run.End,
			title: categoryName(run.Owner.Category), hue: d.categoryHue(run.Owner.Category),
			detail: d.say(text.New("diagram.entry", "first", run.Start)), run: true,
		}
		if run.End > run.Start+1 {
			k.detail = d.say(text.New("diagram.entryRange", "first", run.Start, "last", run.End-1))
		}
		if run.Owner.Object != "" {
			k.detail += " · " + text.Printable(run.Owner.Object)
		}
		if !run.Owner.Known {
			k.title, k.hue = d.say(text.New("diagram.ownerUnknown")), unknownHue
		} else if run.Owner.Category == "" {
			k.title, k.hue = text.Printable(d.class.Name), classHue
		}
		return k
	})
}
