package code

import (
	"slices"

	"catscan/core/read/macho"
)

const pageSize = 1 << 12

// filter is a set of numbers, by their low bits. It says no quickly, and its yes must be confirmed.
type filter [1 << 14]uint8

func (f *filter) add(key uint32)      { f[key%uint32(len(f))] = 1 }
func (f *filter) at(key uint32) uint8 { return f[key%uint32(len(f))] }

// addressSet is the addresses that a search of the code looks for.
type addressSet struct {
	file *macho.Code
	// all is sorted. taken holds those that code may load from or put in a register, which is all but the stubs.
	all, taken []uint64
	// hasCode is set if code may branch to some of them.
	hasCode bool
	// words holds each address over 4, and offsets bits 10 and up of the arm64 instructions that would complete its page.
	words, offsets filter
}

func (r *Reader) newAddressSet(addresses []uint64) *addressSet {
	s := &addressSet{file: r.file, all: slices.Sorted(slices.Values(addresses))}
	for _, address := range s.all {
		s.words.add(uint32(address >> 2))
		content, section := r.file.ContentAt(address)
		s.hasCode = s.hasCode || content != macho.Pointers && content != macho.SelectorPointers
		// Only a stub loads a lazy pointer.
		if content != macho.Stubs && section != "__la_symbol_ptr" {
			s.taken = append(s.taken, address)
			s.addOffset(uint32(address%pageSize), uint32(r.wordSize))
		}
	}
	return s
}

func (s *addressSet) has(address uint64) bool {
	_, found := slices.BinarySearch(s.all, address)
	return found
}

// takenWithin reports whether a taken address lies from first up to last.
func (s *addressSet) takenWithin(first, last uint64) bool {
	at, _ := slices.BinarySearch(s.taken, first)
	return at < len(s.taken) && s.taken[at] <= last
}

// findReferrers gives, in order, each function that may refer to one of some addresses.
// It searches the bytes, which is many times quicker than decoding them.
func (r *Reader) findReferrers(addresses []uint64) []uint64 {
	if len(addresses) == 0 {
		return nil
	}
	wanted := r.newAddressSet(addresses)
	return r.findFunctions(func(start uint64, text []byte) []uint64 { return r.arch.findReferences(start, text, wanted) })
}

// findFunctions gives, in order, the functions that hold the addresses which a search of the code gives.
func (r *Reader) findFunctions(search func(start uint64, text []byte) []uint64) (functions []uint64) {
	for _, address := range r.file.SearchText(search) {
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
