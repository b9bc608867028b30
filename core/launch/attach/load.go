package attach

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Load is one call of +load.
type Load struct {
	Class *dyld.Class
	// Entry is the method that is called: the first +load in its list.
	Entry
}

// Name writes +[Class load] or +[Class(Category) load], by the list that holds it.
func (l Load) Name() string {
	return objc.MethodName(objc.Meta, l.Class.Name, l.List.Name(), objc.LoadSelector)
}

// Loads gives the +load calls of a launch, in order: image by image, each
// image's classes (after their superclasses) and then its categories.
func Loads(p *dyld.Process) []Load {
	var loads []Load
	add := func(class *dyld.Class, lists *objc.Lists, category *objc.Category, image *objc.Image) {
		if index := lists.LoadIndex(); index >= 0 {
			loads = append(loads, Load{class, Entry{List{lists.Methods[objc.Meta], category, image}, index}})
		}
	}
	scheduled := map[*dyld.Class]bool{}
	for _, image := range p.InitOrder() {
		objects := objectsOf(p, image)
		for _, object := range objects {
			for _, def := range object.NonLazyClasses {
				var chain []*dyld.Class
				for class := p.ClassOf(def); class != nil && class.Def != nil && !scheduled[class]; class = class.Super {
					scheduled[class], chain = true, append(chain, class)
				}
				for _, class := range slices.Backward(chain) {
					add(class, &class.Def.Lists, nil, class.Def.Image)
				}
			}
		}
		for _, object := range objects {
			for _, category := range object.NonLazyCategories {
				if class := p.TargetOf(category); class != nil {
					add(class, &category.Lists, category, object)
				}
			}
		}
	}
	return loads
}

// objectsOf gives the image, or for the imagined app all its objects, in link order.
func objectsOf(p *dyld.Process, image *objc.Image) []*objc.Image {
	if image != nil {
		return []*objc.Image{image}
	}
	var objects []*objc.Image
	for _, static := range p.Images {
		if static.Kind.Static() {
			objects = append(objects, static.Objects()...)
		}
	}
	return objects
}
