// Package attach is the runtime: the order in which a class's lists are
// searched, what a message finds, the order of +load, and on request the
// memory operations that lead there.
package attach

import (
	"slices"
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// List is one slot of a class's method array.
type List struct {
	*objc.MethodList
	// Category is nil for the class's own list.
	Category *objc.Category
	Image    *objc.Image
}

// Name is the name of the category that holds the list, or "" for the class's own.
func (l List) Name() string {
	if l.Category == nil {
		return ""
	}
	return l.Category.Name
}

// ShortName is the Name for reports. lld names a merged list after all its categories, and that is cut after 200 bytes.
func (l List) ShortName() string {
	const maxLength = 200
	name := l.Name()
	if len(name) > maxLength {
		if end := strings.LastIndexByte(name[:maxLength], '|'); end > 0 {
			return name[:end] + "|…"
		}
	}
	return name
}

// SearchOrder gives the method lists of one side as they are searched after launch:
// the last category first, the class's own list last. Every runtime version
// ends in this order, however it batches the work.
func SearchOrder(class *dyld.Class, side objc.Side) []List {
	return appendOrder(nil, class, side)
}

func appendOrder(lists []List, class *dyld.Class, side objc.Side) []List {
	lists = appendCategories(lists, class.Categories, side)
	if class.Def != nil && class.Def.Methods[side] != nil {
		lists = append(lists, List{MethodList: class.Def.Methods[side], Image: class.Def.Image})
	}
	return lists
}

func appendCategories(lists []List, categories []*objc.Category, side objc.Side) []List {
	for _, category := range slices.Backward(categories) {
		if methods := category.Methods[side]; methods != nil {
			lists = append(lists, List{MethodList: methods, Category: category, Image: category.Image})
		}
	}
	return lists
}

// AppendAllLists appends the lists of SearchOrder, then those that only a dlopen would add.
func AppendAllLists(lists []List, class *dyld.Class, side objc.Side) []List {
	return appendCategories(appendOrder(lists, class, side), class.DlopenCategories, side)
}

// Entry is one method, by its list and its index there.
type Entry struct {
	List  List
	Index int
}

// Method gives the entry.
func (e Entry) Method() objc.Method { return e.List.Methods[e.Index] }

// Signature gives the method's types, or nil if they cannot be read.
func (e Entry) Signature() objc.Signature {
	return objc.ParseSignature(e.Method(), e.List.Image.PointerSize)
}

// EntriesFor gives every entry for a selector in search order. The first one
// runs: within a list the runtime always finds the lowest index on disk.
func EntriesFor(lists []List, selector string) []Entry {
	var found []Entry
	for _, list := range lists {
		for i := range list.Methods {
			if list.Methods[i].Selector == selector {
				found = append(found, Entry{List: list, Index: i})
			}
		}
	}
	return found
}
