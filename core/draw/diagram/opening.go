package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// This file decides what a picture opens on where the view does not say.

// Concern is a method that a finding is about.
type Concern struct {
	Side     objc.Side
	Selector string
	// Logged is set where a console log disagrees with the predicted winner, and says what ran instead.
	// Ran is that code, if it is one of the class's definitions.
	Logged text.Message
	Ran    Code
}

// openingSide is the side of the marked selector or, with none marked, of the first concern. Failing that it is the
// instance side, unless only the class side has lists from categories.
func openingSide(r *request) objc.Side {
	if r.Selector == "" && r.array == attach.Methods && len(r.Concerns) > 0 && r.hueOf == nil {
		return r.Concerns[0].Side
	}
	relevant := func(side objc.Side) bool {
		if r.Selector != "" {
			return len(attach.EntriesFor(attach.SearchOrder(r.class, side), r.Selector)) > 0 || r.isHooked(side, r.Selector)
		}
		trace := r.trace(attach.ListArray{Class: r.replayed, Side: side, Kind: r.array}, r.runtimes[0])
		return slices.ContainsFunc(trace.Lists, func(slot attach.Slot) bool { return slot.Source == attach.FromCategory })
	}
	if relevant(objc.Meta) && !relevant(objc.Instance) {
		return objc.Meta
	}
	return objc.Instance
}

// openingFocus is the name that the picture is about: the marked selector, or else the first concern of its side, or
// else the first name that collides. A picture that hides its verdicts has none, as it would give the winner away.
func openingFocus(r *request) string {
	if r.HideVerdicts {
		return ""
	}
	table := r.tableOf(r.side, r.array)
	if r.Selector != "" && table.Places(r.Selector) != nil {
		return r.Selector
	}
	for _, concern := range r.Concerns {
		if concern.Side == r.side && r.array == attach.Methods && table.Places(concern.Selector) != nil {
			return concern.Selector
		}
	}
	if len(table.Colliding) > 0 {
		return table.Colliding[0]
	}
	return ""
}

// startOnReplay reports whether the real track has too little to show: where the runtimes compared would not differ,
// where the linker or a batch leaves nothing to move, and where a rival has no slot of its own. A runtime that
// buffers its batches was probably chosen to see just that.
func startOnReplay(actual *track) bool {
	switch {
	case len(actual.runtimes) > 1 && !actual.Takes(attach.Many):
		return true
	case actual.Compact:
		return false
	case !actual.mergedArray:
		return actual.batchAvoidsMemmove() && !actual.Runtime.Buffered
	case actual.focus == "" || !actual.Takes(attach.Many):
		return true
	}
	unmerged := attach.SearchOrder(actual.unmerged, actual.side)
	return slices.ContainsFunc(first(actual.rivals, mostRivals), func(rival int) bool {
		list := actual.collisions.Lists[rival]
		isWhole := slices.ContainsFunc(unmerged, func(l attach.List) bool { return l.MethodList == list.MethodList })
		return actual.collisions.hasDuplicate[rival] || list.Image != nil && !isWhole
	})
}

// decidingCall is the call that attaches the first definition of the name in focus, counted from 1. It is 0 if none does.
func (t *track) decidingCall() int {
	if len(t.rivals) == 0 {
		return 0
	}
	return 1 + slices.IndexFunc(t.Calls, func(call attach.Call) bool { return call.Total() >= len(t.Lists)-t.rivals[0] })
}

// openingCall is the deciding call or else the last, counted from 1. The calls before the first array exists move
// nothing, so if one of those decides, the picture opens on the first that does move the rivals.
func openingCall(t *track) int {
	deciding := t.decidingCall()
	if deciding == 0 {
		return len(t.Calls)
	}
	firstMove := slices.IndexFunc(t.Calls, attach.Call.MakesRoom)
	return max(deciding, firstMove+1)
}

// openingStep is the step that makes room, or else the last, counted from 1. Step 1 is the state before the call.
func openingStep(ops []attach.Op) int {
	makesRoom := func(op attach.Op) bool {
		return op.Kind == attach.Memmove || op.Kind == attach.ShiftLoop || op.Kind == attach.Keep
	}
	if at := slices.IndexFunc(ops, makesRoom); at >= 0 {
		return at + 2
	}
	return len(ops) + 1
}
