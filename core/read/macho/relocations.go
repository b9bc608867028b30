package macho

import (
	"iter"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/text"
)

const (
	relocationSize = 8
	// authenticatedPointer is ARM64_RELOC_AUTHENTICATED_POINTER, which go-macho lacks.
	authenticatedPointer = 11
)

type relocation struct {
	offset uint64
	// symbol indexes the symbol table if external is set.
	symbol               uint64
	size                 uint64
	kind                 uint32
	external, pcRelative bool
}

func relocations(data []byte) iter.Seq[relocation] {
	return func(yield func(relocation) bool) {
		for ; len(data) >= relocationSize; data = data[relocationSize:] {
			first, second := le.Uint32(data), le.Uint32(data[4:])
			r := relocation{
				offset: uint64(first), symbol: lowBits(uint64(second), 24), pcRelative: second>>24&1 != 0,
				size: 1 << (second >> 25 & 3), external: second>>27&1 != 0, kind: second >> 28,
			}
			if scattered := first>>31 != 0; scattered {
				r = relocation{
					offset: lowBits(uint64(first), 24), kind: first >> 24 & 15, size: 1 << (first >> 28 & 3), pcRelative: first>>30&1 != 0,
				}
			}
			if !yield(r) {
				return
			}
		}
	}
}

// relocate links bytes of an object's section, which were read from start, in place.
func (m *memory) relocate(s *section, table []byte, start uint64, data []byte) {
	arm64 := m.cpu == types.CPUArm64 || m.cpu == types.CPUArm6432
	var subtracting bool
	for r := range relocations(table) {
		subtractor := arm64 && r.kind == uint32(types.ARM64_RELOC_SUBTRACTOR) ||
			m.cpu == types.CPUAmd64 && r.kind == uint32(types.X86_64_RELOC_SUBTRACTOR)
		difference := subtractor || subtracting
		subtracting = subtractor
		authenticated := arm64 && r.kind == authenticatedPointer
		if r.kind != 0 && !subtractor && !authenticated || r.pcRelative {
			continue
		}
		if r.offset+r.size > s.size {
			m.noteError(text.New("unread.fixups"))
		}
		if r.offset < start || r.offset-start+r.size > uint64(len(data)) {
			continue
		}
		switch at := data[r.offset-start:]; {
		case difference && r.size == 4: // an entry of a relative method list
			if target := m.relocationTarget(r); subtractor {
				le.PutUint32(at, le.Uint32(at)-uint32(target))
			} else {
				le.PutUint32(at, le.Uint32(at)+uint32(target))
			}
		case !difference && r.size == uint64(m.PointerSize):
			addend := m.word(at)
			if authenticated { // the upper half says how to sign
				addend = uint64(int32(addend))
			}
			target := m.relocationTarget(r)
			if !target.isBind() {
				if m.CodeAddress(uint64(target)) != uint64(target) { // the addend may have the Thumb bit too
					addend = m.CodeAddress(addend)
				}
				target += pointer(addend)
			} else {
				m.keepAddend(m.slide+s.address+r.offset, addend)
			}
			m.putWord(at, uint64(target))
		}
	}
}

// keepAddend remembers the word that a bind is about to overwrite.
func (m *memory) keepAddend(address, word uint64) {
	if word == 0 {
		return
	}
	if m.relocatedAddends == nil {
		m.relocatedAddends = map[uint64]int64{}
	}
	unused := 64 - 8*m.PointerSize
	m.relocatedAddends[address] = int64(word<<unused) >> unused
}

// relocationTarget gives what to add to the stored word.
func (m *memory) relocationTarget(r relocation) pointer {
	if !r.external {
		return pointer(m.slide)
	}
	symbol, ok := m.loadSymbols().entry(r.symbol)
	switch {
	case !ok:
		m.noteError(text.New("unread.fixups"))
		return 0
	case symbol.defined():
		return pointer(m.slide + symbol.address())
	default:
		return pointer(bindTag | r.symbol)
	}
}

// importSymbols makes the symbol table the table of imports, as relocations have it.
func (m *memory) importSymbols() {
	symbols := m.loadSymbols()
	m.noteError(symbols.err)
	symbols.expectLookups(m.SymbolCount())
	if names, err := symbols.names.readAt(0, m.strings.size); err == nil {
		m.importNames = [][]byte{names}
	}
	m.imports = func(index uint64) (importedSymbol, bool) {
		entry, ok := symbols.entry(index)
		symbol := importedSymbol{name: symbols.readName(entry), ordinal: m.ordinalOf(entry)}
		return symbol, ok && symbol.name != ""
	}
}

// ordinalOf says where an undefined symbol is to be found.
func (f *File) ordinalOf(entry nlist) int {
	const firstSpecial = 0xfe
	switch ordinal := int(entry.desc >> 8); {
	case f.Kind == objc.Object || !f.flags.TwoLevel():
		return ordinalFlat
	case ordinal >= firstSpecial:
		return int(int8(ordinal))
	default:
		return ordinal
	}
}

// readExternalRelocations binds an image that is older than LC_DYLD_INFO.
func (m *memory) readExternalRelocations() {
	if m.externalRelocs.size == 0 {
		return
	}
	m.importSymbols()
	var base uint64
	for _, s := range m.segments {
		base = s.address
		if s.writable || m.cpu != types.CPUAmd64 && !m.flags.SplitSegs() {
			break
		}
	}
	for r := range relocations(m.readTable(m.externalRelocs)) {
		if r.external && !r.pcRelative {
			m.addPatch(base+r.offset, uint64(m.relocationTarget(r)))
		}
	}
}
