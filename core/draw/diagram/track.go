package diagram

import (
	"slices"
	"strconv"

	"catscan/core/launch/attach"
)

// track is a trace, stopped at one step of one call.
type track struct {
	*request
	*attach.Trace
	*legend
	collisions *collisions
	// rivals are the lists of the collision table that define the name in focus, the winner first.
	rivals []int
	// name is trackReal or trackReplay, and id starts the ids of the track's elements.
	name, id string
	// callIndex is the index of call in Calls. If there are no calls, call has only Old lists and ops is empty.
	callIndex int
	call      attach.Call
	ops       []attach.Op
	// step counts the operations done.
	step int
	// isStepped is set for a track that the reader steps through.
	isStepped bool
}

func newTrack(r *request, name string, runtime attach.Runtime) *track {
	array := attach.ListArray{Class: r.class, Side: r.side, Kind: r.array}
	t := &track{request: r, name: name, id: name}
	if name == trackReal {
		t.Trace = r.trace(array, runtime)
	} else {
		if r.array == attach.Methods { // only code has an owner, so only methods can be cut apart
			array.Class = r.replayed
		}
		t.Trace = array.Replay(runtime)
	}
	t.collisions = r.collisionsOf(array, t.Trace)
	t.legend = newLegend(r, array, t.collisions.Lists, t.findRivals())
	t.seek(0, 0)
	return t
}

// findRivals fills in the rivals, and gives their definitions. A lone definition competes with the lists that cannot be read.
func (t *track) findRivals() []attach.Entry {
	if t.focus == "" {
		return nil
	}
	for _, at := range t.collisions.Places(t.focus) {
		t.rivals = append(t.rivals, at.List)
	}
	if len(t.rivals) == 1 && t.HasUnknownBase() || t.systemDefinesFocus() {
		t.rivals = append(t.rivals, len(t.Lists)-1)
	}
	t.rivals = slices.Compact(t.rivals)
	return t.collisions.Entries(t.focus)
}

// systemDefinesFocus reports whether the public headers show that the system's own lists have the selector in focus.
func (t *track) systemDefinesFocus() bool {
	return t.focus != "" && t.array == attach.Methods && t.HasUnknownBase() && attach.Declares(t.class, t.side, t.focus)
}

// rivalSlots gives the slots of the rivals that the call or an earlier one has attached. Of too many, it keeps the
// first ones and the last, which is the real winner where a linker merged in the other direction.
func (t *track) rivalSlots() (slots []int) {
	for _, list := range t.rivals {
		if slot := t.slotOf(list); slot >= 0 {
			slots = append(slots, slot)
		}
	}
	if len(slots) > mostRivals {
		slots = slices.Delete(slots, mostRivals-1, len(slots)-1)
	}
	return slots
}

// rivalLetters gives each of the rivalSlots a letter, in search order. They are keyed by their indexes in Lists.
func (t *track) rivalLetters() map[int]string {
	letters := map[int]string{}
	for i, slot := range t.rivalSlots() {
		letters[t.listAt(slot)] = alphabet[i : i+1]
	}
	return letters
}

// seek goes to a call and a step, both counted from 1. For 0 it goes to the one that the picture opens on.
func (t *track) seek(call, step int) {
	t.call = attach.Call{Old: len(t.Lists)}
	if len(t.Calls) == 0 {
		return
	}
	t.callIndex = clamp(call, openingCall(t), len(t.Calls)) - 1
	t.call = t.Calls[t.callIndex]
	t.ops = t.Ops(t.call)
	t.step = clamp(step, openingStep(t.ops), len(t.ops)+1) - 1
}

// clamp brings a number into 1..most, with a default for 0.
func clamp(n, fallback, most int) int {
	if n == 0 {
		return fallback
	}
	return min(max(n, 1), most)
}

// follow goes to the call that attaches the newest list of another runtime's call.
func (t *track) follow(other *track) {
	call := slices.IndexFunc(t.Calls, func(call attach.Call) bool { return call.Total() >= other.call.Total() })
	t.seek(call+1, 0)
}

// listAt gives the index in Lists of what a slot holds after the call.
func (t *track) listAt(slot int) int { return t.call.Total() - 1 - slot }

// slotOf gives the slot that a list of the collision table is in after the call. It is negative if a later call attaches the list.
func (t *track) slotOf(list int) int { return list - (len(t.Lists) - t.call.Total()) }

// finalList gives a list of the collision table.
func (t *track) finalList(list int) attach.Slot { return t.Lists[len(t.Lists)-1-list] }

// ownLists counts the lists that come from no category. They are attached first.
func (t *track) ownLists() (count int) {
	for _, slot := range first(t.Lists, 2) {
		if slot.Source != attach.FromCategory {
			count++
		}
	}
	return count
}

// batchAvoidsMemmove reports whether there are enough lists for a memmove, but they arrive together and need none.
// Attached one at a time, the third list is the first that is added to an array.
func (t *track) batchAvoidsMemmove() bool { return !t.Takes(attach.Many) && len(t.Lists) >= 3 }

// isLastCall reports whether the call leaves the array as it stays.
func (t *track) isLastCall() bool { return t.call.Total() == len(t.Lists) }

// formatAmount writes base + unit × lists. If one of the lists stands for the n unknown lists of the class, it writes a formula in n.
func formatAmount(base, unit, lists int, unknown bool) string {
	if !unknown {
		return strconv.Itoa(base + unit*lists)
	}
	n := "n"
	if unit > 1 {
		n = strconv.Itoa(unit) + n
	}
	if rest := base + unit*(lists-1); rest != 0 {
		return n + "+" + strconv.Itoa(rest)
	}
	return n
}

// count writes the length of an array of so many lists.
func (t *track) count(lists int) string { return formatAmount(0, 1, lists, t.HasUnknownBase()) }

// arrayBytes writes the size of an array of so many lists: a count, padded to a word, then the pointers.
func (t *track) arrayBytes(lists int) string {
	return formatAmount(t.pointerSize, t.pointerSize, lists, t.HasUnknownBase())
}

// isHypothetical reports whether the track is a replay or a what-if, and so does not really happen.
func (t *track) isHypothetical() bool { return t.name == trackReplay || t.whatIf }

// overview gives the track as if one call attached every category.
func (t *track) overview() *track {
	whole := *t
	whole.call = attach.Call{Branch: attach.Many, Old: t.ownLists()}
	if len(t.Calls) > 0 && t.Calls[0].Branch == attach.Unpack {
		whole.call.Branch = attach.Unpack
	}
	whole.call.Added = len(t.Lists) - whole.call.Old
	whole.ops = []attach.Op{
		{Kind: attach.ShiftLoop, Source: attach.Old, To: whole.call.Added, Count: whole.call.Old},
		{Kind: attach.AddLoop, Source: attach.Added, Count: whole.call.Added},
	}
	return &whole
}
