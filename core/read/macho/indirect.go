package macho

import (
	"cmp"
	"slices"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// is32BitCPU is true of 32-bit ARM and i386. Their objects hold each distance to a symbol of their own in the instruction
// already, and reach other symbols through pointers of their own, so they are not linked in memory.
func (f *File) is32BitCPU() bool { return f.cpu == types.CPUArm || f.cpu == types.CPUI386 }

// ReadIndirect gives the address that a stub or a symbol pointer stands for, by the table of indirect symbols. It is 0 if that names none.
func (c *Code) ReadIndirect(address uint64) uint64 {
	r, size := c.regionAt(address), uint64(c.PointerSize)
	switch {
	case r != nil && r.section.flags.IsSymbolStubs():
		size = max(r.section.stubSize, 1)
	case r == nil || !r.section.flags.IsNonLazySymbolPointers() && !r.section.flags.IsLazySymbolPointers():
		return 0
	}
	if c.indirect == nil {
		c.indirect = c.readTable(c.indirectSymbols)
	}
	entry := streamAt(c.indirect, 4*(r.section.firstIndirect+(address-r.address)/size))
	symbol, ok := c.loadSymbols().entry(entry.uint32())
	switch {
	case entry.bad || !ok:
		return 0
	case symbol.defined():
		return c.slide + symbol.address()
	default:
		return c.addressOf(importedSymbol{name: c.loadSymbols().readName(symbol), ordinal: c.ordinalOf(symbol)})
	}
}

// CodeField is a place in an object that the linker fills in.
type CodeField struct {
	Address uint64
	// Callee is set where a 32-bit call names its target by a symbol, and not by its distance.
	Callee uint64
}

// ReadCodeFields gives, in order, the fields from one address of a section up to another. A linked image has none.
func (c *Code) ReadCodeFields(start, end uint64) []CodeField {
	r := c.regionAt(start)
	if r == nil || c.Kind != objc.Object {
		return nil
	}
	fields, known := c.fields[r]
	if !known {
		for reloc := range relocations(c.readTable(r.section.relocations)) {
			if reloc.external && reloc.pcRelative {
				fields = append(fields, CodeField{r.address + reloc.offset, c.target(c.relocationTarget(reloc))})
			} else if !c.is32BitCPU() || reloc.kind != uint32(types.ARM_RELOC_PAIR) { // as on i386, a pair only adds to the entry before it
				fields = append(fields, CodeField{Address: r.address + reloc.offset})
			}
		}
		slices.SortFunc(fields, func(a, b CodeField) int { return cmp.Compare(a.Address, b.Address) })
		if c.fields == nil {
			c.fields = map[*region][]CodeField{}
		}
		c.fields[r] = fields
	}
	byAddress := func(f CodeField, address uint64) int { return cmp.Compare(f.Address, address) }
	first, _ := slices.BinarySearchFunc(fields, start, byAddress)
	last, _ := slices.BinarySearchFunc(fields, end, byAddress)
	return fields[first:max(first, last)]
}

// noteThumb takes the Thumb bit off a function's start, and remembers it.
func (c *Code) noteThumb(address uint64) uint64 {
	start := c.CodeAddress(address)
	if start != address {
		if c.thumb == nil {
			c.thumb = map[uint64]bool{}
		}
		c.thumb[start] = true
	}
	return start
}

// IsThumb reports whether a function that FindFunction gave is Thumb code. An object's pointers to it do not say.
func (c *Code) IsThumb(start uint64) bool { return c.thumb[start] }
