package attach

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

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
