package code

import (
	"slices"
	"sort"

	"catscan/core/read/macho"
)

// exceptionTable is a function's LSDA: where exceptions land, and which of them are caught.
type exceptionTable struct {
	// unreadable is set where the function has a table, or may have one, that could not be read.
	unreadable bool
	sites      []callSite
	// actions holds, for each site in turn, an odd number for each of its filters, and then a zero.
	actions []int64
	// types are the addresses of what is caught, or 0 for anything.
	types []uint64
}

// callSite is a range of the function, with where its exceptions land. All three are offsets.
type callSite struct{ start, length, landingPad uint64 }

// landingPad gives where an exception from an offset lands, or 0.
func (t *exceptionTable) landingPad(offset uint64) uint64 {
	next := sort.Search(len(t.sites), func(i int) bool { return t.sites[i].start > offset })
	if next > 0 && offset-t.sites[next-1].start < t.sites[next-1].length {
		return t.sites[next-1].landingPad
	}
	return 0
}

// tableCursor reads an exception table. It keeps its first error.
type tableCursor struct {
	file    *macho.Code
	address uint64
	// left bounds the work on a damaged table.
	left int
}

func (c *tableCursor) failed() bool { return c.left <= 0 }

func (c *tableCursor) fixed(size uint64) (value uint64) {
	data := c.file.ReadBytes(c.address, size)
	c.address, c.left = c.address+size, c.left-1
	if data == nil || c.failed() {
		c.left = 0
		return 0
	}
	for _, b := range slices.Backward(data) {
		value = value<<8 | uint64(b)
	}
	return value
}

// leb reads a LEB128 number, and gives it as unsigned and as signed.
func (c *tableCursor) leb() (value uint64, signed int64) {
	for shift := 7; shift < 64; shift += 7 {
		b := c.fixed(1)
		value |= b & 0x7f << (shift - 7)
		if b < 0x80 {
			return value, int64(value) << (64 - shift) >> (64 - shift)
		}
	}
	c.left = 0
	return 0, 0
}

// The DWARF pointer encodings that compilers use in an LSDA.
const (
	encodingOmitted      = 0xff
	encodingULEB         = 0x01
	encodingUint32       = 0x03
	encodingRelativeSlot = 0x9b
)

// readExceptionTable reads the LSDA at an address, which may be 0. Where exceptions use setjmp, a site is only a number.
func (r *Reader) readExceptionTable(address uint64, setjmp bool) (t exceptionTable) {
	c := tableCursor{file: r.file, address: address, left: maxFunctionSize}
	if c.address == 0 {
		return t
	}
	startEncoding, typeEncoding := c.fixed(1), c.fixed(1)
	var typesEnd uint64
	if typeEncoding != encodingOmitted {
		distance, _ := c.leb()
		typesEnd = c.address + distance
	}
	siteEncoding := c.fixed(1)
	size, _ := c.leb()
	number := func() uint64 {
		if siteEncoding == encodingUint32 {
			return c.fixed(4)
		}
		value, _ := c.leb()
		return value
	}
	var types int64
	// Older compilers pad the table of sites with a few bytes.
	for actions := c.address + size; (c.address+4 <= actions || setjmp && c.address+2 <= actions) && !c.failed(); {
		if setjmp {
			c.leb()
		} else {
			t.sites = append(t.sites, callSite{number(), number(), number()})
		}
		action, _ := c.leb()
		next := c.address
		for c.address = actions + action - 1; action != 0 && !c.failed(); {
			_, filter := c.leb()
			link := c.address
			_, distance := c.leb()
			t.actions, types = append(t.actions, 2*filter+1), max(types, filter)
			t.unreadable = t.unreadable || filter < 0 // a C++ exception specification
			c.address, action = link+uint64(distance), uint64(distance)
		}
		c.address, t.actions = next, append(t.actions, 0)
	}
	for n := uint64(1); n <= uint64(types) && !c.failed(); n++ {
		entry := typesEnd - 4*n
		c.address = entry
		var caught uint64
		if distance := int32(c.fixed(4)); distance != 0 {
			caught = r.file.ReadPointer(entry + uint64(distance))
			t.unreadable = t.unreadable || caught == 0
		}
		t.types = append(t.types, caught)
	}
	known := startEncoding == encodingOmitted && (siteEncoding == encodingULEB || siteEncoding == encodingUint32) &&
		(types == 0 || typeEncoding == encodingRelativeSlot)
	if !known || c.failed() {
		return exceptionTable{unreadable: true}
	}
	return t
}

// caughtNodes describes the classes and types that a function catches.
func (r *Reader) caughtNodes(t exceptionTable) (nodes []*node) {
	for _, caught := range t.types {
		// Each image has a type record of its own for a class, which is a table of functions, a name and the class.
		if r.importedName(caught) == "_objc_ehtype_vtable" {
			caught = r.file.ReadPointer(caught + 2*r.wordSize)
		}
		if caught != 0 {
			nodes = append(nodes, r.nodeAt(nodeKey{address: caught}, 0))
		}
	}
	return nodes
}
