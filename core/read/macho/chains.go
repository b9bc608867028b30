package macho

import (
	"github.com/blacktop/go-macho/pkg/fixupchains"

	"catscan/core/text"
)

// readChains reads LC_DYLD_CHAINED_FIXUPS: the pointer format, which dyld
// requires to be the same in every segment, and the imports.
func (m *memory) readChains() {
	data := m.readTable(m.chains)
	header := streamAt(data, 4)
	startsAt, importsAt, namesAt := header.uint32(), header.uint32(), header.uint32()
	importCount, importFormat, compressed := header.uint32(), fixupchains.ImportFormat(header.uint32()), header.uint32()
	names, starts := streamAt(data, namesAt), streamAt(data, startsAt)
	intact := !header.bad && !names.bad && compressed == 0
	count := starts.uint32()
	for i := 0; intact && uint64(i) < count; i++ {
		offset := starts.uint32()
		intact = !starts.bad && (offset == 0 || i < len(m.segments) && m.readStarts(streamAt(data, startsAt+offset), &m.segments[i]))
	}
	if !intact && m.fatal == nil {
		m.fatal = text.New("unread.fixups")
	}
	m.importNames = [][]byte{names.data}
	m.imports = func(index uint64) (importedSymbol, bool) {
		entry, addend, ok := chainedImport(data, importsAt, index, importFormat)
		name := streamAt(names.data, entry.NameOffset())
		symbol := importedSymbol{name: name.cstring(), ordinal: entry.LibOrdinal(), addend: addend}
		if symbol.ordinal < -0x0f { // an unsigned ordinal over 127, not a special one
			symbol.ordinal += 0x100
		}
		return symbol, ok && !name.bad && index < importCount
	}
}

func chainedImport(data []byte, at, index uint64, format fixupchains.ImportFormat) (entry fixupchains.Import, addend int64, ok bool) {
	if format == fixupchains.DC_IMPORT_ADDEND64 {
		s := streamAt(data, at+16*index)
		entry, addend = fixupchains.DyldChainedImport64(s.uint64()), int64(s.uint64())
		return entry, addend, !s.bad
	}
	s := streamAt(data, at+4*uint64(format)*index) // 4 bytes, or 8 with an addend
	entry = fixupchains.DyldChainedImport(s.uint32())
	if format == fixupchains.DC_IMPORT_ADDEND {
		addend = int64(int32(s.uint32()))
	}
	return entry, addend, !s.bad && (format == fixupchains.DC_IMPORT || format == fixupchains.DC_IMPORT_ADDEND)
}

// readStarts reads one dyld_chained_starts_in_segment, and reports whether it is intact.
func (m *memory) readStarts(s stream, segment *segment) bool {
	_, pageSize, format := s.uint32(), s.uint16(), s.uint16()
	_, maxValid, pageCount := s.uint64(), s.uint32(), s.uint16()
	if s.bad || m.pointerFormat != 0 && m.pointerFormat != uint16(format) {
		return false
	}
	m.pointerFormat, m.maxValidPointer = uint16(format), maxValid
	segment.chainStarts, segment.pageSize = s.data[:min(2*int(pageCount), len(s.data))], pageSize
	switch fixupchains.DCPtrKind(format) {
	case fixupchains.DYLD_CHAINED_PTR_64, fixupchains.DYLD_CHAINED_PTR_64_OFFSET, fixupchains.DYLD_CHAINED_PTR_ARM64E,
		fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND, fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND24:
		return m.PointerSize == 8
	case fixupchains.DYLD_CHAINED_PTR_32:
		return m.PointerSize == 4 && m.restoreNonPointers(segment, s.data, pageSize, pageCount)
	default:
		m.fatal = text.New("unread.pointerFormat", "format", int(format))
		return false
	}
}

// restoreNonPointers walks 32-bit chains. Their steps are so short that the linker also puts plain numbers, such as a
// count or a null, into a chain to bridge gaps. Only the walk can tell those from pointers.
func (m *memory) restoreNonPointers(segment *segment, starts []byte, pageSize, pageCount uint64) bool {
	const none, multiple, last = 0xffff, 0x8000, 0x8000
	data := m.readTable(segment.span)
	stepsLeft := len(data) / 4
	walk := func(offset uint64) bool {
		for ; stepsLeft > 0 && offset+4 <= uint64(len(data)); stepsLeft-- {
			raw := uint64(le.Uint32(data[offset:]))
			if target := lowBits(raw, 26); raw>>31 == 0 && target > m.maxValidPointer {
				m.addPatch(segment.address+offset, lowBits(target-(1<<26+m.maxValidPointer)/2, 32))
			}
			next := lowBits(raw>>26, 5)
			if next == 0 {
				stepsLeft--
				return true
			}
			offset += 4 * next
		}
		return false
	}
	pages := stream{data: starts}
	for page := range pageCount {
		switch start := pages.uint16(); {
		case start == none:
		case start&multiple == 0:
			if !walk(page*pageSize + start) {
				return false
			}
		default:
			overflow := streamAt(starts, 2*(start&^multiple))
			for start = 0; start&last == 0; {
				start = overflow.uint16()
				if overflow.bad || !walk(page*pageSize+start&^last) {
					return false
				}
			}
		}
	}
	return !pages.bad
}
