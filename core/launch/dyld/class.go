package dyld

import "catscan/core/objc"

// Class is a class in one process. Two images that define the same name make two Classes, each with its own
// categories.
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
	// DlopenCategories come from images that only a dlopen would load. They are also oldest first.
	DlopenCategories []*objc.Category
	// Realized is set if the runtime realizes the class before it finds the categories. That happens when the class or
	// a subclass has +load, and is assumed for every system class.
	Realized bool
}
