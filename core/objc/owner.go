package objc

// Owner is where a method's code came from. The list that holds a method does
// not say: linkers merge categories into their class and into each other.
type Owner struct {
	// Known is false where nothing names the Category, as in a stripped image.
	Known bool
	// Nameless is set where the owner is unknown although the linker's names were at hand, so that no dSYM would help.
	Nameless bool
	// Category is empty for the class itself, and a Swift extension's module.
	Category string
	// Object is V1.o or libAds.a(V2.o), without directories, where known.
	Object string
	// Package is set where the Object is a whole Swift package target, which Xcode links into one object.
	Package bool
	// Folder tells the Object's library from another that has the same file name. It is empty, or ends in a slash.
	Folder string
	// File and Line come from debug information. Line is 0 where it gives none.
	File string
	Line int
	// Candidates are the given objects that hold identical code, if that leaves the owner ambiguous.
	Candidates []string
}

// Place is the Object, in its Folder if it needs one.
func (o Owner) Place() string { return o.Folder + o.Object }
