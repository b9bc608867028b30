package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
)

// This file decides what a picture opens on where the view does not say.

// openingSide is the instance side, unless only the class side has the marked selector or, with none marked, lists from categories.
func openingSide(r *request) objc.Side {
	relevant := func(side objc.Side) bool {
		if r.Selector != "" {
			return len(attach.EntriesFor(attach.SearchOrder(r.class, side), r.Selector)) > 0
		}
		trace := r.trace(attach.ListArray{Class: r.unmerged, Side: side, Kind: r.array}, r.runtimes[0])
		return slices.ContainsFunc(trace.Lists, func(slot attach.Slot) bool { return slot.Source == attach.FromCategory })
	}
	if relevant(objc.Meta) && !relevant(objc.Instance) {
		return objc.Meta
	}
	return objc.Instance
}

// startOnReplay reports whether the real track has too little to show: where the runtimes compared
// would not differ, and where the linker or a batch leaves nothing to move. A runtime that
// buffers its batches was probably chosen to see just that.
func startOnReplay(actual *track) bool {
	if len(actual.runtimes) > 1 {
		return !actual.Takes(attach.Many)
	}
	return !actual.Compact && (actual.mergedArray || actual.batchAvoidsMemmove() && !actual.Runtime.Buffered)
}

// openingCall is the last call, counted from 1.
func openingCall(t *track) int { return len(t.Calls) }

// openingStep is the step that makes room, or else the last, counted from 1. Step 1 is the state before the call.
func openingStep(ops []attach.Op) int {
	if at := slices.IndexFunc(ops, func(op attach.Op) bool { return op.Kind == attach.Memmove || op.Kind == attach.ShiftLoop }); at >= 0 {
		return at + 2
	}
	return len(ops) + 1
}
