package macho

import (
	"maps"
	"slices"
	"sync/atomic"
)

// CanFork reports whether several goroutines can read the image at once. In a zip,
// in an object, and with the imports of old images, reading changes the File.
func (m *memory) CanFork() bool { return !m.forwardOnly && m.chains.size+m.binds.size > 0 }

// fork gives a view of the image for one goroutine, with no faults yet.
func (m *memory) fork() *memory {
	own := *m
	own.hot, own.faults, own.earned = slices.Clone(m.hot), 0, new(atomic.Int64)
	return &own
}

// Fork gives a Code for one goroutine. CanFork must hold.
// A fork is not closed, and the addresses that it gives to imports are its own.
func (c *Code) Fork() *Code {
	own := *c
	own.memory, own.imported, own.numbers = c.fork(), slices.Clone(c.imported), maps.Clone(c.numbers)
	own.fixedUp = nil
	return &own
}
