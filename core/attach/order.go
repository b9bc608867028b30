// Package attach is the runtime: the order in which a class's lists are
// searched, what a message finds, the order of +load, and on request the
// memory operations that lead there.
package attach

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/process"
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

// Order gives the method lists of one side as they are searched after launch:
// the last category first, the class's own list last. Every runtime version
// ends in this order, however it batches the work.
func Order(class *process.Class, side objc.Side) []List {
	return appendOrder(nil, class, side)
}

func appendOrder(lists []List, class *process.Class, side objc.Side) []List {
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

// AppendAll appends the lists of Order, then those that only a dlopen would add.
func AppendAll(lists []List, class *process.Class, side objc.Side) []List {
	return appendCategories(appendOrder(lists, class, side), class.Later, side)
}

// Definition is one entry of a list.
type Definition struct {
	List  List
	Index int
}

// Method gives the entry.
func (d Definition) Method() objc.Method { return d.List.Methods[d.Index] }

// Definitions gives every entry for a selector in search order. The first one
// runs: within a list the runtime always finds the lowest index on disk.
func Definitions(lists []List, selector string) []Definition {
	var found []Definition
	for _, list := range lists {
		for i := range list.Methods {
			if list.Methods[i].Selector == selector {
				found = append(found, Definition{List: list, Index: i})
			}
		}
	}
	return found
}
