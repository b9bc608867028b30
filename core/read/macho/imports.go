package macho

import (
	"strings"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// An import has no address in the file, so a Code makes some up. In an object they
// must be within the reach of an instruction: a branch reaches only 128 MiB.
const (
	// objectCalls has a four-byte stand-in for each import that an object calls.
	objectCalls = objectSlide - 4*maxImports
	// objectGOT has an eight-byte pointer to each symbol of an object.
	objectGOT = 0x3000_0000
	// objectImports and linkedImports have importSize bytes for each import.
	objectImports = 0x4000_0000
	linkedImports = 1 << 56
	importSize    = 1 << 12
	maxImports    = 1 << 18
)

// Import is a place in a symbol that another image or object defines.
type Import struct {
	Name string
	// Library is as in objc.ClassRef.
	Library string
	Offset  uint64
}

func (c *Code) importsStart() uint64 {
	if c.Kind == objc.Object {
		return objectImports
	}
	return linkedImports
}

// ImportAt gives the import that has been given an address.
func (c *Code) ImportAt(address uint64) (Import, bool) {
	number, offset := (address-c.importsStart())/importSize, address%importSize
	if c.Kind == objc.Object && address < objectSlide {
		number, offset = (address-objectCalls)/4, 0
	}
	if number >= uint64(len(c.imported)) {
		return Import{}, false
	}
	library, _ := c.library(c.imported[number].ordinal)
	return Import{c.imported[number].name, library, offset + uint64(c.imported[number].addend)}, true
}

// target gives the address that a pointer leads to.
func (c *Code) target(p pointer) uint64 { return c.targetPlus(p, 0) }

// targetPlus gives an import a separate address for each addend, so that no addend leads into another import.
func (c *Code) targetPlus(p pointer, addend int64) uint64 {
	if !p.isBind() {
		return uint64(p)
	}
	if symbol, ok := c.importOf(p); ok {
		symbol.addend += addend
		return c.addressOf(symbol)
	}
	return 0
}

func (c *Code) addressOf(symbol importedSymbol) uint64 {
	if symbol.ordinal <= ordinalSelf && c.exports.size > 0 {
		if address, own := c.findExport(symbol.name); own {
			return address + uint64(symbol.addend)
		}
	}
	number, known := c.numbers[symbol]
	if !known {
		if len(c.imported) == maxImports {
			return 0
		}
		number = uint64(len(c.imported))
		c.numbers[symbol], c.imported = number, append(c.imported, symbol)
	}
	return c.importsStart() + number*importSize
}

// gotSymbol gives the index of the symbol to which an entry of an object's made-up GOT points.
func (c *Code) gotSymbol(address uint64) (index uint64, ok bool) {
	index = (address - objectGOT) / 8
	return index, c.Kind == objc.Object && address%8 == 0 && address < objectImports && index < uint64(c.SymbolCount())
}

// linkWhenRead has the relocations of an object's instructions applied along with those of its pointers.
func (c *Code) linkWhenRead(r *region) {
	r.window, r.fix = 0, func(_ uint64, data []byte) {
		table := c.readTable(r.section.relocations)
		c.relocate(r.section, table, 0, data)
		if c.is32BitCPU() {
			return
		}
		var addend uint64
		for reloc := range relocations(table) {
			switch {
			case c.cpu != types.CPUAmd64 && reloc.kind == uint32(types.ARM64_RELOC_ADDEND):
				addend = uint64(int64(reloc.symbol<<40) >> 40)
				continue
			case !reloc.external || reloc.size != 4 || reloc.offset+4 > uint64(len(data)):
			case c.cpu == types.CPUAmd64:
				le.PutUint32(data[reloc.offset:], c.linkX86(reloc, le.Uint32(data[reloc.offset:]), r.address+reloc.offset))
			default:
				le.PutUint32(data[reloc.offset:], c.linkARM64(reloc, addend, le.Uint32(data[reloc.offset:]), r.address+reloc.offset))
			}
			addend = 0
		}
	}
}

// symbolAddress gives the address of a relocation's symbol plus an addend. It is 0 if that would lie in another import.
func (c *Code) symbolAddress(r relocation, addend uint64) uint64 {
	symbol := c.relocationTarget(r)
	if symbol.isBind() && addend >= importSize {
		return 0
	}
	return c.target(symbol) + addend
}

func (c *Code) linkX86(r relocation, field uint32, address uint64) uint32 {
	switch types.RelocTypeX86_64(r.kind) {
	case types.X86_64_RELOC_GOT, types.X86_64_RELOC_GOT_LOAD, types.X86_64_RELOC_TLV:
		return field + uint32(objectGOT+8*r.symbol-address-4)
	case types.X86_64_RELOC_UNSIGNED, types.X86_64_RELOC_SUBTRACTOR:
		return field
	default:
		// The field is short of the true addend by the size of an immediate that follows it, which is at most 4.
		return uint32(c.symbolAddress(r, uint64(max(int32(field), 0))) + uint64(min(int32(field), 0)) - address - 4)
	}
}

func (c *Code) linkARM64(r relocation, addend uint64, word uint32, address uint64) uint32 {
	page := func(target uint64) uint32 {
		pages := uint32(target>>12 - address>>12)
		return word&0x9f00_001f | pages&3<<29 | pages>>2&0x7ffff<<5
	}
	pageOffset := func(target uint64) uint32 {
		var scale uint32
		if isLoadOrStore := word&0x3b00_0000 == 0x3900_0000; isLoadOrStore {
			scale = word>>30 | word>>26&(word>>23)&1<<2
		}
		return word&^(0xfff<<10) | uint32(target&0xfff)>>scale<<10
	}
	switch types.RelocTypeARM64(r.kind) {
	case types.ARM64_RELOC_BRANCH26:
		target := c.symbolAddress(r, addend)
		if target >= objectImports {
			target = callAddress(target)
		}
		return word&0xfc00_0000 | uint32(target-address)>>2&0x03ff_ffff
	case types.ARM64_RELOC_PAGE21:
		return page(c.symbolAddress(r, addend))
	case types.ARM64_RELOC_PAGEOFF12:
		return pageOffset(c.symbolAddress(r, addend))
	case types.ARM64_RELOC_GOT_LOAD_PAGE21, types.ARM64_RELOC_TLVP_LOAD_PAGE21:
		return page(objectGOT + 8*r.symbol)
	case types.ARM64_RELOC_GOT_LOAD_PAGEOFF12, types.ARM64_RELOC_TLVP_LOAD_PAGEOFF12:
		return pageOffset(objectGOT + 8*r.symbol)
	case types.ARM64_RELOC_POINTER_TO_GOT:
		return uint32(objectGOT + 8*r.symbol - address)
	default:
		return word
	}
}

// ImportedClass reads the symbol of a class or a metaclass, and gives its readable name.
func ImportedClass(symbol string) (name string, side objc.Side, ok bool) {
	if name, ok := strings.CutPrefix(symbol, "_OBJC_METACLASS_$_"); ok {
		return ReadableName(name), objc.Meta, true
	}
	name, ok = strings.CutPrefix(symbol, classSymbolPrefix)
	return ReadableName(name), objc.Instance, ok
}

// FindImports gives the addresses at which instructions find the wanted imports. Those
// are the pointers to them and, in an object, also the made-up addresses that it calls.
func (c *Code) FindImports(wanted func(name string) bool) (addresses []uint64) {
	if c.Kind == objc.Object {
		table := c.loadSymbols()
		for index := range uint64(len(table.nlists)) / table.nlistSize {
			if symbol, _ := table.entry(index); !symbol.defined() && symbol.value == 0 && wanted(table.readName(symbol)) {
				address := c.ReadPointer(objectGOT + 8*index)
				addresses = append(addresses, objectGOT+8*index, address, callAddress(address))
			}
		}
		return addresses
	}
	for _, r := range c.regions {
		if r.section.content != Pointers || r.section.isMetadata() || c.ReadBytes(r.address, r.size) == nil {
			continue
		}
		for address := r.address; address-r.address < r.size; address += uint64(c.PointerSize) {
			if imported, ok := c.ImportAt(c.ReadPointer(address)); ok && wanted(imported.Name) {
				addresses = append(addresses, address)
			}
		}
	}
	return addresses
}

// callAddress gives where an object's branch goes to call the import at an address.
func callAddress(imported uint64) uint64 { return objectCalls + (imported-objectImports)/importSize*4 }

// LeavesImport reports whether an offset leads out of the addresses that were made up for an import, into those of another.
func LeavesImport(address uint64, offset int64) bool {
	return (address >= linkedImports || address-objectImports < maxImports*importSize) && address%importSize+uint64(offset) >= importSize
}
