package macho

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/parallel"
)

const (
	unwindInfo    = "__unwind_info"
	compactUnwind = "__compact_unwind"
	// UnknownTable stands for an exception table that a function may have, but that cannot be found.
	UnknownTable = 1
)

// FindFunction gives the bounds of the function that holds an address. The padding after it is included.
func (c *Code) FindFunction(address uint64) (start, end uint64, ok bool) {
	next, r := c.nextStart(address), c.regionAt(address)
	if r == nil || r.section.content != Instructions || next == 0 || c.starts[next-1] < r.address {
		return 0, 0, false
	}
	return c.starts[next-1], min(c.starts[next], r.address+r.size), true
}

// FindLastFunction gives the start of the last function, or 0 if no function is known.
func (c *Code) FindLastFunction() uint64 {
	if next := c.nextStart(math.MaxUint64 - 1); next > 0 {
		return c.starts[next-1]
	}
	return 0
}

// AddFunctions adds the starts of functions that follow the last, in order.
func (c *Code) AddFunctions(starts []uint64) {
	last := c.nextStart(math.MaxUint64 - 1)
	c.starts = slices.Insert(c.starts, last, starts...)
}

// MeasureTable gives the distance from an address of an object to its next symbol, and says whether the linker writes there.
func (c *Code) MeasureTable(address uint64) (size uint64, relocated bool) {
	r := c.regionAt(address)
	if r == nil || c.Kind != objc.Object {
		return 0, false
	}
	next := c.nextStart(address)
	end := min(c.starts[next], r.address+r.size)
	return end - address, len(c.ReadCodeFields(address, end)) > 0
}

// nextStart gives the index of the first of the starts that is past an address.
func (c *Code) nextStart(address uint64) int {
	if c.starts == nil {
		c.starts = c.readFunctionStarts()
	}
	next, _ := slices.BinarySearch(c.starts, address+1)
	return next
}

// readFunctionStarts lists where functions start, and ends with the highest address. A linked
// image has LC_FUNCTION_STARTS, which stripping keeps. An object has symbols and unwind entries.
func (c *Code) readFunctionStarts() []uint64 {
	table := stream{data: c.readTable(c.functionStarts)}
	starts := make([]uint64, 0, len(table.data)+1)
	for address := c.base; len(table.data) > 0 && table.data[0] != 0; {
		address += table.uleb()
		starts = append(starts, c.noteThumb(address))
	}
	if c.Kind == objc.Object {
		for symbol := range c.loadSymbols().all() {
			if symbol.defined() {
				starts = append(starts, c.noteThumb(c.slide+symbol.address()))
			}
		}
		starts = slices.AppendSeq(starts, maps.Keys(c.readExceptionTables()))
		slices.Sort(starts)
	}
	return append(starts, math.MaxUint64)
}

// FindExceptionTable gives the address of a function's LSDA, 0 if it has none, or UnknownTable.
func (c *Code) FindExceptionTable(function uint64) uint64 {
	if !c.hasExceptions {
		return 0
	}
	if !c.hasUnwindInfo {
		return UnknownTable
	}
	if c.Kind == objc.Object {
		return c.readExceptionTables()[function]
	}
	const entrySize = 8
	index := c.readLSDAIndex()
	at, found := sort.Find(len(index)/entrySize, func(i int) int {
		return cmp.Compare(function, c.CodeAddress(c.base+uint64(le.Uint32(index[i*entrySize:]))))
	})
	if !found {
		return 0
	}
	return c.base + uint64(le.Uint32(index[at*entrySize+4:]))
}

// readLSDAIndex gives a linked image's pairs of a function and its LSDA, which are sorted. They run from those of the first page to those of the last.
func (c *Code) readLSDAIndex() []byte {
	const indexField, indexEntrySize, tablesField = 20, 12, 8
	for _, r := range c.regions {
		if c.lsdaIndex != nil || r.section.name != unwindInfo {
			continue
		}
		data := c.ReadBytes(r.address, r.size)
		header := streamAt(data, indexField)
		index, count := header.uint32(), header.uint32()
		first, last := streamAt(data, index+tablesField), streamAt(data, index+(count-1)*indexEntrySize+tablesField)
		end := min(last.uint32(), uint64(len(data)))
		c.lsdaIndex = data[min(first.uint32(), end):end]
	}
	return c.lsdaIndex
}

// readExceptionTables gives the LSDA of each function of an object.
func (c *Code) readExceptionTables() map[uint64]uint64 {
	if c.exceptionTables == nil {
		c.exceptionTables = map[uint64]uint64{}
		for _, r := range c.regions {
			if r.section.name == compactUnwind {
				c.readCompactUnwind(c.ReadBytes(r.address, r.size))
			}
		}
	}
	return c.exceptionTables
}

// readCompactUnwind reads an object's entries: a function, its length, its encoding, its personality and its LSDA.
func (c *Code) readCompactUnwind(data []byte) {
	word, dwarfMode := c.PointerSize, uint32(3)
	if c.cpu == types.CPUAmd64 || c.is32BitCPU() {
		dwarfMode = 4
	}
	for ; len(data) >= 3*word+8; data = data[3*word+8:] {
		table := c.address(data[2*word+8:])
		if table == 0 && le.Uint32(data[word+4:])>>24&0xf == dwarfMode {
			table = UnknownTable // __eh_frame would say
		}
		c.exceptionTables[c.CodeAddress(c.address(data))] = table
	}
}

// SearchText calls search with all the instructions, in pieces that hold whole functions, on every core, and joins its results in order.
// A large section that is not in memory is read through a small buffer, since filling fresh memory would take longer than the search.
func (c *Code) SearchText(search func(address uint64, text []byte) []uint64) (found []uint64) {
	const pieceSize = 128 << 10
	buffers := make([][]byte, parallel.Workers())
	for _, r := range c.regions {
		if _, _, ok := c.FindFunction(r.address + r.size - 1); !ok || r.overlaps(c.encrypted) || c.ReadBytes(r.address, 1) == nil {
			continue
		}
		bounds := []uint64{r.address}
		for end := r.address + r.size; bounds[len(bounds)-1] < end; {
			next, _ := slices.BinarySearch(c.starts, bounds[len(bounds)-1]+pieceSize)
			bounds = append(bounds, min(c.starts[next], end))
		}
		results := make([][]uint64, len(bounds)-1)
		parallel.For(len(results), func(worker, piece int) {
			offset, size := bounds[piece]-r.address, int(bounds[piece+1]-bounds[piece])
			if r.whole != nil {
				results[piece] = search(bounds[piece], r.whole[offset:][:size])
				return
			}
			buffers[worker] = slices.Grow(buffers[worker][:0], max(size, 2*pieceSize))[:size]
			read, _ := c.reader.ReadAt(buffers[worker], int64(r.offset+offset))
			results[piece] = search(bounds[piece], buffers[worker][:read])
		})
		found = append(found, slices.Concat(results...)...)
	}
	return found
}
