// Package parallel shares work among the processor's cores.
package parallel

import (
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Workers is the greatest number of calls that For has under way at once.
func Workers() int { return runtime.GOMAXPROCS(0) }

// For calls work with each index below count, starting them in order. Calls with the same worker, a number below
// Workers, never overlap. A panic in a call, also one from reading a mapped file that has shrunk, becomes the caller's.
func For(count int, work func(worker, index int)) {
	var taken atomic.Int64
	takeTurns := func(worker int) {
		for index := int(taken.Add(1)) - 1; index < count; index = int(taken.Add(1)) - 1 {
			work(worker, index)
		}
	}
	var helpers sync.WaitGroup
	var panicked atomic.Pointer[any]
	for worker := 1; worker < min(Workers(), count); worker++ {
		helpers.Go(func() {
			debug.SetPanicOnFault(true)
			defer func() {
				if cause := recover(); cause != nil {
					panicked.Store(&cause)
				}
			}()
			takeTurns(worker)
		})
	}
	defer func() {
		helpers.Wait()
		if cause := panicked.Load(); cause != nil {
			panic(*cause)
		}
	}()
	takeTurns(0)
}
