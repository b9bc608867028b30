package diagram

import (
	"slices"

	"catscan/core/launch/attach"
)

// collisions is the table of one array, with what the cards need to know about each of its lists.
// Lists are numbered as in the table: in search order.
type collisions struct {
	*attach.Table
	// entries holds, by list, the sorted indexes of the entries that collide.
	entries map[int][]int
	// hasDuplicate holds the lists that have a name twice, which proves a merge even in a stripped image.
	hasDuplicate map[int]bool
}

// collisionsOf indexes an array the first time that it is asked for. Any of its traces will do.
func (s *Subject) collisionsOf(array attach.ListArray, trace *attach.Trace) *collisions {
	if known := s.collisionCache[array]; known != nil {
		return known
	}
	c := &collisions{Table: trace.Table(array.Side), entries: map[int][]int{}, hasDuplicate: map[int]bool{}}
	for _, name := range c.Colliding {
		places := c.Places(name)
		for i, at := range places {
			c.entries[at.List] = append(c.entries[at.List], at.Index)
			if i > 0 && places[i-1].List == at.List {
				c.hasDuplicate[at.List] = true
			}
		}
	}
	for _, entries := range c.entries {
		slices.Sort(entries)
	}
	s.collisionCache[array] = c
	return c
}

// verdict is what becomes of a definition.
type verdict string

const (
	unopposed verdict = ""
	runs      verdict = "runs"
	// leads is first after this call, and shadowed by a later one.
	leads    verdict = "leads"
	shadowed verdict = "shadowed"
)

// verdictOf judges one definition of a name, as of the end of the track's call.
func (t *track) verdictOf(name string, at attach.Place) verdict {
	if t.HideVerdicts || !t.collisions.Collides(name) && (name != t.Selector || name == "") {
		return unopposed
	}
	places := t.collisions.Places(name)
	switch slices.Index(places, at) {
	case -1: // +load and protocols are never looked up
		return unopposed
	case 0:
		return runs
	case slices.IndexFunc(places, func(p attach.Place) bool { return t.slotOf(p.List) >= 0 }):
		return leads
	}
	return shadowed
}
