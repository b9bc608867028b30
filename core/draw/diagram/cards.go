package diagram

import (
	"cmp"
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const (
	cardWidth, widestCard, cardGap = 180, 420, 10
	// Beside an entry's name, a card needs room for these.
	cardPadding, verdictWidth = 32, 66
	// tightCard is the least width of a rival's card. More than roomyCards of them are slim.
	roomyCards = 3
	// Rivals that would take more than roomyRows of cards get a chip each. So do those under a comparison, and those
	// whose cards would cut their selector short.
	roomyRows, chipHeight, chipGap = 2, 18, 3
	tightCard                      = 140
	titleHeight, foldHeight        = 24, 24
)

// card is a list, or one run of a merged list: the adjacent entries that have the same owner.
type card struct {
	id string
	// slot is written before the title of a list, and is never shortened.
	slot, title, detail string
	hue                 svg.Hue
	// position is the list's slot, or the run's number.
	position int
	// The card shows the entries from start up to end of this list of the collision table.
	list, start, end int
	// holderRecord and listRecord are the data attributes that open the category_t or class_ro_t, and the list.
	holderRecord, listRecord []string
	// runs are the cards inside that of a merged list, and have isRun set.
	runs  []card
	isRun bool
	// A slim card has no detail under its title. With oneLine, it has one line for its definition and no fold either.
	slim, oneLine bool
	// A chip is all on one line: its title, and the verdict on its definition.
	chip bool
	// Only the first card can have a fold before it.
	before, after cardFold
}

func (k card) heading() string { return k.slot + k.title }

// headerHeight is that of the title and, unless the card is slim, of the detail.
func (k card) headerHeight() int {
	if k.slim {
		return titleHeight
	}
	return 2 * titleHeight
}

// cardBuilder works out the cards of a track's lists. It draws nothing.
type cardBuilder struct{ *track }

// collidingSlots gives, in order, the slots whose lists have a name that collides.
func (b cardBuilder) collidingSlots() (slots []int) {
	for list := range b.collisions.entries {
		if slot := b.slotOf(list); slot >= 0 {
			slots = append(slots, slot)
		}
	}
	slices.Sort(slots)
	return slots
}

// cardsAtMost is the number of rivals' cards that fit a row.
func cardsAtMost(width int) int { return max((width+cardGap)/(tightCard+cardGap), 1) }

// rivalCards gives the cards of the rivals, and one fold for all other lists. If every list is a plain card and
// they fit in one row, it gives all. It gives none where there are no rivals yet, or the fold is open.
func (b cardBuilder) rivalCards(perRow, width int) (cards []card, others cardFold) {
	mostPerRow, compared := cardsAtMost(width), len(b.runtimes) > 1
	slots, total := b.rivalSlots(), b.call.Total()
	others.key = b.otherListsKey()
	if len(slots) == 0 || b.Compact || b.unfolded(others.key) {
		return nil, cardFold{}
	}
	if b.HasUnknownBase() && !slices.Contains(slots, total-1) { // there is nothing to show of these
		total--
	}
	if total <= perRow && !compared && !b.HasUnknownBase() && (b.name == trackReplay || !b.mergedArray) {
		slots = slots[:0]
		for slot := range total {
			slots = append(slots, slot)
		}
	}
	// A name that takes several lines leaves a full row of cards no room for their details.
	isTight := len(slots) > roomyCards || len(slots) == roomyCards && perRow < roomyCards && mostPerRow >= roomyCards
	oneLine := isTight && len(slots) > mostPerRow
	isCrowd := len(slots) > roomyRows*mostPerRow && len(slots) > 2*roomyCards
	isNameCut := oneLine && svg.NameFont.Width(b.entryName(b.focus)) > width/mostPerRow-verdictWidth-cardPadding
	for _, slot := range slots {
		k := b.listCard(slot, perRow)
		k.slim = (isTight || compared || width < wideFrom) && k.runs == nil
		k.oneLine, k.chip = k.slim && oneLine, k.slim && (compared || isCrowd || isNameCut)
		cards = append(cards, k)
	}
	others.hidden = total - len(slots)
	others.colliding = len(slices.DeleteFunc(b.collidingSlots(), func(slot int) bool { return slices.Contains(slots, slot) }))
	return cards, others
}

// listCards gives the lists that the array points to after the track's call.
func (b cardBuilder) listCards(perRow int) []card {
	var focused []int
	for _, at := range b.contested() {
		focused = append(focused, b.slotOf(at.List))
	}
	return b.pickCards(b.id+"-lists", false, b.call.Total(), perRow, focused, b.collidingSlots(), func(position int) card {
		return b.listCard(position, perRow)
	})
}

// listCard gives the card of the list that a slot points to after the track's call.
func (b cardBuilder) listCard(position, perRow int) card {
	list := position - b.slotOf(0)
	slot := b.finalList(list)
	k := card{
		id: b.id + "-list-" + strconv.Itoa(b.listAt(position)), hue: b.slotHue(slot), position: position, list: list, end: slot.Len(),
		slot: "[" + strconv.Itoa(position) + "] ", title: b.slotLabel(slot).String(), detail: b.slotDetail(slot),
	}
	switch slot.Source {
	case attach.FromCategory:
		k.holderRecord = b.record("category_t", slot.Image, slot.Category.Address)
	case attach.FromClass:
		k.holderRecord = b.record("class_ro_t", slot.Image, b.class.Def.RO[b.side])
	case attach.UnknownBaseLists:
		k.slot = "[" + strconv.Itoa(position) + "…] "
		return k
	default:
		return k
	}
	k.listRecord = b.listRecord(slot)
	source := text.Printable(cmp.Or(b.objectOf(slot.List), slot.Image.Name()))
	if slot.Location() == 0 && b.unmerger.Cuts[slot.MethodList] == nil {
		k.detail = source
	} else {
		k.detail += " · " + source
	}
	if slot.MethodList != nil {
		k.runs = b.runCards(k, perRow)
	}
	labelSaysSo := slot.Category != nil && b.merged[slot.MethodList] != nil && b.hueOf == nil
	if (k.runs != nil || b.collisions.hasDuplicate[list]) && !labelSaysSo {
		k.title = b.markMerged(slot.MethodList, k.title)
	}
	return k
}

// runCards cuts a merged list's card into one for each owner.
func (b cardBuilder) runCards(whole card, perRow int) []card {
	runs := b.unmerger.Owners.Parts(b.finalList(whole.list).List)
	if runs == nil {
		return nil
	}
	runOf := func(entry int) int {
		at, _ := slices.BinarySearchFunc(runs, entry, func(run attach.Part, entry int) int { return run.End - 1 - entry })
		return at
	}
	var focused, colliding []int
	for _, at := range b.contested() {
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
			detail: b.entryRange(run.Start, run.End-1), isRun: true,
		}
		if run.Owner.Object != "" {
			k.detail += " · " + text.Printable(run.Owner.Place())
		}
		switch image := b.finalList(whole.list).Image; {
		case !run.Owner.Known && image.Kind == objc.Dylib:
			k.title, k.hue = text.Printable(image.Name()), svg.UnknownHue
		case !run.Owner.Known:
			k.title, k.hue = b.say(text.New("diagram.ownerUnknown")), svg.UnknownHue
		case run.Owner.Category == "":
			k.title, k.hue = text.Printable(b.class.Name), svg.ClassHue
		}
		if b.byLibrary && run.Owner.Category != "" {
			k.title = label{b.libraryOfEntry(attach.Entry{List: b.finalList(whole.list).List, Index: run.Start}), k.title}.String()
		}
		if b.rivalHues != nil {
			k.hue = b.runHue(k)
		}
		return k
	})
}

// runHue gives a run the colours of the rival in it, or grey.
func (b cardBuilder) runHue(run card) svg.Hue {
	for _, at := range b.collisions.Places(b.focus) {
		if at.List == run.list && at.Index >= run.start && at.Index < run.end {
			return b.rivalHues[rivalKey{b.collisions.Lists[at.List].Category, at.Index}]
		}
	}
	return svg.UnknownHue
}
