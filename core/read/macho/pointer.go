package macho

import (
	"github.com/blacktop/go-macho/pkg/fixupchains"

	"catscan/core/objc"
)

// pointer is a word after fixups: null, an address, or bindTag with the index
// of an import. Every fixup format and both word sizes come down to this.
type pointer uint64

const (
	bindTag = 1 << 63
	// bindTag32 is how a bind is stored in a 32-bit word, above any image's addresses.
	bindTag32 = 0xf000_0000
)

func (p pointer) isBind() bool { return p&bindTag != 0 }

// importedSymbol is the symbol that a bind names.
type importedSymbol struct {
	name string
	// ordinal counts Links from 1, or is one of the constants below.
	ordinal int
	// addend is the distance from the symbol to where the bind points.
	addend int64
}

const (
	ordinalSelf = 0
	ordinalMain = -1
	ordinalFlat = -2
)

func (m *memory) word(data []byte) uint64 {
	if m.PointerSize == 8 {
		return le.Uint64(data)
	}
	return uint64(le.Uint32(data))
}

func (m *memory) putWord(data []byte, value uint64) {
	switch {
	case m.PointerSize == 8:
		le.PutUint64(data, value)
	case pointer(value).isBind():
		le.PutUint32(data, bindTag32|uint32(value))
	default:
		le.PutUint32(data, uint32(value))
	}
}

// pointer decodes the word that data starts with. A chained pointer holds its own target, so the chain is not walked.
func (m *memory) pointer(data []byte) pointer {
	raw := m.word(data)
	if raw == 0 {
		return 0
	}
	switch format := fixupchains.DCPtrKind(m.pointerFormat); format {
	case 0:
		if m.PointerSize == 4 && raw >= bindTag32 {
			return pointer(bindTag | raw&^bindTag32)
		}
		return pointer(raw)
	case fixupchains.DYLD_CHAINED_PTR_64, fixupchains.DYLD_CHAINED_PTR_64_OFFSET:
		if raw>>63 != 0 {
			return pointer(bindTag | lowBits(raw, 24))
		}
		if format == fixupchains.DYLD_CHAINED_PTR_64 {
			return pointer(lowBits(raw, 36))
		}
		return pointer(m.base + lowBits(raw, 36))
	case fixupchains.DYLD_CHAINED_PTR_32:
		if raw>>31 != 0 {
			return pointer(bindTag | lowBits(raw, 20))
		}
		return pointer(lowBits(raw, 26))
	default:
		return m.arm64ePointer(raw, format)
	}
}

func (m *memory) arm64ePointer(raw uint64, format fixupchains.DCPtrKind) pointer {
	authenticated, bind := raw>>63 != 0, raw>>62&1 != 0
	switch {
	case bind && format == fixupchains.DYLD_CHAINED_PTR_ARM64E_USERLAND24:
		return pointer(bindTag | lowBits(raw, 24))
	case bind:
		return pointer(bindTag | lowBits(raw, 16))
	case authenticated:
		return pointer(m.base + lowBits(raw, 32))
	case format == fixupchains.DYLD_CHAINED_PTR_ARM64E:
		return pointer(lowBits(raw, 43))
	default:
		return pointer(m.base + lowBits(raw, 43))
	}
}

// ownAddend gives what the bind at an address adds to its import. Only code needs that, so a pointer leaves it out.
func (m *memory) ownAddend(address, raw uint64) int64 {
	switch fixupchains.DCPtrKind(m.pointerFormat) {
	case 0:
		return m.relocatedAddends[address]
	case fixupchains.DYLD_CHAINED_PTR_64, fixupchains.DYLD_CHAINED_PTR_64_OFFSET:
		return int64(lowBits(raw>>24, 8))
	case fixupchains.DYLD_CHAINED_PTR_32:
		return int64(lowBits(raw>>20, 6))
	default:
		if authenticated := raw>>63 != 0; authenticated {
			return 0
		}
		return int64(raw<<13) >> 45 // 19 bits with a sign, from bit 32
	}
}

func lowBits(value uint64, bits uint) uint64 { return value & (1<<bits - 1) }

// importOf gives the symbol of a pointer that isBind.
func (m *memory) importOf(p pointer) (importedSymbol, bool) {
	if m.imports == nil {
		return importedSymbol{}, false
	}
	return m.imports(uint64(p &^ bindTag))
}

// isImport reports whether a pointer is a bind to one of the image's imports.
func (m *memory) isImport(p pointer) bool {
	_, ok := m.importOf(p)
	return p.isBind() && ok
}

// address decodes a pointer into an address in this image, following a bind to one of the image's own symbols. A bind
// to another image keeps its tag, so reading through it is a fault.
func (m *memory) address(data []byte) uint64 {
	p := m.pointer(data)
	if p.isBind() {
		if symbol, ok := m.importOf(p); ok {
			if address, ok := m.findExport(symbol.name); ok {
				return address
			}
		}
	}
	return uint64(p)
}

// library gives the ClassRef.Library for a bind's ordinal.
func (m *memory) library(ordinal int) (string, bool) {
	switch {
	case ordinal == ordinalMain:
		return objc.MainExecutable, true
	case ordinal <= 0:
		return "", true
	case ordinal <= len(m.Links):
		return m.Links[ordinal-1].Name, true
	default:
		return "", false
	}
}
