package macho

import "strings"

// findExport gives the address of a symbol that the image exports. Linkers bind
// an image to itself under -interposable and -flat_namespace.
func (m *memory) findExport(name string) (uint64, bool) {
	if m.exportTrie == nil {
		m.exportTrie = m.readTable(m.exports)
	}
	node := streamAt(m.exportTrie, 0)
	for !node.bad {
		terminalSize := node.uleb()
		if name == "" {
			const reexport = 0x08
			flags, offset := node.uleb(), node.uleb()
			return m.base + offset, terminalSize > 0 && flags&reexport == 0 && !node.bad
		}
		edges := streamAt(node.data, terminalSize)
		node.fail()
		for count := edges.byte(); count > 0 && node.bad; count-- {
			// Every step uses up some of the name, so a cyclic trie ends too.
			if label, child := edges.cstring(), edges.uleb(); label != "" && strings.HasPrefix(name, label) {
				name, node = name[len(label):], streamAt(m.exportTrie, child)
				break
			}
		}
	}
	return 0, false
}
