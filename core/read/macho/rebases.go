package macho

import (
	"slices"

	"github.com/blacktop/go-macho/pkg/fixupchains"
	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// fixupStride is the alignment that dyld requires of a pointer.
const fixupStride = 4

// HoldsNumbers reports whether it is certain that no pointer lies in so many bytes at an address.
// The bytes do not tell, since a number can look like an address.
func (c *Code) HoldsNumbers(address, size uint64) bool {
	r := c.regionAt(address)
	if r == nil || size > r.size-(address-r.address) {
		return false
	}
	if _, known := c.fixedUp[r]; !known {
		if c.fixedUp == nil {
			c.fixedUp = map[*region][]bool{}
		}
		c.fixedUp[r] = c.readFixedUp(r)
	}
	fixedUp, offset := c.fixedUp[r], address-r.address
	for at := offset / fixupStride; fixedUp != nil && at*fixupStride < offset+size; at++ {
		if fixedUp[at] {
			return false
		}
	}
	return fixedUp != nil
}

// readFixedUp marks each four bytes of a section that the loader or the linker writes to. It gives nil for the formats that it does not follow.
func (c *Code) readFixedUp(r *region) []bool {
	if c.ReadBytes(r.address, r.size) == nil {
		return nil
	}
	fixedUp := make([]bool, r.size/fixupStride+3)
	mark := func(address uint64) {
		if offset := address - r.address; offset < r.size {
			fixedUp[offset/fixupStride], fixedUp[(offset+uint64(c.PointerSize)-1)/fixupStride] = true, true
		}
	}
	switch {
	case c.Kind == objc.Object:
		for _, field := range c.ReadCodeFields(r.address, r.address+r.size) {
			mark(field.Address)
		}
	case c.pointerFormat != 0 && c.PointerSize == 8 && c.walkChains(r, mark):
	case c.pointerFormat == 0 && c.rebases.size > 0 && c.readRebases(mark):
		for _, p := range r.patches {
			mark(r.address + p.offset)
		}
	default:
		return nil
	}
	return fixedUp
}

// walkChains visits the fixups in the pages of a section, and reports whether it could read them all.
func (c *Code) walkChains(r *region, visit func(address uint64)) bool {
	const none, largestPage = 0xffff, 1 << 14
	bits, stride := uint(11), uint64(8)
	if format := fixupchains.DCPtrKind(c.pointerFormat); format == fixupchains.DYLD_CHAINED_PTR_64 || format == fixupchains.DYLD_CHAINED_PTR_64_OFFSET {
		bits, stride = 12, 4
	}
	firsts := slices.Clone(c.threadStarts)
	for _, s := range c.segments {
		for page, starts := s.address, (stream{data: s.chainStarts}); len(starts.data) > 0 && c.charge(1); page += s.pageSize {
			if offset := starts.uint16(); offset != none {
				firsts = append(firsts, page+offset)
			}
		}
	}
	for _, address := range firsts {
		for next := uint64(1); next != 0 && address+largestPage > r.address && address < r.address+r.size; address += next * stride {
			word, ok := c.ReadNumber(address)
			if !ok || !c.charge(1) {
				return false
			}
			visit(address)
			next = lowBits(word>>51, bits)
		}
	}
	return c.charge(int64(len(firsts)))
}

// readRebases runs the rebase opcodes of LC_DYLD_INFO, and reports whether they are intact.
func (c *Code) readRebases(visit func(address uint64)) bool {
	s, word := stream{data: c.readTable(c.rebases)}, uint64(c.PointerSize)
	var address uint64
	rebase := func(count, skip uint64) {
		if count > c.size || !c.charge(int64(count)) {
			s.fail()
			return
		}
		for ; count > 0; count-- {
			visit(lowBits(address, 8*uint(word)))
			address += word + skip
		}
	}
	for len(s.data) > 0 && c.charge(1) {
		code := s.byte()
		switch immediate := uint64(code & types.REBASE_IMMEDIATE_MASK); code & types.REBASE_OPCODE_MASK {
		case types.REBASE_OPCODE_DONE, types.REBASE_OPCODE_SET_TYPE_IMM:
		case types.REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
			if immediate >= uint64(len(c.segments)) {
				return false
			}
			address = c.segments[immediate].address + s.uleb()
		case types.REBASE_OPCODE_ADD_ADDR_ULEB:
			address += s.uleb()
		case types.REBASE_OPCODE_ADD_ADDR_IMM_SCALED:
			address += immediate * word
		case types.REBASE_OPCODE_DO_REBASE_IMM_TIMES:
			rebase(immediate, 0)
		case types.REBASE_OPCODE_DO_REBASE_ULEB_TIMES:
			rebase(s.uleb(), 0)
		case types.REBASE_OPCODE_DO_REBASE_ADD_ADDR_ULEB:
			rebase(1, s.uleb())
		case types.REBASE_OPCODE_DO_REBASE_ULEB_TIMES_SKIPPING_ULEB:
			rebase(s.uleb(), s.uleb())
		default:
			return false
		}
	}
	return !s.bad && len(s.data) == 0
}
