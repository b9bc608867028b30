package attach

import (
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
	winners := map[string]Definition{}
	for _, list := range Order(before, side) {
		for i, method := range list.Methods {
			if _, seen := winners[method.Selector]; !seen {
				winners[method.Selector] = Definition{List: list, Index: i}
			}
		}
	}
	if side == objc.Meta {
		delete(winners, objc.LoadSelector)
	}
	var changes []Change
	for _, list := range Order(after, side) {
		for i, method := range list.Methods {
			was, undecided := winners[method.Selector]
			delete(winners, method.Selector)
			if undecided && (was.List.Image != list.Image || was.Method().IMP != method.IMP) {
				changes = append(changes, Change{Side: side, Selector: method.Selector, Was: was, Now: Definition{List: list, Index: i}})
			}
		}
	}
	return changes
}
