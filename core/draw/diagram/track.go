package diagram

import (
	"slices"
	"strconv"

	"catscan/core/launch/attach"
)

// track is a trace, stopped at one step of one call.
type track struct {
	*attach.Trace
	*index
	// name is trackReal or trackReplay, and id starts the ids of the track's elements.
	name, id string
	// number is the call's index. With no calls, call has only Old lists and ops is empty.
	number int
	call   attach.Call
	ops    []attach.Op
	// step counts the operations done.
	step int
	// active is set for a track that the reader is stepping.
	active bool
}

func (d *drawing) newTrack(name string, runtime attach.Runtime) *track {
	target := attach.ListArray{Class: d.class, Side: d.side, Kind: d.array}
	t := &track{name: name, id: name}
	if name == trackReal {
		t.Trace = d.trace(target, runtime)
	} else {
		if d.array == attach.Methods { // only code has an owner, so only methods can be cut apart
			target.Class = d.unmerged
		}
		t.Trace = target.Replay(runtime)
	}
	t.index = d.index(target, t.Lists)
	t.seek(0, 0)
	return t
}

// seek goes to a Position's call and step. By default that is the last call,
// at the step that makes room or else at its end.
func (t *track) seek(call, step int) {
	t.call = attach.Call{Old: len(t.Lists)}
	if len(t.Calls) == 0 {
		return
	}
	t.number = clamp(call, len(t.Calls), len(t.Calls)) - 1
	t.call = t.Calls[t.number]
	t.ops = t.Ops(t.call)
	telling := slices.IndexFunc(t.ops, func(op attach.Op) bool { return op.Kind == attach.Memmove || op.Kind == attach.ShiftLoop })
	if telling < 0 {
		telling = len(t.ops) - 1
	}
	t.step = clamp(step, telling+2, len(t.ops)+1) - 1
}

// clamp brings a number into 1..most, with a default for 0.
func clamp(n, fallback, most int) int {
	if n == 0 {
		return fallback
	}
	return min(max(n, 1), most)
}

// follow goes to the call in which another runtime's newest list arrives here, and to the same step.
func (t *track) follow(other *track, step int) {
	call := slices.IndexFunc(t.Calls, func(call attach.Call) bool { return call.Total() >= other.call.Total() })
	t.seek(call+1, step)
}

// listAt gives the index in Lists of what a slot holds after the call, and slotOf the reverse.
func (t *track) listAt(slot int) int { return t.call.Total() - 1 - slot }
func (t *track) slotOf(list int) int { return t.call.Total() - 1 - list }

// batches reports lists enough for a memmove, which arrive together and so need none.
// Attached one at a time, the third list is the first to meet an array.
func (t *track) batches() bool { return !t.Takes(attach.Many) && len(t.Lists) >= 3 }

// final reports whether the call leaves the array as it stays.
func (t *track) final() bool { return t.call.Total() == len(t.Lists) }

// amount writes base + unit × lists, in terms of n where one of the lists is the opaque tail.
func amount(base, unit, lists int, tail bool) string {
	if !tail {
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
func (t *track) count(lists int) string { return amount(0, 1, lists, t.HasUnknownBase()) }

// arrayBytes writes its size: a count, padded to a word, then the pointers.
func (d *drawing) arrayBytes(t *track, lists int) string {
	return amount(d.word, d.word, lists, t.HasUnknownBase())
}
