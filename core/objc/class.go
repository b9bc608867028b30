// Package objc is the model: images, classes, categories and their lists.
// It is plain data, never changed once read, and knows nothing of Mach-O.
package objc

import "strings"

// Side says whether something belongs to a class or to its metaclass. Categories attach to the two separately.
type Side uint8

// The two sides, usable as indexes.
const (
	Instance Side = iota
	Meta
)

// Sides lists both sides, for ranging.
var Sides = [...]Side{Instance, Meta}

// Sign is "-" for the instance side and "+" for the class side.
func (s Side) Sign() string { return [...]string{"-", "+"}[s] }

// CategoryName writes Class(Category), or Class if the category is empty.
func CategoryName(class, category string) string {
	if category == "" {
		return class
	}
	return class + "(" + category + ")"
}

// MethodName writes -[Class selector], or -[Class(Category) selector].
func MethodName(side Side, class, category, selector string) string {
	return side.Sign() + "[" + CategoryName(class, category) + " " + selector + "]"
}

// ParseMethodName reads what MethodName writes, which is also a method's symbol.
// Link-time optimization adds .15 or .llvm.15 to a symbol that two files have.
func ParseMethodName(name string) (side Side, class, category, selector string, ok bool) {
	if !strings.HasSuffix(name, "]") {
		name = withoutNumber(name)
	}
	if len(name) < len("-[A b]") || name[1] != '[' || name[len(name)-1] != ']' || name[0] != '-' && name[0] != '+' {
		return side, "", "", "", false
	}
	if name[0] == '+' {
		side = Meta
	}
	class, selector, ok = strings.Cut(name[2:len(name)-1], " ")
	class, category, _ = strings.Cut(strings.TrimSuffix(class, ")"), "(")
	return side, class, category, selector, ok
}

func withoutNumber(symbol string) string {
	unnumbered := strings.TrimRight(symbol, ".0123456789")
	if !strings.HasPrefix(symbol[len(unnumbered):], ".") {
		return symbol
	}
	return strings.TrimSuffix(unnumbered, ".llvm")
}

// Class is a class_t with its metaclass and both class_ro_t.
type Class struct {
	Lists
	// Name is readable: Module.Name for a Swift class.
	Name string
	// RuntimeName is the name that the runtime registers: mangled for Swift.
	RuntimeName string
	Image       *Image
	// Address and RO locate the class_t and class_ro_t of each side.
	Address, RO [2]uint64
	// Super is zero for a Root class, and where Swift fills it in at run time.
	Super ClassRef
	Root  bool
	Ivars []Ivar
	Swift bool
	// Stub marks a Swift class that is built at run time and has no lists on disk.
	Stub bool
}

// Category is a category_t.
type Category struct {
	Lists
	// Name may be that of the first of several categories that the linker merged.
	Name    string
	Image   *Image
	Address uint64
	Class   ClassRef
}

// ClassRef is a pointer to a class: a rebase to Local, or a bind to a Symbol.
type ClassRef struct {
	// Name is, for a bind, only what its symbol suggests.
	Name  string
	Local *Class
	// Symbol is empty in a scene, whose binds go by Name.
	Symbol string
	// Library is the install name that a bind names, or MainExecutable. It is empty if any image may define the class,
	// as for a flat bind or an object's undefined symbol.
	Library string
}

// Export is a symbol by which others can bind to a class: the image's own, or one that it re-exports from a Library.
// A class may have several, such as its Objective-C and its Swift symbol.
type Export struct {
	Symbol string
	Class  ClassRef
}

// MainExecutable is the Library of a bind from a bundle to the executable that loads it.
const MainExecutable = "@executable"

// Ivar is an instance variable.
type Ivar struct {
	Name, Type string
	Size       uint32
	// OffsetAddress locates the variable from which code loads the offset.
	OffsetAddress uint64
}
