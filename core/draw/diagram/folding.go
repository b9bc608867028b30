package diagram

import (
	"maps"
	"slices"
	"sort"
	"strconv"

	"catscan/core/launch/attach"
)

// This file decides which slots, cards and entries are shown, and which are folded away.

const (
	// So many cards are shown, plus those with a collision or the marked selector, up to their limits.
	plainCards, collidingCards, focusedCards = 4, 8, 16
	// A card shows so many entries, or its colliding ones up to their limit.
	plainEntries, collidingEntries = 3, 12
	// Each rival can have a slot and a card, for as long as there are letters to name them. No screen has room for more.
	alphabet   = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	mostRivals = len(alphabet)
	// Each click on a fold shows so many more cards or entries.
	cardsUnfolded, entriesUnfolded = 24, 200
)

func (s settings) unfolded(key string) bool {
	return slices.Contains(s.Unfold, key) || slices.Contains(s.Unfold, UnfoldAll)
}

// pickSlots chooses the slots that are not folded: the newest list and the rivals, however tight that is, and then
// the last. Other lists are shown only if that leaves slots roomy, and beside rivals only where it saves a fold.
func pickSlots(t *track, room, roomySlot, tightFold int) map[int]bool {
	total, added, rivals := t.call.Total(), t.call.Added, t.rivalSlots()
	shown := map[int]bool{}
	try := func(slotWidth, foldWidth int, slots ...int) {
		for _, slot := range slots {
			if slot < 0 || slot >= total || shown[slot] {
				continue
			}
			shown[slot] = true
			folds := len(columnsFor(shown, added, total)) - len(shown)
			if len(shown) > 2 && total*slotWidth > room && len(shown)*slotWidth+folds*foldWidth > room {
				delete(shown, slot)
			}
		}
	}
	foldWidth := max(tightFold, wordyFold)
	always := []int{0}
	if t.call.Old == 1 { // the call moves this one pointer by itself
		always = append(always, total-1)
	}
	try(leastSlot, leastFold, slices.Concat(always, first(rivals, 1), rivals[max(len(rivals)-1, 0):], rivals)...)
	try(narrowSlot, tightFold, total-1)
	if len(rivals) == 0 || total*roomySlot <= room {
		try(roomySlot, foldWidth, added, added-1)
		for slot := range min(total, room/roomySlot) {
			try(roomySlot, foldWidth, slot)
		}
	}
	for _, c := range columnsFor(shown, added, total) {
		if c.end == c.first+1 {
			try(roomySlot*5/4, foldWidth, c.first)
		}
	}
	return shown
}

// cardFold stands for cards that are folded away. key is the value of View.Unfold that shows them.
type cardFold struct {
	hidden, colliding int
	key               string
	ofRuns            bool
}

// otherListsKey opens the fold that stands for every list but the rivals.
func (b cardBuilder) otherListsKey() string { return b.id + "-other-lists" }

// contested gives the marked selector's definitions, then those of the first
// collisions, so that a winner is never shown without what it shadows.
func (b cardBuilder) contested() []attach.Place {
	places := slices.Clone(b.collisions.Places(b.Selector))
	for _, name := range b.collisions.Colliding {
		if len(places) >= collidingCards-2 {
			break
		}
		places = append(places, b.collisions.Places(name)...)
	}
	return places
}

