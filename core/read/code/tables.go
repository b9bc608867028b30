package code

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"slices"

	"catscan/core/read/macho"
)

// maxTableSize is how far into a table its content is read.
const maxTableSize = 256

// elementAt describes what lies at an offset into a table or a variable, in a form that no linker changes.
// That is a byte, or the string to which a pointer there leads. It is empty for anything else.
func (n *node) elementAt(offset uint64) string {
	r, address := n.reader, n.address+offset
	switch content, section := r.file.ContentAt(address); {
	case content == macho.Constants:
		return string(r.file.ReadBytes(address, 1))
	case content == macho.ConstantPointers, section == "__data" && offset < r.wordSize:
		target := r.file.ReadPointer(address &^ (r.wordSize - 1))
		if content, _ := r.file.ContentAt(target); content == macho.Opaque {
			return string(r.file.ReadBytes(address, 1))
		}
		if pointee := r.nodeAt(nodeKey{address: target}, 0); pointee.literal && address%r.wordSize == 0 {
			return pointee.label
		}
	}
	return ""
}

// TellApart gives a hash for each of some functions that have one fingerprint, from the tables and the initial values that it leaves out.
// Nothing says where a table ends, so each is read only until it differs from the others'. Where the
// tables are equal, the hashes are empty or come from what follows them, so a changed one proves nothing.
func TellApart(functions []Function) []string {
	const maxTables = 16
	tables, hashes := make([][]*node, len(functions)), make([]string, len(functions))
	for i, f := range functions {
		for n := range f.reached() {
			if (n.kind == opaqueNode || n.kind == variableNode) && n.reader != nil && len(tables[i]) < maxTables && !slices.Contains(tables[i], n) {
				tables[i] = append(tables[i], n)
			}
		}
	}
	read := make([]string, len(functions))
	for offset := uint64(0); offset < maxTableSize && slices.Contains(hashes, ""); offset++ {
		sharing := map[string]int{}
		for i := range functions {
			for _, table := range tables[i] {
				read[i] += table.elementAt(offset) + ","
			}
			sharing[read[i]]++
		}
		for i := range functions {
			if hashes[i] == "" && sharing[read[i]] == 1 {
				hash := fnv.New32a()
				fmt.Fprint(hash, read[i])
				hashes[i] = fmt.Sprintf("%08x", hash.Sum32())
			}
		}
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
	size = min(size, maxTableSize)
	if content, _ := file.ContentAt(object.address); content == macho.Constants && !relocated {
		// The zeros at the end may be padding.
		data := bytes.TrimRight(file.ReadBytes(object.address, size), "\x00")
		if len(data) > 0 && !bytes.Equal(data, linked.reader.file.ReadBytes(linked.address, uint64(len(data)))) {
			return Different
		}
	} else if content == macho.ConstantPointers {
		for offset := uint64(0); offset < size; offset += object.reader.wordSize {
			pointee := object.reader.nodeAt(nodeKey{address: file.ReadPointer(object.address + offset)}, 0)
			if pointee.literal && pointee.label != linked.elementAt(offset) {
				return Different
			}
		}
	}
	return Same
}
