package macho

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// ReadClassNames gives the section where compilers put the names of classes,
// protocols and categories, with its address. ld64 leaves a category's name
// there even after merging it away. Newer lld folds the section into __cstring.
func (f *File) ReadClassNames() (address uint64, names []byte) {
	for _, name := range [...]string{"__objc_classname", "__cstring"} {
		for _, s := range f.sections {
			if s.name == name && s.onDisk {
				names, _ = f.read(s.span) // an unreadable section just gives no names
				return s.address, names
			}
		}
	}
	return 0, nil
}

var swizzlingFunctions = [...]string{"class_replaceMethod", "method_exchangeImplementations", "method_setImplementation"}

// findSwizzlers searches the bytes that hold the imports' names, which is much
// quicker than decoding every import.
func (m *memory) findSwizzlers() []string {
	var found []string
	for _, function := range swizzlingFunctions {
		if slices.ContainsFunc(m.importNames, func(names []byte) bool { return containsSymbol(names, "_"+function) }) {
			found = append(found, function)
		}
	}
	return found
}

func containsSymbol(names []byte, symbol string) bool {
	// Searching from a capital is several times quicker than from an underscore.
	capital := strings.IndexFunc(symbol, unicode.IsUpper)
	head, tail := []byte(symbol[:capital]), []byte(symbol[capital:]+"\x00")
	for {
		before, after, found := bytes.Cut(names, tail)
		if !found {
			return false
		}
		// A whole name follows the end of another name, or the bind opcode that sets a symbol.
		if before, ok := bytes.CutSuffix(before, head); ok && (len(before) == 0 || strings.IndexByte("\x00@A", before[len(before)-1]) >= 0) {
			return true
		}
		names = after
	}
}

// ReadSelectorReferences gives the selectors that the image's code may send.
func (f *File) ReadSelectorReferences() []string {
	if !f.HasSection("__objc_selrefs") {
		return nil
	}
	m := f.newMemory()
	m.applyFixups()
	var selectors []string
	for address := range m.readPointers("__objc_selrefs") {
		if selector, ok := m.readString(address, "SEL"); ok {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}
