package attach

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// ArrayKind is one of the three arrays of lists on each side. All attach the same way.
type ArrayKind uint8

// The arrays.
const (
	Methods ArrayKind = iota
	Properties
	Protocols
)

// Source says what brought a list.
type Source uint8

// The sources of a list.
const (
	FromCategory Source = iota
	FromClass
	// FromRuntime is the empty +initialize that a root metaclass without one is given.
	FromRuntime
	// FromSwift is the own list of a class that Swift builds at run time.
	FromSwift
	// UnknownBaseLists stands for all n lists of a class whose image was not given.
	UnknownBaseLists
)

// Slot is what one pointer of an array points to: a list of any of the three kinds.
type Slot struct {
	List
	Source     Source
	Properties *objc.PropertyList
	Protocols  *objc.ProtocolList
}

// Location is the list's address in its image, or 0 for a list that is in no file.
func (s Slot) Location() uint64 {
	switch {
	case s.MethodList != nil:
		return s.Address
	case s.Properties != nil:
		return s.Properties.Address
	case s.Protocols != nil:
		return s.Protocols.Address
	}
	return 0
}

// Len counts the entries that are known.
func (s Slot) Len() int {
	return len(s.Entries()) + len(s.Properties.Entries()) + len(s.Protocols.Entries())
}

// EntryName gives the selector, property or protocol at an index.
func (s Slot) EntryName(index int) string {
	switch {
	case s.MethodList != nil:
		return s.Methods[index].Selector
	case s.Properties != nil:
		return s.Properties.Properties[index].Name
	}
	return s.Protocols.Protocols[index].Name
}

// ListArray is one array of one side of a class.
type ListArray struct {
	Class *dyld.Class
	Side  objc.Side
	Kind  ArrayKind
}

// slot picks the list that goes into this array. A nil list takes no slot.
func (a ListArray) slot(lists *objc.Lists, source Source, category *objc.Category, image *objc.Image) (Slot, bool) {
	slot := Slot{List: List{Category: category, Image: image}, Source: source}
	switch a.Kind {
	case Methods:
		slot.MethodList = lists.Methods[a.Side]
	case Properties:
		slot.Properties = lists.Properties[a.Side]
	case Protocols:
		slot.Protocols = lists.Protocols
	}
	return slot, slot.MethodList != nil || slot.Properties != nil || slot.Protocols != nil
}

// own gives the list that is there before any category, if there is one.
func (a ListArray) own() (Slot, bool) {
	switch def := a.Class.Def; {
	case def == nil:
		return Slot{Source: UnknownBaseLists}, true
	case def.Stub:
		return Slot{List: List{Image: def.Image}, Source: FromSwift}, true
	default:
		return a.slot(&def.Lists, FromClass, nil, def.Image)
	}
}

const initializeSelector = "initialize"

// needsInitialize reports whether realizing the side adds a FromRuntime list.
func (a ListArray) needsInitialize() bool {
	def := a.Class.Def
	return a.Side == objc.Meta && def != nil && !def.Stub && def.Root &&
		!slices.ContainsFunc(def.Methods[objc.Meta].Entries(), func(m objc.Method) bool { return m.Selector == initializeSelector })
}

// needsExtension reports whether anything is ever added to this side, in any array.
func (a ListArray) needsExtension() bool {
	return a.needsInitialize() || slices.ContainsFunc(a.Class.Categories, func(c *objc.Category) bool {
		return c.Methods[a.Side] != nil || c.Properties[a.Side] != nil || c.Protocols != nil
	})
}
