package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
)

// place is an entry of a list, by the list's index in Trace.Lists.
type place struct{ list, entry int }

// index finds the definitions of a name in one array.
type index struct {
	winners map[string]place
	// losers holds the other definitions of each colliding name, in search order.
	losers map[string][]place
	// colliding holds those names, and entries the places of their definitions, by list.
	colliding []string
	entries   map[int][]int
	// repeats holds the lists with a name twice: the proof of a merge, even when stripped.
	repeats map[int]bool
}

func (s *Subject) index(target attach.ListArray, lists []attach.Slot) *index {
	if known := s.indexes[target]; known != nil {
		return known
	}
	size := 0
	for _, slot := range lists {
		size += slot.Len()
	}
	x := &index{winners: make(map[string]place, size), losers: map[string][]place{}, entries: map[int][]int{}, repeats: map[int]bool{}}
	s.indexes[target] = x
	if target.Kind == attach.Protocols { // adopting one twice hides nothing
		return x
	}
	for list, slot := range slices.Backward(lists) {
		for entry := range slot.Len() {
			if name := slot.EntryName(entry); target.Side != objc.Meta || name != objc.LoadSelector {
				x.add(name, place{list, entry})
			}
		}
	}
	for _, entries := range x.entries {
		slices.Sort(entries)
	}
	return x
}

func (x *index) add(name string, at place) {
	previous, taken := x.winners[name]
	if !taken {
		x.winners[name] = at
		return
	}
	if losers := x.losers[name]; losers == nil {
		x.colliding = append(x.colliding, name)
		x.entries[previous.list] = append(x.entries[previous.list], previous.entry)
	} else {
		previous = losers[len(losers)-1]
	}
	if previous.list == at.list {
		x.repeats[at.list] = true
	}
	x.losers[name] = append(x.losers[name], at)
	x.entries[at.list] = append(x.entries[at.list], at.entry)
}

// places gives every definition of a name, the winner first.
func (x *index) places(name string) []place {
	if winner, ok := x.winners[name]; ok {
		return append([]place{winner}, x.losers[name]...)
	}
	return nil
}
