package macho

import (
	"maps"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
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
	if r == nil || r.section.content() != Instructions || next == 0 || c.starts[next-1] < r.address {
		return 0, 0, false
	}
	return c.starts[next-1], min(c.starts[next], r.address+r.size), true
}

// MeasureTable gives the distance from an address of an object to its next symbol, and says whether the linker writes into that section.
func (c *Code) MeasureTable(address uint64) (size uint64, relocated bool) {
	r := c.regionAt(address)
	if r == nil || c.Kind != objc.Object {
		return 0, false
	}
	next := c.nextStart(address)
	return min(c.starts[next], r.address+r.size) - address, r.section.relocations.size > 0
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
		starts = append(starts, address)
	}
	if c.Kind == objc.Object {
		for symbol := range c.loadSymbols().all() {
			if symbol.defined() {
				starts = append(starts, c.slide+symbol.value)
			}
		}
		starts = slices.AppendSeq(starts, maps.Keys(c.readExceptionTables()))
		slices.Sort(starts)
	}
	return append(starts, math.MaxUint64)
}

// FindExceptionTable gives the address of a function's LSDA, 0 if it has none, or UnknownTable.
func (c *Code) FindExceptionTable(function uint64) uint64 {
	if !c.HasSection("__gcc_except_tab") {
		return 0
	}
	if !c.HasSection(unwindInfo) && !c.HasSection(compactUnwind) {
		return UnknownTable
	}
	return c.readExceptionTables()[function]
}

func (c *Code) readExceptionTables() map[uint64]uint64 {
	if c.exceptionTables == nil {
		c.exceptionTables = map[uint64]uint64{}
		for _, r := range c.regions {
			switch r.section.name {
			case unwindInfo:
				c.readUnwindInfo(c.ReadBytes(r.address, r.size))
			case compactUnwind:
				c.readCompactUnwind(c.ReadBytes(r.address, r.size))
			}
		}
	}
	return c.exceptionTables
}

// readUnwindInfo reads the LSDA index, which runs from that of the first page to that of the last.
func (c *Code) readUnwindInfo(data []byte) {
	const indexField, indexEntrySize, tablesField = 20, 12, 8
	header := streamAt(data, indexField)
	index, count := header.uint32(), header.uint32()
	first, last := streamAt(data, index+tablesField), streamAt(data, index+(count-1)*indexEntrySize+tablesField)
	start, end := first.uint32(), last.uint32()
	for entries := streamAt(data, start); start < end && !entries.bad; start += 8 {
		function := c.base + entries.uint32()
		c.exceptionTables[function] = c.base + entries.uint32()
	}
}

// readCompactUnwind reads an object's entries: a function, its length, its encoding, its personality and its LSDA.
func (c *Code) readCompactUnwind(data []byte) {
	word, dwarfMode := c.PointerSize, uint32(3)
	if c.cpu == types.CPUAmd64 {
		dwarfMode = 4
	}
	for ; len(data) >= 3*word+8; data = data[3*word+8:] {
		table := c.address(data[2*word+8:])
		if table == 0 && le.Uint32(data[word+4:])>>24&0xf == dwarfMode {
			table = UnknownTable // __eh_frame would say
		}
		c.exceptionTables[c.address(data)] = table
	}
}

// SearchText calls search with all the instructions, in pieces that hold whole functions, and joins its results in order.
// A large section is read through a small buffer on every core, since filling fresh memory would take longer than the search.
func (c *Code) SearchText(search func(address uint64, text []byte) []uint64) (found []uint64) {
	const pieceSize = 128 << 10
	for _, r := range c.regions {
		if _, _, ok := c.FindFunction(r.address + r.size - 1); !ok || c.check(r.span) != nil || r.overlaps(c.encrypted) {
			continue
		}
		if r.window == 0 {
			found = append(found, search(r.address, c.ReadBytes(r.address, r.size))...)
			continue
		}
		bounds := []uint64{r.address}
		for end := r.address + r.size; bounds[len(bounds)-1] < end; {
			next, _ := slices.BinarySearch(c.starts, bounds[len(bounds)-1]+pieceSize)
			bounds = append(bounds, min(c.starts[next], end))
		}
		results := make([][]uint64, len(bounds)-1)
		var taken atomic.Int64
		var workers sync.WaitGroup
		for range runtime.GOMAXPROCS(0) {
			workers.Go(func() {
				var buffer []byte
				for piece := int(taken.Add(1)) - 1; piece < len(results); piece = int(taken.Add(1)) - 1 {
					size := int(bounds[piece+1] - bounds[piece])
					buffer = slices.Grow(buffer[:0], max(size, 2*pieceSize))[:size]
					read, _ := c.reader.ReadAt(buffer, int64(r.offset+bounds[piece]-r.address))
					results[piece] = search(bounds[piece], buffer[:read])
				}
			})
		}
		workers.Wait()
		found = append(found, slices.Concat(results...)...)
	}
	return found
}
