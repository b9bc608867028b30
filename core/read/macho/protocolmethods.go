package macho

import "iter"

// protocolMethodLists are the lists of a protocol_t: the required and then the optional methods of each side.
var protocolMethodLists = [...]field{
	{"instanceMethods", 24, 12, holdsPointer, MethodListRecord},
	{"classMethods", 32, 16, holdsPointer, MethodListRecord},
	{"optionalInstanceMethods", 40, 20, holdsPointer, MethodListRecord},
	{"optionalClassMethods", 48, 24, holdsPointer, MethodListRecord},
}

// ReadProtocolSelectors yields each selector that one of the image's protocols declares. The model leaves them out, as few scans need them.
func (f *File) ReadProtocolSelectors() iter.Seq[string] {
	const section = "__objc_protolist"
	return func(yield func(string) bool) {
		if !f.HasSection(section) {
			return
		}
		m := f.linkedMemory()
		if !f.codeOpen { // an open Code shares the sections, and frees them when it is closed
			defer m.keepOnlySelectors()
		}
		for address := range m.readPointers(section) {
			record := m.readBytes(address, m.sizeThrough(&protocolProperties), "protocol_t")
			for i := 0; record != nil && i < len(protocolMethodLists); i++ {
				if !m.yieldSelectors(m.addressIn(record, &protocolMethodLists[i]), yield) {
					return
				}
			}
		}
	}
}

// yieldSelectors yields the selectors of the method list at an address, and reports whether to go on.
func (m *memory) yieldSelectors(address uint64, yield func(string) bool) bool {
	l, _ := m.readList(address, MethodListRecord, &methodIMP)
	for i := range l.count {
		name, _, _ := m.methodFields(l.entry(i), l.entryAddress(i), l.flags&methodListRelative != 0)
		if selector, ok := m.readString(name, "SEL"); m.fatal != nil || ok && !yield(selector) {
			return false
		}
	}
	return true
}
