package core

import (
	"runtime"
	"runtime/debug"
)

// PostponeCollection lets the heap, which holds so many live bytes, grow by some more before the next garbage
// collection; those after it come as usual. Most of what a scan allocates stays
// live, so collecting at each doubling on the way costs time and frees little.
// It affects the whole program, so only a front end calls it.
func PostponeCollection(live, growth uint64) {
	const smallestHeap = 4 << 20
	debug.SetGCPercent(int(max(100*growth/max(live, smallestHeap), uint64(usualPercent()))))
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usualPercent())
}

// usualPercent is how far the heap grows between collections. It is less in WebAssembly, whose memory never shrinks.
func usualPercent() int {
	if runtime.GOARCH == "wasm" {
		return 65
	}
	return 100
}