// pickCards makes cards for the positions worth seeing, out of total: those in focus, then any that collide.
func (b cardBuilder) pickCards(id string, ofRuns bool, total, perRow int, focused, colliding []int, build func(position int) card) []card {
	shown := map[int]bool{}
	add := func(limit int, positions ...int) {
		for _, position := range positions {
			if position >= 0 && position < total && len(shown) < limit {
				shown[position] = true
			}
		}
	}
	key := func(position int) string { return id + "-from-" + strconv.Itoa(position) }
	if b.Compact {
		add(max(perRow, 3), slices.Concat([]int{0}, focused, colliding, []int{total - 1, 1, 2})...)
	} else {
		if !ofRuns || len(focused) == 0 { // slot 0 is the newest list, but a list's first run is nothing special
			add(1, 0)
		}
		rivalRunsOnly := ofRuns && b.focus != "" && len(focused) > 0 && total > perRow
		if !rivalRunsOnly {
			add(2, total-1)
		}
		add(focusedCards, focused...)
		add(collidingCards, colliding...)
		// Fill the last row, and never hide just one.
		limit := (max(len(shown), plainCards) + perRow - 1) / perRow * perRow
		if rivalRunsOnly || !shown[0] && total > limit+1 {
			limit = 0
		}
		opened := 0
		if !ofRuns && b.unfolded(b.otherListsKey()) {
			opened = cardsUnfolded
		}
		for position := range total {
			if !shown[position] && opened <= 0 && b.unfolded(key(position)) {
				opened = cardsUnfolded
			}
			opened--
			if opened >= 0 || len(shown) < limit || total <= limit+1 {
				shown[position] = true
			} else if len(b.Unfold) == 0 {
				break
			}
		}
	}
	positions := append(slices.Sorted(maps.Keys(shown)), total)
	between := func(start, end int) cardFold {
		return cardFold{hidden: end - start, colliding: len(within(colliding, start, end)), key: key(start), ofRuns: ofRuns}
	}
	cards := make([]card, len(shown))
	for i := range cards {
		cards[i] = build(positions[i])
		cards[i].after = between(positions[i]+1, positions[i+1])
	}
	cards[0].before = between(0, positions[0])
	return cards
}

// within gives the part of a sorted slice whose values lie from start up to end.
func within(sorted []int, start, end int) []int {
	return sorted[sort.SearchInts(sorted, start):sort.SearchInts(sorted, end)]
}

// pickBriefEntries gives a card's definitions of the name in focus, and the key of the fold that hides the rest. It
// gives none in a picture without rivals, once that fold is open, and for a short list that starts with the definition.
func (b cardBuilder) pickBriefEntries(k card) (entries []int, fold string) {
	fold = k.id + "-entries-1"
	if b.focus == "" || b.Compact || b.unfolded(fold) {
		return nil, ""
	}
	for _, at := range b.collisions.Places(b.focus) {
		if at.List == k.list && at.Index >= k.start && at.Index < k.end {
			entries = append(entries, at.Index)
		}
	}
	isShort := k.end-k.start <= plainEntries
	switch {
	case isShort && !k.oneLine && (entries == nil || entries[0] == k.start):
		return nil, ""
	case entries == nil:
		return []int{k.start}, fold
	}
	return first(entries, collidingEntries), fold
}

// pickEntries gives the entries of a card to show, and the key of its fold.
func (b cardBuilder) pickEntries(k card) (entries []int, fold string) {
	most, limit := collidingEntries, plainEntries
	if b.Compact {
		most, limit = 3, 2
		if k.isRun { // a run has its list's header above it
			most, limit = 2, 1
		}
	}
	if brief, fold := b.pickBriefEntries(k); brief != nil {
		return brief, fold
	}
	shown := map[int]bool{}
	add := func(entry int) {
		if entry >= k.start && entry < k.end && len(shown) < most {
			shown[entry] = true
		}
	}
	// A name's definitions stay in view together: they are picked name by name, not in the order of each list.
	for _, name := range append([]string{b.Selector}, first(b.collisions.Colliding, most)...) {
		for _, at := range b.collisions.Places(name) {
			if at.List == k.list {
				add(at.Index)
			}
		}
	}
	for _, entry := range b.collisions.entries[k.list] {
		add(entry)
	}
	for page := 1; ; page++ {
		if k.end-k.start <= limit+1 && page == 1 {
			limit++
		}
		if k.end-k.start <= limit && (page > 1 || b.focus == "" || b.Compact) {
			break // fold is the key that was opened last, so it closes again
		}
		fold = k.id + "-entries-" + strconv.Itoa(page)
		if b.Compact || !b.unfolded(fold) {
			break
		}
		limit += entriesUnfolded
	}
	for entry := k.start; entry < k.end && len(shown) < limit; entry++ {
		shown[entry] = true
	}
	return slices.Sorted(maps.Keys(shown)), fold
}
