package origin

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/read/input"
	"catscan/core/read/macho"
)

// machOSource reads the symbols and the DWARF of a Mach-O file.
func machOSource(e *Evidence, file *input.File, image *macho.File) *source {
	return &source{
		readSymbols: func(addresses []uint64) [][]macho.Symbol {
			e.switchFile(file)
			return image.ReadSymbolsAt(addresses)
		},
		readLines: func(addresses []uint64) map[uint64]macho.Line {
			e.switchFile(file)
			return image.ReadLinesAt(addresses)
		},
	}
}

// symbolTable is an image's own symbols, with its debug map.
func symbolTable(file *imageFile) *source {
	own := machOSource(file.evidence, file.input, file.macho)
	read := own.readSymbols
	own.readSymbols = func(addresses []uint64) [][]macho.Symbol {
		return withoutDoubtfulSources(withoutMisfiledObjects(addresses, read(addresses)))
	}
	own.readObjects = func() []string { return file.open().ReadObjects() }
	return own
}

// withoutMisfiledObjects drops the object's name where the debug map is wrong. ld64 leaves
// out an object whose source file is that of the previous one, and files its methods under
// the previous one. This shows as one symbol at two addresses of one object.
func withoutMisfiledObjects(addresses []uint64, symbols [][]macho.Symbol) [][]macho.Symbol {
	first := map[macho.Symbol]uint64{}
	var inDebugMap []int
	for at, atAddress := range symbols {
		if slices.ContainsFunc(atAddress, func(symbol macho.Symbol) bool { return symbol.Object != "" }) {
			inDebugMap = append(inDebugMap, at)
		}
	}
	slices.SortFunc(inDebugMap, func(a, b int) int { return cmp.Compare(addresses[a], addresses[b]) })
	for _, at := range inDebugMap {
		for i, symbol := range symbols[at] {
			if symbol.Object == "" || symbol.Source == "" {
				continue
			}
			if earlier, seen := first[symbol]; !seen {
				first[symbol] = addresses[at]
			} else if earlier != addresses[at] {
				symbols[at][i].Object = ""
			}
		}
	}
	return symbols
}

// withoutDoubtfulSources drops the source file where the object may have been compiled from several. The debug map
// has one for each object, so after full link-time optimization it gives the first file for the whole program.
func withoutDoubtfulSources(symbols [][]macho.Symbol) [][]macho.Symbol {
	for _, atAddress := range symbols {
		for i, symbol := range atAddress {
			if symbol.Source != "" && !compiledFromOnly(symbol.Object, symbol.Source) {
				atAddress[i].Source = ""
			}
		}
	}
	return symbols
}

// compiledFromOnly goes by the names: build systems name an object after its source, as in Cart.o, Cart.m.o or
// Cart-1f2e.o, and ThinLTO makes one object for each source.
func compiledFromOnly(object, source string) bool {
	object, source = strings.TrimSuffix(object[strings.LastIndexAny(object, "/(")+1:], ")"), path.Base(source)
	if strings.HasSuffix(object, ".thinlto.o") {
		return true
	}
	_, rest, named := strings.Cut(object, strings.TrimSuffix(source, path.Ext(source)))
	return named && strings.IndexAny(rest, ".-_") == 0 && !strings.HasSuffix(rest, "lto.o")
}

// objectName drops the directories from /a/libAds.a(V2.o), and the member's
// index from Xcode 15's libAds.a[3](V2.o).
func objectName(name string) string {
	open := strings.LastIndexByte(name, '(')
	if name == "" || open < 0 || !strings.HasSuffix(name, ")") {
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	library := path.Base(name[:open])
	if index := strings.LastIndexByte(library, '['); index > 0 && strings.HasSuffix(library, "]") {
		library = library[:index]
	}
	return library + "(" + path.Base(name[open+1:len(name)-1]) + ")"
}
