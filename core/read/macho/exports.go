package macho

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
)

// exportTrie is the tree in which a linked image spells out the symbols that it exports.
type exportTrie []byte

// trieExport is what the trie says of one symbol.
type trieExport struct {
	// offset is from the Mach-O header, for a symbol of the image's own.
	offset uint64
	weak   bool
	// A re-exported symbol has the ordinal of its library, and its name there if that differs.
	reexport bool
	ordinal  uint64
	original string
}

// node decodes the node at an offset. The edges start with their count.
func (t exportTrie) node(offset uint64) (export trieExport, terminal bool, edges stream) {
	const weak, reexport = 0x04, 0x08
	s := streamAt(t, offset)
	size := s.uleb()
	edges = streamAt(s.data, size)
	if size == 0 {
		return export, false, edges
	}
	flags := s.uleb()
	export.weak, export.reexport = flags&weak != 0, flags&reexport != 0
	if export.reexport {
		export.ordinal, export.original = s.uleb(), s.cstring()
	} else {
		export.offset = s.uleb()
	}
	return export, !s.bad, edges
}

// find looks one symbol up.
func (t exportTrie) find(name string) (trieExport, bool) {
	export, terminal, edges := t.node(0)
	for count := edges.byte(); name != ""; {
		if count == 0 || edges.bad {
			return trieExport{}, false
		}
		count--
		// Every step down uses up some of the name, so a cyclic trie ends too.
		if label, child := edges.cstring(), edges.uleb(); label != "" && strings.HasPrefix(name, label) {
			name = name[len(label):]
			export, terminal, edges = t.node(child)
			count = edges.byte()
		}
	}
	return export, terminal
}

// walk calls visit with every symbol, whose bytes last until visit returns. It reports whether the trie is intact.
func (t exportTrie) walk(visit func(name []byte, export trieExport)) bool {
	type edge struct {
		depth int
		label string
		child uint64
	}
	// A tree has fewer edges than bytes, which a cycle soon exceeds. The names of a damaged one could be endless.
	edgesLeft, bytesLeft := len(t), workPerByte*int64(len(t))
	var name []byte
	for waiting := []edge{{}}; len(waiting) > 0 && len(t) > 0; {
		next := waiting[len(waiting)-1]
		name, waiting = append(name[:next.depth], next.label...), waiting[:len(waiting)-1]
		export, terminal, edges := t.node(next.child)
		if terminal {
			bytesLeft -= int64(len(name) + len(export.original))
			visit(name, export)
		}
		for count := edges.byte(); count > 0; count-- {
			label := edges.cstring()
			waiting = append(waiting, edge{len(name), label, edges.uleb()})
			edgesLeft, bytesLeft = edgesLeft-1, bytesLeft-int64(len(label))
		}
		if edges.bad || edgesLeft < 0 || bytesLeft < 0 {
			return false
		}
	}
	return true
}

func (m *memory) loadExportTrie() exportTrie {
	if m.exportTrie == nil {
		m.exportTrie = m.readTable(m.exports)
	}
	return m.exportTrie
}

// findExport gives the address of a symbol that the image exports. Linkers bind
// an image to itself under -interposable and -flat_namespace.
func (m *memory) findExport(name string) (uint64, bool) {
	export, found := m.loadExportTrie().find(name)
	return m.base + export.offset, found && !export.reexport
}

// hasExportTrie is false for an object, and for an image so old that dyld searches its symbol table instead.
func (f *File) hasExportTrie() bool { return f.exports.size+f.binds.size+f.chains.size > 0 }

// readExports gives the image's Exports. A trie is only decoded once a bind leads to it.
func (w *walker) readExports() func() []objc.Export {
	if !w.hasExportTrie() {
		exports := w.readExternalClasses()
		return func() []objc.Export { return exports }
	}
	trie, image, base := w.loadExportTrie(), w.image, w.base
	return sync.OnceValue(func() []objc.Export { return trie.classes(image, base) })
}

// classes lists the symbols that lead to one of an image's classes, or on to another library.
func (t exportTrie) classes(image *objc.Image, base uint64) (exports []objc.Export) {
	classes := slices.Concat(image.Classes, image.Stubs)
	byAddress := make(map[uint64]*objc.Class, len(classes))
	for _, class := range classes {
		byAddress[class.Address[objc.Instance]] = class
	}
	intact := t.walk(func(name []byte, export trieExport) {
		switch class := byAddress[(base+export.offset)&^1]; {
		case !export.reexport && class != nil:
			exports = append(exports, localExport(string(name), class))
		case export.reexport && export.ordinal-1 < uint64(len(image.Links)):
			symbol := string(name)
			original := cmp.Or(export.original, symbol)
			exports = append(exports, objc.Export{Symbol: symbol, Class: importedClass(original, image.Links[export.ordinal-1].Name)})
		}
	})
	if !intact { // the usual symbols keep a damaged trie from hiding a collision
		for _, class := range classes {
			exports = append(exports, localExport(classSymbolPrefix+class.RuntimeName, class))
		}
	}
	return exports
}

// readExternalClasses lists the entries of the symbol table by which others can refer to the image's classes.
func (w *walker) readExternalClasses() (exports []objc.Export) {
	if len(w.classes) == 0 {
		return nil
	}
	table := w.loadSymbols()
	for n := range table.all() {
		if n.kind&uint8(types.N_EXT) == 0 || !n.defined() {
			continue
		}
		if class := w.classes[(n.value+w.slide)&^1]; class != nil {
			exports = append(exports, localExport(table.readName(n), class))
		}
	}
	return exports
}

func localExport(symbol string, class *objc.Class) objc.Export {
	return objc.Export{Symbol: symbol, Class: objc.ClassRef{Name: class.Name, Local: class}}
}

func importedClass(symbol, library string) objc.ClassRef {
	return objc.ClassRef{Name: classNameOfSymbol(symbol), Symbol: symbol, Library: library}
}

// FindExported gives the wanted addresses to which another image or object can refer by a symbol. It gives nil if they cannot be read.
func (c *Code) FindExported(wanted func(address uint64) bool) map[uint64]bool {
	found := map[uint64]bool{}
	add := func(address uint64) {
		if wanted(address) {
			found[address] = true
		}
	}
	if !c.hasExportTrie() {
		for n := range c.loadSymbols().all() {
			if n.kind&uint8(types.N_EXT) != 0 && n.defined() {
				add(c.slide + n.address())
			}
		}
	} else if !c.loadExportTrie().walk(func(_ []byte, export trieExport) { add(c.base + export.offset) }) {
		return nil
	}
	return found
}

// ReadWeakNames gives, by address, the names of the definitions that a linker or dyld may replace with others of those names.
func (c *Code) ReadWeakNames() map[uint64]string {
	// A weak definition that also has this flag is an inline one, of which every copy must do the same.
	const canBeHidden = 0x40
	names := map[uint64]string{}
	if !c.hasExportTrie() {
		table := c.loadSymbols()
		for n := range table.all() {
			if n.defined() && n.desc&(weakDefinition|canBeHidden) == weakDefinition {
				names[c.slide+n.address()] = table.readName(n)
			}
		}
	} else if c.flags.WeakDefines() {
		c.loadExportTrie().walk(func(name []byte, export trieExport) {
			if export.weak {
				names[c.base+export.offset] = string(name)
			}
		})
	}
	return names
}
