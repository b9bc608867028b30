package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
)

// collisions is the table of one array, with what the cards need to know about each of its lists.
// Lists are numbered as in the table: in search order.
type collisions struct {
	*attach.Table
	// entries holds, by list, the sorted indexes of the entries that collide.
	entries map[int][]int
	// hasDuplicate holds the lists that have a name twice.
	hasDuplicate map[int]bool
}

// collisionsOf indexes an array the first time that it is asked for. Any of its traces will do.
func (s *Subject) collisionsOf(array attach.ListArray, trace *attach.Trace) *collisions {
	if known := s.collisionCache[array]; known != nil {
		return known
	}
	c := &collisions{Table: trace.Table(array.Side), entries: map[int][]int{}}
	c.hasDuplicate = c.ListsWithDuplicates()
	for _, name := range c.Colliding {
		for _, at := range c.Places(name) {
			c.entries[at.List] = append(c.entries[at.List], at.Index)
		}
	}
	for _, entries := range c.entries {
		slices.Sort(entries)
	}
	s.collisionCache[array] = c
	return c
}

// tableOf indexes one of the class's arrays as it really is.
func (s *Subject) tableOf(side objc.Side, kind attach.ArrayKind) *collisions {
	array := attach.ListArray{Class: s.class, Side: side, Kind: kind}
	return s.collisionsOf(array, s.trace(array, attach.Runtimes[0]))
}

// verdict is what becomes of a definition.
type verdict string

const (
	unopposed verdict = ""
	runs      verdict = "runs"
	// leads is first after this call, and shadowed by a later one.
	leads    verdict = "leads"
	shadowed verdict = "shadowed"
	// leadsReplay is first in the replay, and really shadowed.
	leadsReplay verdict = "leads-replay"
	// logged is what a console log saw run, where the files make another the winner, which is then only predicted.
	logged    verdict = "logged"
	predicted verdict = "predicted"
)

// verdictOf judges one definition of a name, as of the end of the track's call.
func (t *track) verdictOf(name string, at attach.Place) verdict {
	v := t.predictedVerdict(name, at)
	switch {
	case t.contradicted == nil || name != t.focus:
		return v
	case t.ranInLog(attach.Entry{List: t.collisions.Lists[at.List], Index: at.Index}):
		return logged
	case v == runs:
		return predicted
	}
	return v
}

// predictedVerdict is the verdict that follows from the files alone.
func (t *track) predictedVerdict(name string, at attach.Place) verdict {
	if t.HideVerdicts || !t.collisions.Collides(name) && (name != t.Selector || name == "") {
		return unopposed
	}
	places := t.collisions.Places(name)
	// The verdict is always the real one, whatever order the replay ends in.
	if change, differs := t.replayChange(t.side, name); differs && t.name == trackReplay && t.mergedArray {
		here, winner := t.onDisk(attach.Entry{List: t.collisions.Lists[at.List], Index: at.Index}), t.onDisk(change.Was)
		switch {
		case here.List.MethodList == winner.List.MethodList && here.Index == winner.Index:
			return runs
		case at == places[0]:
			return leadsReplay
		}
		return shadowed
	}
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
