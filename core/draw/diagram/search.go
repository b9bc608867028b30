package diagram

import (
	"math/bits"
	"slices"
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// searchStop is one row of a search: a list, a fold of lists, or the lists that cannot be read.
type searchStop struct {
	class *dyld.Class
	side  objc.Side
	// slot is that of the first of lists, which is empty where the lists are unknown and for a class with none.
	slot  int
	lists []attach.List
	// unknown lists cannot be read, and may hold anything. declared is set where the class's public headers show that they hold the selector.
	unknown, declared bool
	found             []attach.Entry
	// heading is set on a class's first stop.
	heading text.Message
	legend  *legend
}

// search is the state of the send mode: a message on its way through the lists.
type search struct {
	*request
	stops []searchStop
	// hit is the stop that answers, or -1.
	hit int
	// certain is set where every list on the way could be read.
	certain bool
	// swizzled is set where a +load has changed what the entry that is found runs.
	swizzled bool
	// step is the current step, from 0, and steps counts them.
	step, steps int
}

// In one class, so many lists are shown one by one, and as many more that define the selector.
const listsShown = 5

// newSearch looks up the marked selector or, if none is marked, the first that the figure offers.
func newSearch(r *request) (*search, error) {
	if r.Selector == "" {
		if offered := sendableSelectors(r); len(offered) > 0 {
			r.Selector = offered[0]
		}
	}
	if r.Selector == "" {
		return nil, text.New("send.noSelector")
	}
	r.setFocus(r.Selector)
	lookup := attach.Lookup(r.class, r.side, r.Selector)
	s := &search{request: r, hit: -1, certain: lookup.Complete}
	for i, visit := range lookup.Stops {
		start := len(s.stops)
		s.addClass(visit)
		key := newLegend(r, attach.ListArray{Class: visit.Class, Side: visit.Side}, visit.Lists, s.rivalsAt(visit))
		for stop := start; stop < len(s.stops); stop++ {
			s.stops[stop].legend = key
		}
		s.stops[start].heading = s.visitHeading(visit, i)
		s.certain = s.certain && visit.Outcome != attach.Unknown
	}
	s.steps = len(s.stops)
	if lookup.Answered() {
		s.hit = slices.IndexFunc(s.stops, func(at searchStop) bool { return len(at.found) > 0 || at.declared })
		s.steps = s.hit + 1
	}
	if r.HideVerdicts {
		s.steps = 1
	}
	s.goTo(clamp(r.Step, s.steps, s.steps) - 1)
	return s, nil
}

// rivalsAt gives a class's definitions of the selector. Their colours would give a hidden verdict away.
func (s *search) rivalsAt(visit attach.Stop) []attach.Entry {
	if s.HideVerdicts {
		return nil
	}
	return visit.Entries
}

func (s *search) goTo(step int) { s.step = step }

// addClass adds a class's stops. Long stretches without the selector fold into one.
func (s *search) addClass(visit attach.Stop) {
	byList := map[*objc.MethodList][]attach.Entry{}
	for _, definition := range visit.Entries {
		byList[definition.List.MethodList] = append(byList[definition.List.MethodList], definition)
	}
	defining, folding := 0, false
	for slot, list := range visit.Lists {
		found := byList[list.MethodList]
		if found != nil {
			defining++
		}
		alone := len(visit.Lists) <= listsShown || slot == 0 || slot == len(visit.Lists)-1 || found != nil && defining <= listsShown
		if alone || !folding {
			s.stops = append(s.stops, searchStop{class: visit.Class, side: visit.Side, slot: slot})
		}
		last := &s.stops[len(s.stops)-1]
		last.lists, last.found, folding = visit.Lists[last.slot:slot+1], append(last.found, found...), !alone
	}
	if unknown := visit.Class.Def == nil || visit.Class.Def.Stub; unknown || len(visit.Lists) == 0 {
		s.stops = append(s.stops, searchStop{class: visit.Class, side: visit.Side, slot: len(visit.Lists), unknown: unknown, declared: visit.Outcome == attach.Declared})
	}
}

// slots writes the stop's place in its array.
func (at searchStop) slots() string {
	switch {
	case at.unknown:
		return "[" + strconv.Itoa(at.slot) + "…]"
	case len(at.lists) == 0:
		return ""
	case len(at.lists) > 1:
		return "[" + strconv.Itoa(at.slot) + "…" + strconv.Itoa(at.slot+len(at.lists)-1) + "]"
	}
	return "[" + strconv.Itoa(at.slot) + "]"
}

// probes counts the comparisons in a single list: exactly if it is relative, roughly if it is sorted.
func (at searchStop) probes() int {
	switch list := at.lists[0]; {
	case !list.Relative:
		return bits.Len(uint(len(list.Methods)))
	case len(at.found) > 0:
		return at.found[0].Index + 1
	default:
		return len(list.Methods)
	}
}
