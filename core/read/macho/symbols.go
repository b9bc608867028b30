package macho

import (
	"iter"
	"path"
	"slices"

	"github.com/blacktop/go-macho/types"
)

type symbolTable struct {
	nlists    []byte
	nlistSize uint64
	names     lazyRange
	err       error
}

type nlist struct {
	name          uint32
	kind, section uint8
	desc          uint16
	value         uint64
}

// weakDefinition is the flag in an nlist's desc for a symbol that another of its name may replace.
const weakDefinition = 0x80

func (n nlist) defined() bool {
	return n.kind&uint8(types.N_STAB) == 0 && n.kind&uint8(types.N_TYPE) == uint8(types.N_SECT)
}

// address gives the symbol's value as a pointer to it would be: with the Thumb bit.
func (n nlist) address() uint64 {
	const thumb = 0x8
	if n.desc&thumb != 0 {
		return n.value | 1
	}
	return n.value
}

func (f *File) nlistSize() uint64 { return 8 + uint64(f.PointerSize) }

// loadSymbols reads the entries, and leaves the names until they are asked for.
func (f *File) loadSymbols() *symbolTable {
	if f.symbols == nil {
		f.symbols = &symbolTable{nlistSize: f.nlistSize(), names: lazyRange{span: f.strings, file: f}}
		f.symbols.nlists, f.symbols.err = f.read(f.nlists)
		f.symbols.names.whole = f.takePreloaded(f.strings)
		if f.symbols.names.whole == nil {
			f.symbols.names.window = nameWindow
		}
	}
	return f.symbols
}

// nameWindow is small, since the names that a scan wants are few and far apart.
const nameWindow = 256

// expectLookups switches to reading the names in one piece, if so many will be looked up that this is quicker.
func (t *symbolTable) expectLookups(count int) {
	const readCost = 2 << 10 // one more read takes as long as this many more bytes
	if uint64(count)*readCost > t.names.size && t.names.size <= maxTable {
		t.names.window = 0
	}
}

func (t *symbolTable) entry(index uint64) (nlist, bool) {
	if index >= uint64(len(t.nlists))/t.nlistSize {
		return nlist{}, false
	}
	return t.decode(t.nlists[index*t.nlistSize:]), true
}

func (t *symbolTable) decode(data []byte) nlist {
	n := nlist{name: le.Uint32(data), kind: data[4], section: data[5], desc: le.Uint16(data[6:])}
	if t.nlistSize == 16 {
		n.value = le.Uint64(data[8:])
	} else {
		n.value = uint64(le.Uint32(data[8:]))
	}
	return n
}

func (t *symbolTable) all() iter.Seq[nlist] {
	return func(yield func(nlist) bool) {
		for data := t.nlists; len(data) > 0; data = data[t.nlistSize:] {
			if !yield(t.decode(data)) {
				return
			}
		}
	}
}

// readName returns "" if the symbol's name cannot be read.
func (t *symbolTable) readName(n nlist) string {
	if n.name == 0 {
		return ""
	}
	name, _ := t.names.readString(uint64(n.name))
	return name
}

// Symbol is a name for an address. Object and Source are set where it comes
// from the debug map.
type Symbol struct{ Name, Object, Source string }

// ReadSymbolsAt gives the names of each address in turn, from one pass over the symbol
// table. Folded functions have several. Addresses have no Thumb bit here.
func (f *File) ReadSymbolsAt(addresses []uint64) [][]Symbol {
	sorted := slices.Clone(addresses)
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	search, found := nearbySearch{values: sorted}, make([][]Symbol, len(sorted))
	var maybe [1 << 12]uint64 // a Bloom filter, which spares most symbols the search
	for _, address := range addresses {
		maybe[address>>8%uint64(len(maybe))] |= 1 << (address >> 2 % 64)
	}
	table := f.loadSymbols()
	table.expectLookups(len(addresses))
	var directory, source, object nlist
	for data := table.nlists; len(data) >= 12; data = data[table.nlistSize:] {
		// Most symbols are passed over on two fields, undecoded.
		kind, low := types.NType(data[4]), le.Uint32(data[8:])
		if kind != types.N_SO && kind != types.N_OSO && maybe[low>>8%uint32(len(maybe))]&(1<<(low>>2%64)) == 0 {
			continue
		}
		n := table.decode(data)
		switch kind {
		case types.N_SO:
			directory, source, object = source, n, nlist{}
		case types.N_OSO:
			object = n
		}
		at, wanted := search.find(n.value)
		switch {
		case !wanted:
		case n.defined():
			found[at] = append(found[at], Symbol{Name: table.readName(n)})
		case kind == types.N_FUN && n.section != 0:
			file := table.readName(source)
			if !path.IsAbs(file) {
				file = table.readName(directory) + file
			}
			found[at] = append(found[at], Symbol{Name: table.readName(n), Object: table.readName(object), Source: file})
		}
	}
	inTurn := make([][]Symbol, len(addresses))
	for i, address := range addresses {
		at, _ := search.find(address)
		inTurn[i] = found[at]
	}
	return inTurn
}

// nearbySearch searches sorted values, first just after the last one found. Symbols and methods mostly come in the order of their code.
type nearbySearch struct {
	values []uint64
	next   int
}

func (s *nearbySearch) find(value uint64) (index int, found bool) {
	index, found = s.next, s.next < len(s.values) && s.values[s.next] == value
	if !found {
		index, found = slices.BinarySearch(s.values, value)
	}
	if found {
		s.next = index + 1
	}
	return index, found
}

// ReadObjects gives the objects that the debug map names, as Symbol.Object has them.
func (f *File) ReadObjects() (objects []string) {
	table := f.loadSymbols()
	var entries []nlist
	for n := range table.all() {
		if types.NType(n.kind) == types.N_OSO {
			entries = append(entries, n)
		}
	}
	table.expectLookups(len(entries))
	for _, n := range entries {
		objects = append(objects, table.readName(n))
	}
	return objects
}

// ReadDefinitions yields the names that the image defines. If strong is set, it yields only the external, non-weak ones,
// which no other object in the same link can also define.
func (f *File) ReadDefinitions(strong bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		table := f.loadSymbols()
		table.expectLookups(f.SymbolCount())
		for n := range table.all() {
			unique := n.kind&uint8(types.N_EXT) != 0 && n.desc&weakDefinition == 0
			if n.defined() && (unique || !strong) && !yield(table.readName(n)) {
				return
			}
		}
	}
}
