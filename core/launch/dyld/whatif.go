package dyld

import (
	"slices"

	"catscan/core/objc"
)

// Launched gives the images that launch loads, in load order.
func (p *Process) Launched() []*objc.Image {
	return slices.DeleteFunc(slices.Clone(p.Images), func(image *objc.Image) bool { return !p.Loaded(image) })
}

// WithImages launches the process again with its Launched images in another order.
// It maps each class of p to the same class in the new process.
func (p *Process) WithImages(images []*objc.Image) map[*Class]*Class {
	changed := map[classIdentity]*Class{}
	for _, class := range NewInOrder(p.Graph, p.Loader, images).Classes {
		changed[class.identity()] = class
	}
	counterparts := map[*Class]*Class{}
	for _, class := range p.Classes {
		if counterpart := changed[class.identity()]; counterpart != nil {
			counterparts[class] = counterpart
		}
	}
	return counterparts
}

// classIdentity is the same for one class in every launch of a Graph.
type classIdentity struct {
	def           *objc.Class
	name, library string
	system        bool
}

func (c *Class) identity() classIdentity {
	if c.System { // binds may name any library for a system class
		return classIdentity{def: c.Def, name: c.Name, system: true}
	}
	return classIdentity{def: c.Def, name: c.Name, library: c.Library}
}

// WithCategories gives the class as if its categories were attached in another order, oldest first.
func (c *Class) WithCategories(categories []*objc.Category) *Class {
	changed := *c
	changed.Categories = categories
	return &changed
}
