package diagram

import (
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

const (
	cardWidth, widestCard, cardGap = 180, 420, 10
	cardHeaderHeight, foldHeight   = 50, 26
)

// card is a list, or one run of a merged list: the adjacent entries that have the same owner.
type card struct {
	id            string
	title, detail string
	hue           svg.Hue
	// position is the list's slot, or the run's number.
	position int
	// The card shows the entries from start up to end of this list of the collision table.
	list, start, end int
	// holderRecord and listRecord are the data attributes that open the category_t or class_ro_t, and the list.
	holderRecord, listRecord []string
	// runs are the cards inside that of a merged list, and have isRun set.
	runs  []card
	isRun bool
	// Only the first card can have a fold before it.
	before, after cardFold
}

// cardBuilder works out the cards of a track's lists. It draws nothing.
type cardBuilder struct{ *track }

// listCards gives the lists that the array points to after the track's call.
func (b cardBuilder) listCards(perRow int) []card {
	var focused, colliding []int
	for _, at := range b.focus() {
		focused = append(focused, b.slotOf(at.List))
	}
	for list := range b.collisions.entries {
		if slot := b.slotOf(list); slot >= 0 {
			colliding = append(colliding, slot)
		}
	}
	slices.Sort(colliding)
	return b.pickCards(b.id+"-lists", false, b.call.Total(), perRow, focused, colliding, func(position int) card {
		list := position - b.slotOf(0)
		slot := b.finalList(list)
		k := card{
			id: b.id + "-list-" + strconv.Itoa(b.listAt(position)), hue: b.slotHue(slot), position: position, list: list, end: slot.Len(),
			title: "[" + strconv.Itoa(position) + "] " + b.slotName(slot), detail: b.slotDetail(slot),
		}
		switch slot.Source {
		case attach.FromCategory:
			k.holderRecord = b.record("category_t", slot.Image, slot.Category.Address)
		case attach.FromClass:
			k.holderRecord = b.record("class_ro_t", slot.Image, b.class.Def.RO[b.side])
		case attach.UnknownBaseLists:
			k.title = "[" + strconv.Itoa(position) + "…] " + b.slotName(slot)
			return k
		default:
			return k
		}
		source := slot.Image.Name()
		if slot.MethodList != nil {
			k.listRecord = b.record("method_list_t", slot.Image, slot.Address)
			k.runs = b.runCards(k, perRow)
			if owners := b.owners[slot.MethodList]; k.runs == nil && len(owners) > 0 && owners[0].Object != "" {
				source = owners[0].Object
			}
		}
		if slot.Location() == 0 {
			k.detail = text.Printable(source)
		} else {
			k.detail += " · " + text.Printable(source)
		}
		if k.runs != nil || b.collisions.hasDuplicate[list] {
			k.title = b.say(text.New("diagram.mergedList", "list", k.title))
		}
		return k
	})
}

// runCards cuts a merged list's card into one for each owner.
func (b cardBuilder) runCards(whole card, perRow int) []card {
	runs := b.owners.Parts(b.finalList(whole.list).List)
	if runs == nil {
		return nil
	}
	runOf := func(entry int) int {
		at, _ := slices.BinarySearchFunc(runs, entry, func(run attach.Part, entry int) int { return run.End - 1 - entry })
		return at
	}
	var focused, colliding []int
	for _, at := range b.focus() {
		if at.List == whole.list {
			focused = append(focused, runOf(at.Index))
		}
	}
	for _, entry := range b.collisions.entries[whole.list] {
		colliding = append(colliding, runOf(entry))
	}
	return b.pickCards(whole.id+"-runs", true, len(runs), perRow, focused, slices.Compact(colliding), func(position int) card {
		run := runs[position]
		k := card{
			id: whole.id + "-run-" + strconv.Itoa(position), position: position, list: whole.list, start: run.Start, end: run.End,
			title: categoryName(run.Owner.Category), hue: b.categoryHue(run.Owner.Category),
			detail: b.say(text.New("diagram.entry", "first", run.Start)), isRun: true,
		}
		if run.End > run.Start+1 {
			k.detail = b.say(text.New("diagram.entryRange", "first", run.Start, "last", run.End-1))
		}
		if run.Owner.Object != "" {
			k.detail += " · " + text.Printable(run.Owner.Object)
		}
		if !run.Owner.Known {
			k.title, k.hue = b.say(text.New("diagram.ownerUnknown")), svg.UnknownHue
		} else if run.Owner.Category == "" {
			k.title, k.hue = text.Printable(b.class.Name), svg.ClassHue
		}
		return k
	})
}
