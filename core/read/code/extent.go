package code

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"catscan/core/read/macho"
)

// A stripped image does not say where a table ends. But a constant is there because something refers to it, so a table
// is taken to run up to the next address that code, a pointer or an export names. That shows an edit, and proves nothing.

// maxExtent is how much of a table is hashed.
const maxExtent = 1 << 14

// HashTables gives, for each function that has any, a hash of the constant tables which its fingerprint leaves out.
func HashTables[Key comparable](functions map[Key]Function) map[Key]string {
	tables, starts := map[Key][]*node{}, map[*Reader][]uint64{}
	for key, f := range functions {
		for _, table := range f.tables() {
			tables[key], starts[table.reader] = append(tables[key], table), append(starts[table.reader], table.address)
		}
	}
	for r := range starts {
		starts[r] = r.findConstants(starts[r])
	}
	contents, hashes := map[*node]uint32{}, map[Key]string{}
	for key := range tables {
		hash := crc32.NewIEEE()
		for _, table := range tables[key] {
			if _, known := contents[table]; !known {
				contents[table] = crc32.ChecksumIEEE(table.readUpToNext(starts[table.reader]))
			}
			fmt.Fprintln(hash, contents[table])
		}
		hashes[key] = fmt.Sprintf("%08x", hash.Sum32())
	}
	return hashes
}

// tables gives none for Swift code, whose records hold distances that every link changes.
func (f Function) tables() (tables []*node) {
	for n := range f.reached() {
		if n.isImport() && (strings.HasPrefix(n.label, "_swift_") || strings.HasPrefix(n.label, "_$s")) {
			return nil
		}
		if n.kind == opaqueNode && n.reader != nil && n.reader.arch != nil {
			if content, _ := n.reader.file.ContentAt(n.address); content == macho.Constants || content == macho.ConstantPointers {
				tables = append(tables, n)
			}
		}
	}
	return tables
}

// readUpToNext describes a table up to the next of some sorted addresses. The zeros at its end may be padding.
func (n *node) readUpToNext(starts []uint64) []byte {
	size := uint64(maxExtent)
	if next, _ := slices.BinarySearch(starts, n.address+1); next < len(starts) {
		size = min(size, starts[next]-n.address)
	}
	var content []byte
	for offset, more := uint64(0), true; offset < size && more; offset++ {
		var element string
		element, more = n.elementAt(offset)
		content = append(content, element...)
	}
	return bytes.TrimRight(content, "\x00")
}

// findConstants gives, in order, where the constants start that follow some tables.
func (r *Reader) findConstants(tables []uint64) []uint64 {
	slices.Sort(tables)
	first, span := tables[0], tables[len(tables)-1]-tables[0]+maxExtent
	follows := func(address uint64) bool {
		if address-first >= span {
			return false
		}
		next, _ := slices.BinarySearch(tables, address+1)
		return address-tables[next-1] < maxExtent
	}
	starts := slices.AppendSeq(slices.Collect(maps.Keys(r.file.FindPointers(follows))), maps.Keys(r.file.FindExported(follows)))
	for _, address := range r.findFunctions(func(start uint64, text []byte) []uint64 { return r.arch.findNearby(start, text, follows) }) {
		user := r.nodeAt(nodeKey{address: address}, 0)
		user.read()
		for _, child := range user.children {
			starts = append(starts, child.address)
		}
	}
	// Only Swift's own lists refer to its records, by their distance.
	for start, data := range r.file.ReadSections(macho.Constants) {
		if _, section := r.file.ContentAt(start); slices.Contains([]string{"__swift5_proto", "__swift5_protos", "__swift5_types", "__constg_swiftt"}, section) {
			for at := 0; at+4 <= len(data); at += 4 {
				starts = append(starts, start+uint64(at)+distanceAt(data[at:]))
			}
		}
	}
	starts = append(slices.DeleteFunc(starts, func(address uint64) bool { return !follows(address) }), tables...)
	slices.Sort(starts)
	return starts
}

func findNearbyARM64(start uint64, text []byte, wanted func(uint64) bool) (found []uint64) {
	for at := 0; at+4 <= len(text); at += 4 {
		w, address := word(binary.LittleEndian.Uint32(text[at:])), start+uint64(at)
		isADR, isLiteralLoad := w.is(0x1f00_0000, 0x1000_0000), w.is(0x3b00_0000, 0x1800_0000)
		if isADR && (wanted(w.adr(address)) || wanted(w.adr(address)+pageSize-1)) || isLiteralLoad && wanted(w.relative(address, 5, 19)) {
			found = append(found, address)
		}
	}
	return found
}

// findNearbyX86 allows for an immediate of up to four bytes after the distance.
func findNearbyX86(start uint64, text []byte, wanted func(uint64) bool) (found []uint64) {
	for at := 1; at+4 <= len(text); at++ {
		if isRelative := text[at-1]&0xc7 == 5; isRelative && wanted(start+uint64(at+8)+distanceAt(text[at:])) {
			found = append(found, start+uint64(at))
		}
	}
	return found
}

// distanceAt reads a signed distance of four bytes.
func distanceAt(data []byte) uint64 { return uint64(int32(binary.LittleEndian.Uint32(data))) }
