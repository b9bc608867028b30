// Package dyld launches a process as the loader does. It decides the order in which
// images reach the runtime, and binds each category and superclass pointer to its class.
package dyld

import (
	"iter"
	"slices"

	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/sdk"
	"catscan/core/text"
)

// Process is a Graph as one loader launches it. It never changes: trying another order makes a new Process.
type Process struct {
	*plan.Graph
	Loader Loader
	// Images is in load order, followed by the images that launch does not load. The earlier image's categories win.
	Images []*objc.Image
	// Classes is in the order of registration, followed by the classes whose images were not given.
	Classes []*Class
	// Problems are faults that only show once classes are bound.
	Problems []Problem

	loaded map[*objc.Image]bool
	// bindOrder is the order in which a flat bind searches the images at launch.
	bindOrder []*objc.Image
	byDef     map[*objc.Class]*Class
	// categoryTargets holds the classes of the categories that have +load.
	categoryTargets map[*objc.Category]*Class
	byName          map[string]*Class
	ranks           map[Loader]map[*objc.Image]int
	searches        map[*objc.Image]*search
}

// Problem is a fault in an image.
type Problem struct {
	Image  *objc.Image
	Reason text.Message
}

// New launches a graph.
func New(graph *plan.Graph, loader Loader) *Process {
	return launch(graph, loader, loadOrder(graph, loader), bindOrder(graph, loader))
}

// NewInOrder launches a graph with its loaded images in a given order.
func NewInOrder(graph *plan.Graph, loader Loader, loaded []*objc.Image) *Process {
	return launch(graph, loader, loaded, loaded)
}

func launch(graph *plan.Graph, loader Loader, loaded, bindOrder []*objc.Image) *Process {
	p := &Process{
		Graph: graph, Loader: loader, loaded: setOf(loaded), bindOrder: bindOrder,
		ranks: map[Loader]map[*objc.Image]int{}, searches: map[*objc.Image]*search{},
	}
	p.Images = slices.DeleteFunc(slices.Concat(loaded, dlopenOrder(graph, p.loaded)), func(image *objc.Image) bool {
		return graph.Unread[image]
	})
	bind(p)
	return p
}

// SDK gives the public API of the process's platform.
func (p *Process) SDK() sdk.Index { return sdk.For(p.Platform) }

// Loaded reports whether an image, or a member of one, is loaded at launch.
func (p *Process) Loaded(image *objc.Image) bool { return p.loaded[image.Container()] }

// Find gives the class that the runtime finds by name, which is the first one
// registered, or nil.
func (p *Process) Find(name string) *Class {
	if p.byName == nil {
		p.byName = make(map[string]*Class, len(p.Classes))
		for _, class := range slices.Backward(p.Classes) {
			p.byName[class.Name] = class
		}
	}
	return p.byName[name]
}

// ClassOf gives the process's class for a definition in one of its images.
func (p *Process) ClassOf(def *objc.Class) *Class { return p.byDef[def] }

// TargetOf gives the class of one of the NonLazyCategories, or nil if it has none.
func (p *Process) TargetOf(category *objc.Category) *Class { return p.categoryTargets[category] }

// registrationOrder lists the images in the order in which the runtime reads them: the loader's list backwards, then
// the static libraries and objects in link order, then the images that a dlopen would load.
func (p *Process) registrationOrder() []*objc.Image {
	var dynamic, static, later []*objc.Image
	for _, image := range p.Images {
		switch {
		case image.Kind.Static():
			static = append(static, image)
		case p.loaded[image]:
			dynamic = append(dynamic, image)
		default:
			later = append(later, image)
		}
	}
	slices.Reverse(dynamic)
	slices.Reverse(later)
	return slices.Concat(dynamic, static, later)
}

// NewExternalClass makes a class that no image of the process mentions. For a system class, it also makes the superclasses, up
// to the first one that the process has.
func (p *Process) NewExternalClass(name string) *Class {
	declared, public := p.SDK().Lookup(name)
	class := &Class{Name: name, SDK: p.SDK(), System: public, Realized: public}
	if public && declared.Super() != "" {
		class.Super = p.Find(declared.Super())
		if class.Super == nil {
			class.Super = p.NewExternalClass(declared.Super())
		}
	}
	return class
}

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
	// SDK is the index that describes a System class.
	SDK sdk.Index
	// Super is nil for a root class, and where it is unknown. The chain always ends.
	Super *Class
	// Categories are those attached at launch, oldest first: the last one wins.
	Categories []*objc.Category
	// DlopenCategories come from images that only a dlopen would load. They are also oldest first.
	DlopenCategories []*objc.Category
	// Realized is set if the runtime realizes the class before it finds the categories. That happens when the class or
	// a subclass has +load, and is assumed for every system class.
	Realized bool
	// OpenedCategories counts the last Categories, which come from the images that are Opened after launch.
	OpenedCategories int
	// RealizedByLaunch is set where such images find the class realized, if only by a category's +load.
	// RealizedByOpened is set where it is one of them that has +load in the class or a subclass.
	RealizedByLaunch, RealizedByOpened bool
}

// Superclasses yields the nearest first. It stops far beyond any real hierarchy, so that a made-up one does not cost
// its depth for every method.
func (c *Class) Superclasses() iter.Seq[*Class] {
	const maxDepth = 256
	return func(yield func(*Class) bool) {
		for super, depth := c.Super, 0; super != nil && depth < maxDepth; super, depth = super.Super, depth+1 {
			if !yield(super) {
				return
			}
		}
	}
}
