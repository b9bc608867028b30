package objc

import "slices"

// Lists holds the lists of a class or a category, by Side. A nil list takes no slot when it is attached; an empty one
// does.
type Lists struct {
	Methods    [2]*MethodList
	Properties [2]*PropertyList
	Protocols  *ProtocolList
}

// MethodCount counts the entries of both method lists.
func (l *Lists) MethodCount() int {
	return len(l.Methods[Instance].Entries()) + len(l.Methods[Meta].Entries())
}

// MethodList is a method_list_t, in its order on disk.
type MethodList struct {
	Address uint64
	// Relative lists hold 32-bit offsets. The runtime never sorts them.
	Relative bool
	Methods  []Method
	digests  []Digest
}

// Entries gives the methods of a list that may be nil.
func (l *MethodList) Entries() []Method {
	if l == nil {
		return nil
	}
	return l.Methods
}

// Method is one entry of a method list.
type Method struct {
	Selector, Types string
	// IMP is the unslid address, Thumb bit included.
	IMP uint64
}

// LoadSelector is the name of +load.
const LoadSelector = "load"

// IsLoad reports whether a method is +load.
func IsLoad(side Side, selector string) bool { return side == Meta && selector == LoadSelector }

// LoadIndex gives the index of the first +load in the class methods, or -1.
func (l *Lists) LoadIndex() int {
	return slices.IndexFunc(l.Methods[Meta].Entries(), func(m Method) bool { return IsLoad(Meta, m.Selector) })
}

// PropertyList is a property_list_t.
type PropertyList struct {
	Address    uint64
	Properties []Property
}

// Entries gives the properties of a list that may be nil.
func (l *PropertyList) Entries() []Property {
	if l == nil {
		return nil
	}
	return l.Properties
}

// Property is a declared property. Attributes is as in property_getAttributes.
type Property struct{ Name, Attributes string }

// ProtocolList is a protocol_list_t.
type ProtocolList struct {
	Address   uint64
	Protocols []*Protocol
}

// Entries gives the protocols of a list that may be nil.
func (l *ProtocolList) Entries() []*Protocol {
	if l == nil {
		return nil
	}
	return l.Protocols
}

// Protocol is the part of a protocol_t that explains a category's properties.
// In a damaged file, Adopted may form a cycle.
type Protocol struct {
	Name       string
	Adopted    *ProtocolList
	Properties [2]*PropertyList
}
