package code

import (
	"slices"

	"catscan/core/read/macho"
)

const pageSize, filterSize = 1 << 12, 1 << 14

// addressSet is the addresses that a search of the code looks for.
type addressSet struct {
	file      *macho.Code
	addresses map[uint64]bool
	// offsets marks them within each page.
	offsets map[uint64]*[pageSize]bool
	// words and pages are filters, by the low bits of an address over 4 and over 16 KiB. They say no quickly.
	words, pages [filterSize]uint8
	// immediates marks the numbers that an add or a load of a word would hold for the offsets.
	immediates [pageSize]bool
}

func (r *Reader) newAddressSet(addresses []uint64) *addressSet {
	s := &addressSet{file: r.file, addresses: map[uint64]bool{}, offsets: map[uint64]*[pageSize]bool{}}
	for _, address := range addresses {
		s.addresses[address], s.words[address>>2%filterSize] = true, 1
		// Code calls a stub and never takes its address.
		if content, _ := r.file.ContentAt(address); content == macho.Stubs {
			continue
		}
		page := address &^ (pageSize - 1)
		if s.offsets[page] == nil {
			s.offsets[page] = new([pageSize]bool)
		}
		s.immediates[address-page], s.immediates[(address-page)/r.wordSize] = true, true
		// The filter leaves out the two lowest bits of an adrp's distance, which may carry.
		s.offsets[page][address-page], s.pages[address>>14%filterSize], s.pages[(address>>14-1)%filterSize] = true, 1, 1
	}
	return s
}

// findReferrers gives, in order, each function that may refer to one of some addresses.
// It searches the bytes, which is many times quicker than decoding them.
func (r *Reader) findReferrers(addresses []uint64) (functions []uint64) {
	if len(addresses) == 0 {
		return nil
	}
	wanted := r.newAddressSet(addresses)
	for _, address := range r.file.SearchText(func(start uint64, text []byte) []uint64 { return r.arch.findReferences(start, text, wanted) }) {
		if start, _, ok := r.file.FindFunction(address); ok {
			functions = append(functions, start)
		}
	}
	return slices.Compact(functions)
}

// findImports gives the addresses by which code reaches the wanted imports: their stubs and their pointers.
func (r *Reader) findImports(wanted func(name string) bool) []uint64 {
	addresses := r.file.FindImports(wanted)
	return append(addresses, r.findStubs(addresses)...)
}

// findStubs gives the stubs that load one of some pointers.
func (r *Reader) findStubs(pointers []uint64) (addresses []uint64) {
	if len(pointers) == 0 {
		return nil
	}
	pointers = slices.Sorted(slices.Values(pointers))
	stub := flow{Reader: r}
	for start, stubs := range r.file.ReadSections(macho.Stubs) {
		var i instruction
		var s state
		for first, next := start, start; next-start < uint64(len(stubs)) && r.decode(&i, next, stubs[next-start:]); {
			address, known := accessed(&s, &i)
			if _, wanted := slices.BinarySearch(pointers, address); known && wanted && i.op != opPage {
				addresses = append(addresses, first)
			}
			next += uint64(i.length)
			switch i.op {
			case opJump, opStop:
				first = next
			case opLoad, opCall: // what it loads does not matter here
			default:
				stub.step(&s, &i)
			}
		}
	}
	return addresses
}
