package core

import (
	"runtime"
	"runtime/debug"
)

// PostponeCollection lets the heap grow by some bytes before the next garbage
// collection; those after it come as usual. Most of what a scan allocates stays
// live, so collecting at each doubling on the way costs time and frees little.
// It affects the whole program, so only a front end calls it.
func PostponeCollection(growth uint64) {
	const usualPercent, smallestHeap = 100, 4 << 20
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	debug.SetGCPercent(int(max(100*growth/max(heap.HeapAlloc, smallestHeap), usualPercent)))
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
