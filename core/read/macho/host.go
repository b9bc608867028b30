package macho

import "github.com/blacktop/go-macho/types"

// ReadHostImports gives the symbols that a plug-in leaves to whatever loads it: those that it binds to the main
// executable, and those that it looks up in the flat namespace. Stripping keeps them in the symbol table.
func (f *File) ReadHostImports() (symbols []string) {
	table := f.loadSymbols()
	for n := range table.all() {
		undefined := n.kind&^uint8(types.N_PEXT) == uint8(types.N_UNDF|types.N_EXT)
		if ordinal := f.ordinalOf(n); undefined && (ordinal == ordinalMain || ordinal == ordinalFlat) {
			symbols = append(symbols, table.readName(n))
		}
	}
	return symbols
}

// ReadExportTest gives a function that reports whether a linked image exports a symbol.
func (f *File) ReadExportTest() func(symbol string) bool {
	if !f.hasExportTrie() {
		defined := map[string]bool{}
		for name := range f.ReadDefinitions(true) {
			defined[name] = true
		}
		return func(symbol string) bool { return defined[symbol] }
	}
	trie, _ := f.read(f.exports) // Read reports the error
	return func(symbol string) bool {
		_, found := exportTrie(trie).find(symbol)
		return found
	}
}
