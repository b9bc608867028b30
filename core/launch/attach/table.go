package attach

import (
	"iter"
	"slices"
	"sync"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Table says which definition of each selector wins on one side of a class.
// It leaves out +load, which is never looked up. It is safe for concurrent use.
type Table struct {
	Side objc.Side
	// Lists is in search order.
	Lists []List
	// Colliding holds the selectors that have several entries, in the order in which a search meets their second.
	Colliding []string

	// rivals holds the places of each colliding selector, in search order.
	rivals  map[string][]Place
	digests DigestSet
	// winners holds the first entry with each digest, and seconds the first of each other selector that has such a digest.
	// They are made when they are first needed, which for most tables is never.
	winners  map[objc.Digest]Place
	seconds  map[string]Place
	indexing sync.Once
}

// Place locates an entry by the index of its list in Table.Lists, and its own index in that list.
type Place struct{ List, Index int }

// isLookedUp is false for +load alone. The runtime calls each +load from its own list, so none shadows or overrides another.
func isLookedUp(side objc.Side, selector string) bool { return !objc.IsLoad(side, selector) }

// Contenders yields the entries of some lists that take part in a lookup, in order.
func Contenders(side objc.Side, lists ...List) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for _, list := range lists {
			for i, method := range list.Entries() {
				if isLookedUp(side, method.Selector) && !yield(Entry{list, i}) {
					return
				}
			}
		}
	}
}

// NewTable indexes lists that are in search order.
func NewTable(lists []List, side objc.Side) *Table {
	t := &Table{Side: side, Lists: lists, digests: NewDigestSet(CountMethods(lists))}
	var repeated []objc.Digest
	for _, list := range lists {
		for _, digest := range list.Digests() {
			if t.digests.Add(digest) {
				repeated = append(repeated, digest)
			}
		}
	}
	if len(repeated) > 0 {
		t.findRivals(repeated)
	}
	return t
}

// findRivals compares the selectors whose digests may occur more than once.
func (t *Table) findRivals(repeated []objc.Digest) {
	suspects := NewDigestSet(len(repeated))
	for _, digest := range repeated {
		suspects.Add(digest)
	}
	t.rivals = map[string][]Place{}
	first := map[string]Place{}
	for l, list := range t.Lists {
		for i, digest := range list.Digests() {
			if !suspects.Has(digest) || !isLookedUp(t.Side, list.Methods[i].Selector) {
				continue
			}
			selector, place := list.Methods[i].Selector, Place{l, i}
			switch winner, seen := first[selector]; {
			case !seen:
				first[selector] = place
			case t.rivals[selector] == nil:
				t.rivals[selector], t.Colliding = []Place{winner, place}, append(t.Colliding, selector)
			default:
				t.rivals[selector] = append(t.rivals[selector], place)
			}
		}
	}
}

// MayDefine is false for nearly every selector that the table lacks, and is much quicker than Winner.
func (t *Table) MayDefine(digest objc.Digest) bool { return t.digests.Has(digest) }

// Collides reports whether a selector has several entries.
func (t *Table) Collides(selector string) bool { return t.rivals[selector] != nil }

// ListsWithDuplicates gives the indexes of the lists that have a selector twice, which proves a merge even in a stripped image.
func (t *Table) ListsWithDuplicates() map[int]bool {
	lists := map[int]bool{}
	for _, places := range t.rivals {
		for i, place := range places[1:] {
			if places[i].List == place.List {
				lists[place.List] = true
			}
		}
	}
	return lists
}

// Places gives where a selector is defined, the winner first. Callers must not change it.
func (t *Table) Places(selector string) []Place {
	if rivals := t.rivals[selector]; rivals != nil {
		return rivals
	}
	if winner, defined := t.winnerPlace(selector, objc.DigestOf(selector)); defined {
		return []Place{winner}
	}
	return nil
}

