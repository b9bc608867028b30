// Package scene is a small, versioned JSON form of the model: images with their
// classes and categories, and no code. docs/scenes.md describes the format.
package scene

import (
	"cmp"
	"slices"

	"catscan/core/objc"
)

// Version is the newest format that this release reads. A scene is written in the oldest that can hold it.
const Version = 2

// Marker is the key that holds the version, and tells a scene from other JSON.
const Marker = "catscanScene"

// The limits on a scene.
const (
	MaxSize    = 8 << 20
	MaxImages  = 1000
	MaxClasses = 10_000
)

// Scene is one process.
type Scene struct {
	Version  int           `json:"catscanScene"`
	Arch     string        `json:"arch,omitempty"`
	Platform objc.Platform `json:"platform,omitempty"`
	MinOS    string        `json:"minOS,omitempty"`
	// Images is in load order, unless their Links say otherwise.
	Images []*Image `json:"images"`
}

// The kinds of image. The first image is the executable by default, and the others are libraries.
const (
	Executable = "executable"
	Library    = "library"
	Object     = "object"
)

// Image is a linked image, an object, or one member of a static library.
type Image struct {
	Name string `json:"name"`
	Kind string `json:"kind,omitempty"`
	// Member makes an object part of the static library Name.
	Member      string `json:"member,omitempty"`
	InstallName string `json:"installName,omitempty"`
	MinOS       string `json:"minOS,omitempty"`
	// Links is nil for an executable that links every library but the Dlopen ones.
	Links  []Dependency `json:"links,omitzero"`
	Dlopen bool         `json:"dlopen,omitempty"`
	Contents
}

// Contents is what an image holds. A scene of one image may have it at its top level.
type Contents struct {
	// Merged makes Build merge the categories as ld64 does.
	Merged bool `json:"merged,omitempty"`
	// Stripped makes a method's owner unknown unless the method names one.
	Stripped bool     `json:"stripped,omitempty"`
	Classes  []*Class `json:"classes,omitempty"`
	// Categories is in link order.
	Categories []*Category `json:"categories,omitempty"`
}

// Dependency is a link to an image of the scene, or to one that it lacks.
type Dependency struct {
	Name     string `json:"name"`
	Reexport bool   `json:"reexport,omitempty"`
	Upward   bool   `json:"upward,omitempty"`
	Delayed  bool   `json:"delayed,omitempty"`
}

// Class is a class that an image defines.
type Class struct {
	Name string `json:"name"`
	// Super is NSObject where nil, and unknown where empty.
	Super *string `json:"super,omitempty"`
	// Library says which Super is meant, as for a Category.
	Library     string `json:"library,omitempty"`
	Root        bool   `json:"root,omitempty"`
	Realized    bool   `json:"realized,omitempty"`
	RuntimeName string `json:"runtimeName,omitempty"`
	Swift       bool   `json:"swift,omitempty"`
	Stub        bool   `json:"stub,omitempty"`
	Body
}

// Category is a category, or several that a linker has merged.
type Category struct {
	Class string `json:"class"`
	Name  string `json:"name"`
	// Library is the image that defines Class, or the install name of one that the scene lacks.
	Library string `json:"library,omitempty"`
	Body
}

// Body holds the members of a class or a category.
type Body struct {
	// Object is the default object file of the methods.
	Object  string  `json:"object,omitempty"`
	Address Address `json:"address,omitempty"`
	// Lists gives the lists' addresses and forms, by the keys in listNames. A list named here exists even if it is
	// empty.
	Lists      map[string]List `json:"lists,omitempty"`
	Methods    []Method        `json:"methods,omitempty"`
	Properties []Property      `json:"properties,omitempty"`
	Protocols  []Protocol      `json:"protocols,omitempty"`
	// Swizzles is in the order in which they are made.
	Swizzles []Swizzle `json:"swizzles,omitempty"`
}

// List is where a list lies, and in which form.
type List struct {
	Address  Address `json:"address,omitempty"`
	Relative bool    `json:"relative,omitempty"`
}

// The keys of Body.Lists. The arrays are by side.
var (
	methodLists   = [...]string{"methods", "classMethods"}
	propertyLists = [...]string{"properties", "classProperties"}
	listNames     = slices.Concat(methodLists[:], propertyLists[:], []string{protocolList})
)

const protocolList = "protocols"

// Method is one entry of a method list.
type Method struct {
	// Name is a declaration such as -(double)left or, beside Types or IMP, a sign and a selector.
	Name  string  `json:"name"`
	Types string  `json:"types,omitempty"`
	IMP   Address `json:"imp,omitempty"`
	// Owner is the category that defined the method, or empty for the class. If nil, it is the class or category that
	// lists it.
	Owner      *string  `json:"owner,omitempty"`
	Unknown    bool     `json:"unknown,omitempty"`
	Object     string   `json:"object,omitempty"`
	File       string   `json:"file,omitempty"`
	Line       int      `json:"line,omitempty"`
	Candidates []string `json:"candidates,omitempty"`
}

// Property is a declared property. A class property's Name starts with "+".
type Property struct {
	Name       string `json:"name"`
	Attributes string `json:"attributes,omitempty"`
}

// Protocol is an adopted protocol, with those of the adopter's properties that it declares.
type Protocol struct {
	Name       string     `json:"name"`
	Properties []Property `json:"properties,omitempty"`
}

// RootClass is the superclass of a class that names none.
const RootClass = "NSObject"

// SuperName is empty for a root class, and where the superclass is unknown.
func (c *Class) SuperName() string {
	switch {
	case c.isRoot():
		return ""
	case c.Super == nil:
		return RootClass
	default:
		return *c.Super
	}
}

func (c *Class) isRoot() bool { return c.Root || c.Super == nil && c.Name == RootClass }

// KindOf gives the kind of the image at an index, with the default filled in.
func (s *Scene) KindOf(index int) string {
	switch image := s.Images[index]; {
	case image.Kind != "":
		return image.Kind
	case image.Member != "":
		return Object
	case index == 0:
		return Executable
	default:
		return Library
	}
}

// Architecture is Arch, with the default filled in.
func (s *Scene) Architecture() string { return cmp.Or(s.Arch, objc.Archs[0]) }
