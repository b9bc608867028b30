package attach

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/process"
)

// Load is one call of +load.
type Load struct {
	Class *process.Class
	// Definition is the entry that is called: the first +load in its list.
	Definition
}

// Name writes +[Class load] or +[Class(Category) load], by the list that holds it.
func (l Load) Name() string {
	return objc.MethodName(objc.Meta, l.Class.Name, l.List.Name(), objc.LoadSelector)
}

// Loads gives the +load calls of a launch, in order: image by image, each
// image's classes (after their superclasses) and then its categories.
func Loads(p *process.Process) []Load {
	var loads []Load
	add := func(class *process.Class, list List) {
		if i := slices.IndexFunc(list.Entries(), func(m objc.Method) bool { return m.Selector == objc.LoadSelector }); i >= 0 {
			loads = append(loads, Load{class, Definition{list, i}})
		}
	}
	scheduled := map[*process.Class]bool{}
	for _, image := range p.InitOrder() {
		units := unitsOf(p, image)
		for _, unit := range units {
			for _, def := range unit.NonLazyClasses {
				var chain []*process.Class
				for class := p.ClassOf(def); class != nil && class.Def != nil && !scheduled[class]; class = class.Super {
					scheduled[class], chain = true, append(chain, class)
				}
				for _, class := range slices.Backward(chain) {
					add(class, List{MethodList: class.Def.Methods[objc.Meta], Image: class.Def.Image})
				}
			}
		}
		for _, unit := range units {
			for _, category := range unit.NonLazyCategories {
				if class := p.TargetOf(category); class != nil {
					add(class, List{MethodList: category.Methods[objc.Meta], Category: category, Image: unit})
				}
			}
		}
	}
	return loads
}

// unitsOf gives the image, or for the imagined app all its objects, in link order.
func unitsOf(p *process.Process, image *objc.Image) []*objc.Image {
	if image != nil {
		return []*objc.Image{image}
	}
	var units []*objc.Image
	for _, static := range p.Images {
		if static.Kind.Static() {
			units = append(units, static.Units()...)
		}
	}
	return units
}