func (t *Table) winnerPlace(selector string, digest objc.Digest) (Place, bool) {
	if !t.digests.Has(digest) || !isLookedUp(t.Side, selector) {
		return Place{}, false
	}
	t.indexing.Do(t.indexWinners)
	winner, defined := t.winners[digest]
	if defined && t.at(winner).Method().Selector != selector {
		winner, defined = t.seconds[selector]
	}
	return winner, defined
}

// indexWinners goes by digests, since reading each selector again would take several times as long.
func (t *Table) indexWinners() {
	t.winners, t.seconds = make(map[objc.Digest]Place, CountMethods(t.Lists)), map[string]Place{}
	for l, list := range slices.Backward(t.Lists) {
		for i, digest := range slices.Backward(list.Digests()) {
			if later, taken := t.winners[digest]; taken {
				t.seconds[t.at(later).Method().Selector] = later
			}
			t.winners[digest] = Place{l, i}
		}
	}
}

func (t *Table) at(place Place) Entry { return Entry{t.Lists[place.List], place.Index} }

// Entries gives every entry for a selector, the winner first.
func (t *Table) Entries(selector string) []Entry {
	var entries []Entry
	for _, place := range t.Places(selector) {
		entries = append(entries, t.at(place))
	}
	return entries
}

// Winner gives the entry that a message finds, if there is one.
func (t *Table) Winner(selector string) (Entry, bool) {
	return t.WinnerByDigest(selector, objc.DigestOf(selector))
}

// WinnerByDigest is Winner for a caller that has the digest. The selector's bytes then mostly go unread.
func (t *Table) WinnerByDigest(selector string, digest objc.Digest) (Entry, bool) {
	if place, defined := t.winnerPlace(selector, digest); defined {
		return t.at(place), true
	}
	return Entry{}, false
}

// Wins reports whether one of the table's own entries is the one that a message finds.
func (t *Table) Wins(entry Entry) bool {
	selector := entry.Method().Selector
	rivals := t.rivals[selector]
	return isLookedUp(t.Side, selector) && (rivals == nil || t.at(rivals[0]) == entry)
}

// Winners yields the winning entry of every selector, in search order.
func (t *Table) Winners() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for entry := range Contenders(t.Side, t.Lists...) {
			if t.Wins(entry) && !yield(entry) {
				return
			}
		}
	}
}

// Contests yields the places of every selector, the winner first. The slice is valid until the next one is yielded.
func (t *Table) Contests() iter.Seq[[]Place] {
	return func(yield func([]Place) bool) {
		alone := make([]Place, 1)
		for l, list := range t.Lists {
			for i, method := range list.Methods {
				alone[0] = Place{l, i}
				places := t.rivals[method.Selector]
				if places == nil {
					places = alone
				}
				if places[0] == alone[0] && isLookedUp(t.Side, method.Selector) && !yield(places) {
					return
				}
			}
		}
	}
}

// CountMethods adds up the entries of some lists.
func CountMethods(lists []List) (count int) {
	for _, list := range lists {
		count += len(list.Methods)
	}
	return count
}

// ChangedWinner is a selector whose winner differs between two arrangements of a class.
type ChangedWinner struct {
	Side     objc.Side
	Selector string
	Was, Now Entry
}

// ChangedWinners gives the selectors of one side for which other code runs after than before, sorted.
func ChangedWinners(before, after *dyld.Class, side objc.Side) []ChangedWinner {
	old, recent := NewTable(SearchOrder(before, side), side), NewTable(SearchOrder(after, side), side)
	var changes []ChangedWinner
	for _, selector := range slices.Sorted(slices.Values(recent.Colliding)) {
		if !old.Collides(selector) {
			continue
		}
		was, now := old.Entries(selector)[0], recent.Entries(selector)[0]
		if was.List.Image != now.List.Image || was.Method().IMP != now.Method().IMP {
			changes = append(changes, ChangedWinner{Side: side, Selector: selector, Was: was, Now: now})
		}
	}
	return changes
}
