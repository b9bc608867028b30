package dyld

import "catscan/core/objc"

// Class is a class as one process has it. Two images that define one name
// make two of these, each with its own categories.
type Class struct {
	Name string
	// Def is nil for a class in an image that was not given: its lists are unknown.
	Def *objc.Class
	// Library is the install name of that image, where a bind names it.
	Library string
	// System is set for a class of the operating system.
	System bool
	// Super is nil for a root class, and where it is unknown. The chain always ends.
	Super *Class
	// Categories are those attached at launch, oldest first: the last one wins.
	Categories []*objc.Category
	// DlopenCategories are those of images that only a dlopen would bring, in the same order.
	DlopenCategories []*objc.Category
	// Realized is set where the class is realized before its categories are
	// found: it or a subclass has +load, or, by assumption, it is a system class.
	Realized bool
}
