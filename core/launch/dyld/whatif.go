package dyld

import (
	"slices"

	"catscan/core/objc"
)

// Launched gives the images that launch loads, in load order.
func (p *Process) Launched() []*objc.Image {
	return slices.DeleteFunc(slices.Clone(p.Images), func(image *objc.Image) bool { return !p.Loaded(image) })
}

// WithImages launches the process again with its Launched images in another
// order, and gives the new classes by the ones that they are in p.
func (p *Process) WithImages(images []*objc.Image) map[*Class]*Class {
	changed := NewInOrder(p.Graph, p.Loader, images)
	outside := map[string]*Class{}
	for _, class := range changed.Classes {
		if class.Def == nil {
			outside[class.outsideKey()] = class
		}
	}
	counterparts := map[*Class]*Class{}
	for _, class := range p.Classes {
		counterpart := changed.ClassOf(class.Def)
		if class.Def == nil {
			counterpart = outside[class.outsideKey()]
		}
		if counterpart != nil {
			counterparts[class] = counterpart
		}
	}
	return counterparts
}

// outsideKey identifies a class whose image was not given. The system's have one name each.
func (c *Class) outsideKey() string {
	if c.System {
		return c.Name
	}
	return c.Name + "\x00" + c.Library
}

// WithCategories gives the class as if its categories were attached in another order, oldest first.
func (c *Class) WithCategories(categories []*objc.Category) *Class {
	changed := *c
	changed.Categories = categories
	return &changed
}
