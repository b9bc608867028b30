package attach

import (
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/process"
)

// Change is a selector whose winner differs between two arrangements of a class.
type Change struct {
	Side     objc.Side
	Selector string
	Was, Now Definition
}

// Changes gives the selectors of one side for which other code runs after
// than before, in after's search order.
func Changes(before, after *process.Class, side objc.Side) []Change {
	was := Repeats(Order(before, side))
	var changes []Change
	for selector, entries := range Repeats(Order(after, side)) {
		if was[selector] == nil || side == objc.Meta && selector == objc.LoadSelector {
			continue
		}
		if old, now := was[selector][0], entries[0]; old.List.Image != now.List.Image || old.Method().IMP != now.Method().IMP {
			changes = append(changes, Change{Side: side, Selector: selector, Was: old, Now: now})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Selector, b.Selector) })
	return changes
}
