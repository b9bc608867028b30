package macho

import "strings"

// ownSymbol gives the address of a symbol that the image exports. Linkers bind
// an image to itself under -interposable and -flat_namespace.
func (m *memory) ownSymbol(name string) (uint64, bool) {
	if m.exportTrie == nil {
		m.exportTrie = m.table(m.exports)
	}
	node := from(m.exportTrie, 0)
	for !node.bad {
		terminalSize := node.uleb()
		if name == "" {
			const reexport = 0x08
			flags, offset := node.uleb(), node.uleb()
			return m.base + offset, terminalSize > 0 && flags&reexport == 0 && !node.bad
		}
		edges := from(node.data, terminalSize)
		node.fail()
		for count := edges.byte(); count > 0 && node.bad; count-- {
			// Every step uses up some of the name, so a cyclic trie ends too.
			if label, child := edges.cstring(), edges.uleb(); label != "" && strings.HasPrefix(name, label) {
				name, node = name[len(label):], from(m.exportTrie, child)
				break
			}
		}
	}
	return 0, false
}
