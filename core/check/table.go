package check

import (
	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/process"
)

type sideKey struct {
	class *process.Class
	side  objc.Side
}

// table is one side of a class by selector. It leaves out +load, which no rule counts.
type table struct {
	sideKey
	lists []attach.List
	first map[string]place
	// repeated holds every entry of the selectors that have several, in search order.
	repeated map[string][]attach.Definition
}

type place struct{ list, index int32 }

func (c *checker) tableOf(class *process.Class, side objc.Side) *table {
	key := sideKey{class, side}
	if c.tables[key] == nil {
		c.tables[key] = newTable(key)
	}
	return c.tables[key]
}

func newTable(key sideKey) *table {
	t := &table{sideKey: key, lists: attach.AppendAll(nil, key.class, key.side)}
	t.first = make(map[string]place, countMethods(t.lists))
	for l, list := range t.lists {
		for i := range list.Methods {
			selector := list.Methods[i].Selector
			winner, seen := t.winner(selector)
			switch {
			case !counts(key.side, selector):
			case !seen:
				t.first[selector] = place{int32(l), int32(i)}
			case t.repeated == nil:
				t.repeated = map[string][]attach.Definition{}
				fallthrough
			case t.repeated[selector] == nil:
				t.repeated[selector] = []attach.Definition{winner}
				fallthrough
			default:
				t.repeated[selector] = append(t.repeated[selector], attach.Definition{List: list, Index: i})
			}
		}
	}
	return t
}

func (t *table) winner(selector string) (attach.Definition, bool) {
	at, found := t.first[selector]
	if !found {
		return attach.Definition{}, false
	}
	return attach.Definition{List: t.lists[at.list], Index: int(at.index)}, true
}

// wins reports whether one of the table's own entries is the first of its selector.
func (t *table) wins(d attach.Definition) bool {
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

// digests appends a number for each selector of the lists, equal for equal ones.
// It is a filter that spares most classes a table: it looks at a few bytes, and
// with no branch on them, so that the processor fetches many selectors at once.
func digests(into []uint16, lists []attach.List) []uint16 {
	for _, list := range lists {
		for i := range list.Methods {
			s := list.Methods[i].Selector
			mixed := uint64(len(s))
			if n := len(s); n >= 4 {
				mixed |= uint64(s[0])<<8 | uint64(s[n/4])<<16 | uint64(s[n/2])<<24 |
					uint64(s[n-4])<<32 | uint64(s[n-3])<<40 | uint64(s[n-2])<<48 | uint64(s[n-1])<<56
			}
			const spread = 0x9e37_79b9_7f4a_7c15
			into = append(into, uint16((mixed^mixed>>32)*spread>>48))
		}
	}
	return into
}

// digestSet is a set of digests.
type digestSet [1 << 16 / 64]uint64

func (s *digestSet) has(digest uint16) bool { return s[digest/64]&(1<<(digest%64)) != 0 }
func (s *digestSet) add(digest uint16)      { s[digest/64] |= 1 << (digest % 64) }

// distinct reports whether no digest occurs twice. The set is empty before and after.
func (s *digestSet) distinct(digests []uint16) bool {
	distinct := true
	for _, digest := range digests {
		distinct = distinct && !s.has(digest)
		s.add(digest)
	}
	for _, digest := range digests {
		s[digest/64] = 0
	}
	return distinct
}
