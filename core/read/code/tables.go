package code

import (
	"bytes"
	"cmp"
	"fmt"
	"hash"
	"hash/fnv"
	"slices"
	"strings"
	"unicode/utf8"

	"catscan/core/read/macho"
)

// maxTableSize is how far into a function's tables their content is read.
const maxTableSize = 1 << 18

// elementAt describes what lies at an offset into a table or a variable, in a form that no linker changes. That is a byte, or
// the string, name or function to which a pointer there leads. It is empty for anything else. more is false once the table has certainly ended.
func (n *node) elementAt(offset uint64) (element string, more bool) {
	if n.isSourcePath() { // from its end, since its start depends on where it was built
		rest := n.label[:len(n.label)-int(offset)]
		return rest[len(rest)-1:], len(rest) > 1
	}
	r, address := n.reader, n.address+offset
	content, section := r.file.ContentAt(address)
	if _, first := r.file.ContentAt(n.address); section != first {
		return "", false
	}
	switch {
	case content == macho.Constants && r.arch == &x86 && n.stringAtDistance(0) != "" && n.stringAtDistance(4) != "" && n.stringAtDistance(8) != "":
		return n.stringAtDistance(offset &^ 3), true
	case content == macho.Constants:
		return string(r.file.ReadBytes(address, 1)), true
	case content != macho.ConstantPointers && section != "__data":
		return "", false
	}
	target := r.file.ReadPointer(address &^ (r.wordSize - 1))
	if content, _ := r.file.ContentAt(target); content == macho.Opaque || r.file.HoldsNumbers(address, 1) {
		return string(r.file.ReadBytes(address, 1)), true
	}
	if pointee := r.nodeAt(nodeKey{address: target}, 0); address%r.wordSize == 0 && pointee.kind != opaqueNode && pointee.kind != variableNode {
		return Function{pointee}.Body().Shape(), true
	}
	return "", target != n.address // a key that points to itself is one word long
}

// stringAtDistance reads an entry of the table that an x86 compiler makes of a switch over C strings: a distance from the table's start.
func (n *node) stringAtDistance(offset uint64) string {
	data := n.reader.file.ReadBytes(n.address+offset, 4)
	if data == nil {
		return ""
	}
	target := n.address + distanceAt(data)
	// Newer compilers put the strings among the constants, before the table.
	content, _ := n.reader.file.ContentAt(target)
	if n.reader.startsString(target) || content == macho.Constants && target < n.address {
		if text, _ := n.reader.file.ReadString(target); !strings.ContainsFunc(text, func(r rune) bool { return r < '\t' || r == utf8.RuneError }) {
			return text
		}
	}
	return ""
}

// ownData gives, for each of some functions that have one fingerprint, the tables, variables and source paths that it does not share with all the others.
func ownData(functions []Function) [][]*node {
	const maxTables = 16
	tables, users := make([][]*node, len(functions)), map[*node]int{}
	for i, f := range functions {
		seen := map[*node]bool{}
		for n := range f.reached() {
			if (n.kind == opaqueNode || n.kind == variableNode || n.isSourcePath()) && n.reader != nil && !seen[n] {
				tables[i], seen[n] = append(tables[i], n), true
				users[n]++
			}
		}
	}
	for i := range tables {
		tables[i] = slices.DeleteFunc(tables[i], func(n *node) bool { return users[n] == len(functions) })
		tables[i] = tables[i][:min(len(tables[i]), maxTables)]
	}
	return tables
}

// TellApart gives a hash for each of some functions that have one fingerprint, from the tables and the initial values that it leaves out.
// Nothing says where a table ends, so each is read only until it differs from the others', or another starts. Where the
// tables are equal, the hashes are empty or come from what follows them, so a changed one proves nothing.
func TellApart(functions []Function) []string {
	tables, hashes, read := ownData(functions), make([]string, len(functions)), make([]hash.Hash64, len(functions))
	var open []int
	starts := map[*Reader]map[uint64]bool{}
	for i := range functions {
		for _, table := range tables[i] {
			if starts[table.reader] == nil {
				starts[table.reader] = map[uint64]bool{}
			}
			starts[table.reader][table.address] = true
		}
		read[i], open = fnv.New64a(), append(open, i)
	}
	sharing := map[uint64]int{}
	for offset, work := uint64(0), 0; len(open) > 0 && work < maxTableSize*len(functions); offset++ {
		clear(sharing)
		for _, i := range open {
			work += len(tables[i])
			tables[i] = slices.DeleteFunc(tables[i], func(table *node) bool {
				element, more := table.elementAt(offset)
				read[i].Write([]byte(element + ","))
				return !more || starts[table.reader][table.address+offset+1]
			})
			sharing[read[i].Sum64()]++
		}
		open = slices.DeleteFunc(open, func(i int) bool {
			if sum := read[i].Sum64(); sharing[sum] == 1 {
				hashes[i] = fmt.Sprintf("%08x", uint32(sum^sum>>32))
			}
			return hashes[i] != "" || len(tables[i]) == 0
		})
	}
	return hashes
}

// matchTables holds an object's table, which its symbols bound, against one of a linked image.
func matchTables(object, linked *node) Sameness {
	if object.reader == nil || linked.reader == nil {
		return Same
	}
	file := object.reader.file
	size, relocated := file.MeasureTable(object.address)
	content, section := file.ContentAt(object.address)
	// A linker places each literal by itself, and no symbol marks where one ends.
	size = min(size, cmp.Or(map[string]uint64{"__literal4": 4, "__literal8": 8, "__literal16": 16}[section], maxTableSize))
	if content == macho.Constants && !relocated {
		// The zeros at the end may be padding.
		data := bytes.TrimRight(file.ReadBytes(object.address, size), "\x00")
		if len(data) > 0 && !bytes.Equal(data, linked.reader.file.ReadBytes(linked.address, uint64(len(data)))) {
			return Different
		}
	} else if content == macho.ConstantPointers {
		for offset := uint64(0); offset < size; offset += object.reader.wordSize {
			pointee := object.reader.nodeAt(nodeKey{address: file.ReadPointer(object.address + offset)}, 0)
			if element, _ := linked.elementAt(offset); pointee.literal && pointee.label != element {
				return Different
			}
		}
	}
	return Same
}
