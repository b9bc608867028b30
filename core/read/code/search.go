package code

import "catscan/core/read/macho"

const pageSize = 1 << 12

// addressSet is the addresses that a search of the code looks for. It is asked about every branch, so it says no quickly.
type addressSet struct {
	file      *macho.Code
	addresses map[uint64]bool
	// filter has a bit for each address, and for each page.
	filter        [1 << 10]uint64
	pagesByOffset [pageSize][]uint64
}

func (r *Reader) newAddressSet(addresses []uint64) *addressSet {
	set := &addressSet{file: r.file, addresses: map[uint64]bool{}}
	for _, address := range addresses {
		set.add(address)
	}
	return set
}

func (s *addressSet) bit(address uint64) (*uint64, uint64) {
	hash := address * 0x9e37_79b9_7f4a_7c15 >> 48
	return &s.filter[hash>>6], 1 << (hash & 63)
}

func (s *addressSet) add(address uint64) {
	if s.addresses[address] {
		return
	}
	page := address &^ (pageSize - 1)
	s.addresses[address], s.pagesByOffset[address-page] = true, append(s.pagesByOffset[address-page], page)
	for _, key := range [...]uint64{address, page + 1<<63} {
		word, bit := s.bit(key)
		*word |= bit
	}
}

func (s *addressSet) has(address uint64) bool {
	word, bit := s.bit(address)
	return *word&bit != 0 && s.addresses[address]
}

// hasPage may also say yes of another page.
func (s *addressSet) hasPage(page uint64) bool {
	word, bit := s.bit(page + 1<<63)
	return *word&bit != 0
}

func (s *addressSet) sameFunction(earlier, later uint64) bool {
	start, _, _ := s.file.FindFunction(later)
	return start <= earlier
}

// findReferrers gives, in order, each function that may refer to one of some addresses.
// It searches the bytes, which is many times quicker than decoding them.
func (r *Reader) findReferrers(addresses []uint64) (functions []uint64) {
	if len(addresses) == 0 {
		return nil
	}
	wanted := r.newAddressSet(addresses)
	var end uint64
	for start, text := range r.file.ReadSections(macho.Instructions) {
		r.arch.findReferences(start, text, wanted, func(address uint64) {
			if address < end {
				return
			}
			if first, last, ok := r.file.FindFunction(address); ok {
				functions, end = append(functions, first), last
			}
		})
	}
	return functions
}

// findImports gives the addresses by which code reaches the wanted imports: their stubs and their pointers.
func (r *Reader) findImports(wanted func(name string) bool) []uint64 {
	addresses := r.file.FindImports(wanted)
	return append(addresses, r.findStubs(addresses)...)
}

// findStubs gives the stubs that load one of some pointers.
func (r *Reader) findStubs(pointers []uint64) (addresses []uint64) {
	wanted := r.newAddressSet(pointers)
	stub := flow{Reader: r}
	for start, stubs := range r.file.ReadSections(macho.Stubs) {
		var i instruction
		var s state
		for first, next := start, start; next-start < uint64(len(stubs)) && r.decode(&i, next, stubs[next-start:]); {
			if address, known := accessed(&s, &i); known && i.op != opPage && wanted.has(address) {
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
