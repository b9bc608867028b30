package macho

import (
	"slices"

	"github.com/blacktop/go-macho/types"
)

// CodeAddress strips the Thumb bit from an IMP, as symbols and link maps have it.
func (f *File) CodeAddress(imp uint64) uint64 {
	if f.cpu == types.CPUArm {
		return imp &^ 1
	}
	return imp
}

// Code reads the machine code of an image, a whole section at a time.
type Code struct {
	memory   *memory
	sections map[*region]*codeSection
}

// codeSection holds the function boundaries and the relocated bits of one section of an object.
type codeSection struct {
	starts []uint64
	masked []byte
}

// OpenCode starts reading code. Drop the result to free what it read.
func (f *File) OpenCode() *Code {
	m := f.newMemory()
	for _, r := range m.regions {
		r.window = 0
	}
	return &Code{memory: m, sections: map[*region]*codeSection{}}
}

// Function is the code of one function in an object.
type Function struct {
	code []byte
	// masked marks the bits that a linker may rewrite.
	masked []byte
}

// ReadFunction returns an object's function at an IMP. The function ends at the next symbol or, in case symbols were
// stripped, at the next of imps, which are all the object's IMPs.
func (c *Code) ReadFunction(imp uint64, imps []uint64) (Function, bool) {
	r, offset, data := c.readAt(imp)
	if data == nil {
		return Function{}, false
	}
	s := c.sections[r]
	if s == nil {
		s = &codeSection{starts: c.functionStarts(r, imps), masked: c.relocatedBits(r)}
		c.sections[r] = s
	}
	next, _ := slices.BinarySearch(s.starts, offset+1)
	end := s.starts[next]
	return Function{code: data[:end-offset], masked: s.masked[offset:end]}, true
}

// Holds reports whether a linked image has that function at an IMP.
func (c *Code) Holds(imp uint64, function Function) bool {
	_, _, data := c.readAt(imp)
	if len(data) < len(function.code) {
		return false
	}
	for i, b := range function.code {
		if (b^data[i])&^function.masked[i] != 0 {
			return false
		}
	}
	return true
}

func (c *Code) readAt(imp uint64) (r *region, offset uint64, data []byte) {
	address := c.memory.CodeAddress(imp) + c.memory.slide
	if r = c.memory.regionAt(address); r != nil {
		offset = address - r.address
		data, _ = r.readAt(offset, 1) // code that cannot be read matches nothing
	}
	return r, offset, data
}

// functionStarts gives the offsets at which functions start, and the section's end.
func (c *Code) functionStarts(r *region, imps []uint64) []uint64 {
	starts := []uint64{r.size}
	add := func(address uint64) {
		if offset := address - r.section.address; offset < r.size {
			starts = append(starts, offset)
		}
	}
	for n := range c.memory.loadSymbols().all() {
		if n.defined() {
			add(n.value)
		}
	}
	for _, imp := range imps {
		add(c.memory.CodeAddress(imp))
	}
	slices.Sort(starts)
	return starts
}

// relocatedBits returns a mask of the bits in a section that a linker may rewrite.
func (c *Code) relocatedBits(r *region) []byte {
	const i386ThreadLocal = 5 // GENERIC_RELOC_TLV
	m, masked := c.memory, make([]byte, r.size)
	cover := func(start, end uint64) {
		for i := start; i < min(end, r.size); i++ {
			masked[i] = 0xff
		}
	}
	for reloc := range relocations(m.readTable(r.section.relocations)) {
		switch {
		// A load through the GOT, or of a thread-local variable, may become a lea, so its opcode is masked too.
		case m.cpu == types.CPUAmd64, m.cpu == types.CPUI386 && reloc.kind == i386ThreadLocal:
			cover(max(reloc.offset, 2)-2, reloc.offset+reloc.size)
		case (m.cpu == types.CPUArm64 || m.cpu == types.CPUArm6432) && reloc.kind == uint32(types.ARM64_RELOC_BRANCH26) && reloc.offset+4 <= r.size:
			// The opcode is not masked, or a method that is one tail call would match any code.
			copy(masked[reloc.offset:], []byte{0xff, 0xff, 0xff, 0x03})
		case m.PointerSize == 4 && m.cpu != types.CPUArm6432 && reloc.kind == uint32(types.ARM_RELOC_PAIR):
		default: // a whole instruction: on ARM the size field means something else
			cover(reloc.offset, reloc.offset+max(reloc.size, 4))
		}
	}
	// Optimization hints name more instructions that the linker may rewrite.
	for hints := (stream{data: m.readTable(m.hints)}); len(hints.data) > 0 && hints.uleb() != 0; {
		for count := hints.uleb(); count > 0 && !hints.bad; count-- {
			if offset := hints.uleb() - r.section.address; offset < r.size {
				cover(offset, offset+4)
			}
		}
	}
	return masked
}
