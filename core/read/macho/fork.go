package macho

import (
	"maps"
	"slices"
	"sync/atomic"
)

// canFork reports whether several goroutines can read the image at once. In a zip,
// in an object, and with the imports of old images, reading changes the File.
func (m *memory) canFork() bool { return !m.forwardOnly && m.chains.size+m.binds.size > 0 }

// fork gives a view of the image for one goroutine, with no faults yet.
func (m *memory) fork() *memory {
	own := *m
	own.hot, own.faults, own.earned = slices.Clone(m.hot), 0, new(atomic.Int64)
	return &own
}

// Fork gives a Code for one goroutine, or nil if the image cannot be shared.
// A fork is not closed, and the addresses that it gives to imports are its own.
func (c *Code) Fork() *Code {
	if !c.canFork() {
		return nil
	}
	own := *c
	own.memory, own.imported, own.numbers = c.fork(), slices.Clone(c.imported), maps.Clone(c.numbers)
	return &own
}
