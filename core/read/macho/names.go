package macho

import (
	"bytes"
	"iter"
	"slices"
	"strings"
	"unicode"

	"catscan/core/objc"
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

// ReadSelectorReferences yields each selector that the image's code may send, with the Code's address of its reference.
func (f *File) ReadSelectorReferences() iter.Seq2[uint64, string] {
	return func(yield func(uint64, string) bool) {
		if !f.HasSection(selectorReferences) {
			return
		}
		m := f.linkedMemory()
		for _, r := range m.regions {
			if r.section.name != selectorReferences {
				continue
			}
			data := m.readBytes(r.address, r.size, selectorReferences)
			for at := 0; at+m.PointerSize <= len(data) && m.fatal == nil; at += m.PointerSize {
				if selector, ok := m.readString(m.address(data[at:]), "SEL"); ok && !yield(r.address+uint64(at), selector) {
					return
				}
			}
		}
	}
}

const selectorReferences = "__objc_selrefs"

// linkedMemory gives the image with its fixups applied, and with a fresh budget for reading it.
func (f *File) linkedMemory() *memory {
	m := f.walked
	if m == nil {
		m = f.newMemory()
		m.applyFixups()
	}
	m.budget, m.fatal = workPerByte*int64(f.size), nil
	return m
}

// keepOnlySelectors frees every section but the strings, which the model points into anyway, and the selector references.
func (m *memory) keepOnlySelectors() {
	m.hot, m.importNames = nil, nil
	for _, r := range m.regions {
		r.windows = nil
		switch {
		case r.section.name == selectorReferences && m.forwardOnly:
			m.readBytes(r.address, r.size, selectorReferences)
		case !r.section.holdsNames():
			r.whole = nil
		}
	}
}

// ReadStubSelectors yields the selectors that an object sends through objc_msgSend$ stubs. The linker makes their references.
func (f *File) ReadStubSelectors() iter.Seq[string] {
	return func(yield func(string) bool) {
		if f.Kind != objc.Object || !f.hasObjC() {
			return
		}
		names, _ := f.read(f.strings) // what cannot be read sends nothing that is known
		for _, rest := range bytes.Split(names, []byte("\x00_objc_msgSend$"))[1:] {
			if selector, _, _ := bytes.Cut(rest, []byte{0}); !yield(string(selector)) {
				return
			}
		}
	}
}
