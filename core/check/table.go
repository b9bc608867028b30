package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

type sideKey struct {
	class *dyld.Class
	side  objc.Side
}

// table is one side of a class by selector. It leaves out +load, which no rule counts.
type table struct {
	sideKey
	lists []attach.List
	// repeated holds every entry of the selectors that have several, in search order.
	repeated map[string][]attach.Entry
	// first is made when a winner is first asked for, which for most tables is never.
	first map[string]place
}

type place struct{ list, index int32 }

func (c *checker) tableOf(class *dyld.Class, side objc.Side) *table {
	key := sideKey{class, side}
	if c.tables[key] == nil {
		t := &table{sideKey: key, lists: attach.AppendAllLists(nil, class, side)}
		t.repeated = map[string][]attach.Entry{}
		index := attach.NewTable(t.lists, side)
		for _, selector := range index.Colliding {
			t.repeated[selector] = index.Entries(selector)
		}
		c.tables[key] = t
	}
	return c.tables[key]
}

func (t *table) winner(selector string) (attach.Entry, bool) {
	if t.first == nil {
		t.first = make(map[string]place, countMethods(t.lists))
		for l, list := range slices.Backward(t.lists) {
			for i, method := range slices.Backward(list.Methods) {
				t.first[method.Selector] = place{int32(l), int32(i)}
			}
		}
	}
	at, found := t.first[selector]
	if !found || !counts(t.side, selector) {
		return attach.Entry{}, false
	}
	return attach.Entry{List: t.lists[at.list], Index: int(at.index)}, true
}

// wins reports whether one of the table's own entries is the first of its selector.
func (t *table) wins(d attach.Entry) bool {
	selector := d.List.Methods[d.Index].Selector
	entries := t.repeated[selector]
	return counts(t.side, selector) && (entries == nil || entries[0] == d)
}

// definitions gives every entry of a selector that the table has.
func (t *table) definitions(selector string) []Definition {
	if entries := t.repeated[selector]; entries != nil {
		return definitionsOf(t.class, entries...)
	}
	winner, _ := t.winner(selector)
	return definitionsOf(t.class, winner)
}

// counts leaves out +load: each one is called from its own list.
func counts(side objc.Side, selector string) bool {
	return side != objc.Meta || selector != objc.LoadSelector
}

func countMethods(lists []attach.List) (count int) {
	for _, list := range lists {
		count += len(list.Methods)
	}
	return count
}
