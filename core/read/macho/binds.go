package macho

import (
	"github.com/blacktop/go-macho/pkg/fixupchains"
	"github.com/blacktop/go-macho/types"

	"catscan/core/text"
)

// binder runs the bind opcodes of LC_DYLD_INFO. Rebases need no work, as the word on disk is already the unslid
// address.
type binder struct {
	// lazy, if set, collects the symbol of each lazy pointer. Those opcodes are many short programs in a row.
	lazy map[uint64]importedSymbol
	*memory
	stream
	table   []importedSymbol
	symbol  importedSymbol
	segment *segment
	offset  uint64
	// threaded is set for arm64e's threaded binds. They only build the table, and the pointers index it.
	threaded bool
	// bindsLeft starts at the number of words in the file, and so bounds a repeat count.
	bindsLeft uint64
}

func (m *memory) readBinds() {
	b := binder{memory: m, stream: stream{data: m.readTable(m.binds)}, bindsLeft: m.size / uint64(m.PointerSize)}
	m.importNames = [][]byte{b.data, m.readTable(m.lazyBinds)}
	for len(b.data) > 0 {
		b.step()
	}
	if b.bad {
		m.noteError(text.New("unread.fixups"))
	}
	table := b.table
	m.imports = func(index uint64) (importedSymbol, bool) {
		if index >= uint64(len(table)) {
			return importedSymbol{}, false
		}
		return table[index], true
	}
}

func (b *binder) step() {
	code, word := b.byte(), uint64(b.PointerSize)
	immediate := code & types.BIND_IMMEDIATE_MASK
	switch code & types.BIND_OPCODE_MASK {
	case types.BIND_OPCODE_DONE:
		if b.lazy == nil {
			b.data = nil
		}
	case types.BIND_OPCODE_SET_DYLIB_ORDINAL_IMM:
		b.symbol.ordinal = int(immediate)
	case types.BIND_OPCODE_SET_DYLIB_ORDINAL_ULEB:
		b.symbol.ordinal = int(min(b.uleb(), 1<<20))
	case types.BIND_OPCODE_SET_DYLIB_SPECIAL_IMM:
		b.symbol.ordinal = int(int8(immediate<<4) >> 4)
	case types.BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM:
		b.symbol.name = b.cstring()
	case types.BIND_OPCODE_SET_TYPE_IMM:
	case types.BIND_OPCODE_SET_ADDEND_SLEB:
		b.symbol.addend = b.sleb()
	case types.BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB:
		if int(immediate) >= len(b.segments) {
			b.fail()
			return
		}
		b.segment, b.offset = &b.segments[immediate], b.uleb()
	case types.BIND_OPCODE_ADD_ADDR_ULEB:
		b.offset += b.uleb()
	case types.BIND_OPCODE_DO_BIND:
		b.bindHere(0)
	case types.BIND_OPCODE_DO_BIND_ADD_ADDR_ULEB:
		b.bindHere(b.uleb())
	case types.BIND_OPCODE_DO_BIND_ADD_ADDR_IMM_SCALED:
		b.bindHere(uint64(immediate) * word)
	case types.BIND_OPCODE_DO_BIND_ULEB_TIMES_SKIPPING_ULEB:
		for count, skip := b.uleb(), b.uleb(); count > 0 && !b.bad; count-- {
			b.bindHere(skip)
		}
	case types.BIND_OPCODE_THREADED:
		if immediate == types.BIND_SUBOPCODE_THREADED_SET_BIND_ORDINAL_TABLE_SIZE_ULEB {
			b.uleb()
			b.threaded, b.pointerFormat = true, uint16(fixupchains.DYLD_CHAINED_PTR_ARM64E)
		} else if b.segment != nil {
			b.threadStarts = append(b.threadStarts, b.segment.address+b.offset)
		}
	default:
		b.fail()
	}
}

func (b *binder) bindHere(skip uint64) {
	if b.PointerSize == 4 {
		b.offset = lowBits(b.offset, 32) // a step back is written as a sum that wraps
	}
	if b.bindsLeft == 0 || !b.threaded && (b.segment == nil || b.offset >= b.segment.size) {
		b.fail()
		return
	}
	b.bindsLeft--
	if b.lazy != nil && b.segment != nil {
		b.lazy[b.segment.address+b.offset] = b.symbol
		return
	}
	if b.threaded || len(b.table) == 0 || b.table[len(b.table)-1] != b.symbol {
		b.table = append(b.table, b.symbol)
	}
	// Two binds in five are of a class's cache field, which nothing here reads.
	if !b.threaded && b.symbol.name != "__objc_empty_cache" {
		b.addPatch(b.segment.address+b.offset, bindTag|uint64(len(b.table)-1))
	}
	b.offset += uint64(b.PointerSize) + skip
}

// readLazyBinds gives the symbol that each lazy pointer gets on its first call, by the pointer's address.
func (m *memory) readLazyBinds() map[uint64]importedSymbol {
	data := m.readTable(m.lazyBinds)
	b := binder{memory: m, stream: stream{data: data}, bindsLeft: uint64(len(data)), lazy: map[uint64]importedSymbol{}}
	for len(b.data) > 0 {
		b.step()
	}
	return b.lazy
}
