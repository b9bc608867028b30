package macho

import (
	"cmp"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// CodeAddress strips the Thumb bit from an IMP, as symbols and link maps have it.
func (f *File) CodeAddress(imp uint64) uint64 {
	if f.cpu == types.CPUArm {
		return imp &^ 1
	}
	return imp
}

// Code is an image as its instructions see it. An object is linked in memory,
// so that it reads as a linked image does, and every import is given an address.
// What cannot be read is nil or zero.
type Code struct {
	*memory
	// sorted holds every section by address, also those that have no bytes in the file.
	sorted []*section
	// imported holds the imports that have been given an address, by their number.
	imported                     []importedSymbol
	numbers                      map[importedSymbol]uint64
	lazy                         map[uint64]importedSymbol
	hasExceptions, hasUnwindInfo bool
	// These are read on first use.
	starts          []uint64
	lsdaIndex       []byte
	thumb           map[uint64]bool
	indirect        []byte
	fields          map[*region][]CodeField
	fixedUp         map[*region][]bool
	exceptionTables map[uint64]uint64
}

// Content is what a section holds.
type Content uint8

// The kinds of content.
const (
	// Opaque is anything of unknown meaning, and whatever is in no section.
	Opaque Content = iota
	Instructions
	Stubs
	// Pointers are set once, by the loader or the runtime: the GOT and class references.
	Pointers
	SelectorPointers
	ProtocolPointers
	CStrings
	CFStrings
	// ConstantObjects are the NSNumber, NSArray and NSDictionary literals that the compiler laid out.
	ConstantObjects
	// Constants hold no pointers, and ConstantPointers may.
	Constants
	ConstantPointers
	Variables
	Imports
)

// OpenCode starts reading code. Close the result to free what it read.
func (f *File) OpenCode() *Code {
	if f.Kind == objc.Object {
		f.preloadCode(f.newMemory(), f.nlists, f.strings)
	} else if f.forwardOnly {
		f.preloaded, f.setAside = append(f.preloaded, f.setAside...), nil
		f.preloadCode(f.linkedMemory(), f.codeTables()...)
	}
	f.codeOpen = true
	c := &Code{memory: f.linkedMemory(), numbers: map[importedSymbol]uint64{}}
	c.hasExceptions, c.hasUnwindInfo = f.HasSection("__gcc_except_tab"), f.HasSection(unwindInfo) || f.HasSection(compactUnwind)
	for i := range f.sections {
		c.sorted = append(c.sorted, &f.sections[i])
	}
	slices.SortFunc(c.sorted, func(a, b *section) int { return cmp.Or(cmp.Compare(a.address, b.address), cmp.Compare(a.size, b.size)) })
	if f.Kind == objc.Object {
		for _, r := range c.regions {
			c.linkWhenRead(r)
		}
	}
	return c
}

// preloadCode reads, front to back, all that reading the code may need. The file may be in a zip, as may a member's library.
func (f *File) preloadCode(m *memory, spans ...span) {
	for _, r := range m.regions {
		if r.whole == nil && r.section.isReadWithCode() {
			r.window, spans = 0, append(spans, r.span, r.section.relocations)
		}
	}
	f.preload(spans)
}

// isReadWithCode reports whether reading code may need a section.
func (s *section) isReadWithCode() bool {
	return s.content != Variables && s.content != Opaque || s.holdsOwnData() || s.name == unwindInfo || s.name == compactUnwind
}

// holdsOwnData reports whether a section is for the program's variables, or its constants with pointers. It may have any name.
func (s *section) holdsOwnData() bool {
	custom := s.content == Opaque && s.segment != "__TEXT" && s.segment != "__LLVM" && !s.flags.IsDebug()
	return s.content == ConstantPointers || (s.content == Variables || custom) && !s.isMetadata()
}

// Close frees the code and the data that were read.
func (c *Code) Close() {
	c.codeOpen = false
	c.dropPreloaded()
	if c.walked != nil {
		c.keepOnlySelectors()
	} else {
		c.preloaded, c.symbols = nil, nil
	}
}

// Slide is what to add to an address of the model to get the Code's.
func (c *Code) Slide() uint64 { return c.slide }

func (s *section) classify() Content {
	switch s.name {
	case "__objc_stubs":
		return Stubs
	case "__stub_helper", "__objc_msgrefs", unwindInfo, compactUnwind, "__eh_frame":
		return Opaque
	case selectorReferences:
		return SelectorPointers
	case "__objc_classrefs", "__objc_superrefs", "__auth_ptr":
		return Pointers
	case "__objc_protorefs":
		return ProtocolPointers
	case "__cfstring":
		return CFStrings
	case "__objc_intobj", "__objc_floatobj", "__objc_doubleobj", "__objc_arrayobj", "__objc_dictobj":
		return ConstantObjects
	}
	switch flags := s.flags; {
	case flags.IsSymbolStubs():
		return Stubs
	case flags.IsPureInstructions():
		return Instructions
	case flags.IsNonLazySymbolPointers(), flags.IsLazySymbolPointers(), flags.IsThreadLocalVariablePointers():
		return Pointers
	case flags.IsCstringLiterals():
		return CStrings
	case s.segment == "__TEXT":
		return Constants
	case s.name == "__const":
		return ConstantPointers
	case strings.HasPrefix(s.segment, "__DATA") || strings.HasPrefix(s.segment, "__AUTH"):
		return Variables
	default:
		return Opaque
	}
}

// ContentAt says what is at an address, and names its section.
func (c *Code) ContentAt(address uint64) (content Content, name string) {
	if _, ok := c.ImportAt(address); ok {
		return Imports, ""
	}
	if _, ok := c.gotSymbol(address); ok {
		return Pointers, "__got"
	}
	after := sort.Search(len(c.sorted), func(i int) bool { return c.sorted[i].address+c.slide > address })
	if after == 0 || address-c.slide-c.sorted[after-1].address >= c.sorted[after-1].size {
		return Opaque, ""
	}
	return c.sorted[after-1].content, c.sorted[after-1].name
}

// ReadBytes gives so many bytes at an address.
func (c *Code) ReadBytes(address, size uint64) []byte { return c.readBytes(address, size, "code") }

// ReadString gives the C string at an address.
func (c *Code) ReadString(address uint64) (string, bool) { return c.readString(address, "code") }

// ReadNumber gives the word at an address, which must hold no pointer.
func (c *Code) ReadNumber(address uint64) (uint64, bool) {
	if data := c.ReadBytes(address, uint64(c.PointerSize)); data != nil {
		return c.word(data), true
	}
	return 0, false
}

// ReadPointer gives the address that the pointer at an address leads to.
func (c *Code) ReadPointer(address uint64) uint64 {
	if index, ok := c.gotSymbol(address); ok {
		return c.target(c.relocationTarget(relocation{symbol: index, external: true}))
	}
	// An image that is older than LC_DYLD_INFO names the target of a symbol pointer as a 32-bit object does.
	if !c.hasExportTrie() && (c.Kind != objc.Object || c.is32BitCPU()) {
		if target := c.ReadIndirect(address); target != 0 {
			return target
		}
	}
	if _, name := c.ContentAt(address); name == "__la_symbol_ptr" {
		if c.lazy == nil {
			c.lazy = c.readLazyBinds()
		}
		if symbol, ok := c.lazy[address]; ok {
			return c.addressOf(symbol)
		}
	}
	if data := c.ReadBytes(address, uint64(c.PointerSize)); data != nil {
		return c.targetAt(address, data)
	}
	return 0
}

// targetAt decodes the pointer that was read from an address.
func (c *Code) targetAt(address uint64, data []byte) uint64 {
	p := c.pointer(data)
	if !p.isBind() {
		return uint64(p)
	}
	return c.targetPlus(p, c.ownAddend(address, c.word(data)))
}

// ReadProtocolName gives the name of the protocol_t at an address.
func (c *Code) ReadProtocolName(address uint64) (string, bool) {
	return c.ReadString(c.ReadPointer(address + c.offset(&protocolName)))
}

// ReadSections yields the address and the bytes of each section that has a kind of content.
func (c *Code) ReadSections(content Content) iter.Seq2[uint64, []byte] {
	return func(yield func(uint64, []byte) bool) {
		for _, r := range c.regions {
			if r.section.content != content {
				continue
			}
			r.window, r.windows = 0, nil
			if data := c.ReadBytes(r.address, r.size); data != nil && !yield(r.address, data) {
				return
			}
		}
	}
}

// FindPointers gives, for each wanted address, the program's own variables and constants that point to it.
func (c *Code) FindPointers(wanted func(address uint64) bool) map[uint64][]uint64 {
	found := map[uint64][]uint64{}
	for _, r := range c.regions {
		if !r.section.holdsOwnData() {
			continue
		}
		data := c.ReadBytes(r.address, r.size)
		for at := 0; at+c.PointerSize <= len(data); at += c.PointerSize {
			// On arm64, C++ sets the top bit of the pointer to a type's name, which then looks like a bind.
			p := c.pointer(data[at:])
			if target := uint64(p &^ bindTag); wanted(target) && !c.isImport(p) && !c.HoldsNumbers(r.address+uint64(at), 1) {
				found[target] = append(found[target], r.address+uint64(at))
			}
		}
	}
	return found
}
