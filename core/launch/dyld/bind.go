package dyld

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
)

// binder resolves class pointers as dyld does: by the library that a bind names, never by the class's name alone.
type binder struct {
	*Process
	// classesByImage indexes an image's classes by name. An image is indexed when a bind first leads to it.
	classesByImage map[*objc.Image]map[string]*Class
	// flatNamespace maps each name to the first class in load order that has it. Flat binds search it.
	flatNamespace map[string]*Class
	// externals holds, by name, the classes whose images were not given.
	externals map[string][]*Class
	resolved  map[bindTarget]*Class
}

// bindTarget is a class as one image asks for it.
type bindTarget struct {
	from          *objc.Image
	name, library string
}

// bind creates the process's classes, and gives each its superclass, its categories and its Realized flag.
func bind(p *Process) {
	b := binder{Process: p, classesByImage: map[*objc.Image]map[string]*Class{}, externals: map[string][]*Class{}, resolved: map[bindTarget]*Class{}}
	var objects []*objc.Image
	for _, image := range p.registrationOrder() {
		objects = append(objects, image.Objects()...)
	}
	b.register(objects)
	for _, class := range p.Classes {
		class.Super = b.resolve(class.Def.Image, class.Def.Super)
	}
	p.categoryTargets = map[*objc.Category]*Class{}
	for _, object := range objects {
		b.assignCategories(object)
	}
	b.breakCycles()
	for _, object := range objects {
		for _, def := range object.NonLazyClasses {
			// The runtime realizes a non-lazy class and all of its superclasses.
			for class := p.byDef[def]; class != nil && !class.Realized; class = class.Super {
				// A dlopen comes too late to realize another image's class before its categories attach.
				if !p.Loaded(object) && (class.Def == nil || class.Def.Image != object) {
					break
				}
				class.Realized = true
			}
		}
	}
}

func (b *binder) register(objects []*objc.Image) {
	var count int
	for _, object := range objects {
		count += len(object.Classes) + len(object.Stubs)
	}
	classes := make([]Class, 0, count)
	b.Classes, b.byDef = make([]*Class, 0, count), make(map[*objc.Class]*Class, count)
	for _, object := range objects {
		system := isSystem(object)
		for _, defs := range [...][]*objc.Class{object.Classes, object.Stubs} {
			for _, def := range defs {
				classes = append(classes, Class{Name: def.Name, Def: def, System: system, SDK: b.SDK()})
				class := &classes[len(classes)-1]
				b.Classes, b.byDef[def] = append(b.Classes, class), class
			}
		}
	}
}

// assignCategories adds each of an object's categories to the class that it extends.
func (b *binder) assignCategories(object *objc.Image) {
	loaded := b.Loaded(object)
	for _, category := range object.Categories {
		switch class := b.resolve(object, category.Class); {
		case class == nil: // the runtime skips a category whose class is null
		case loaded || class.Def != nil && class.Def.Image == object:
			class.Categories = append(class.Categories, category)
		default:
			class.DlopenCategories = append(class.DlopenCategories, category)
		}
	}
	for _, category := range object.NonLazyCategories {
		b.categoryTargets[category] = b.resolve(object, category.Class)
	}
}

func (b *binder) resolve(object *objc.Image, ref objc.ClassRef) *Class {
	if ref.Local != nil || ref.Name == "" {
		return b.byDef[ref.Local]
	}
	key := bindTarget{object.Container(), ref.Name, ref.Library}
	class := b.resolved[key]
	if class == nil {
		if class = b.findInImages(key); class == nil {
			class = b.externalClass(ref.Name, ref.Library)
		}
		b.resolved[key] = class
	}
	return class
}

// findInImages looks for a bind's class in the images that were given.
func (b *binder) findInImages(ref bindTarget) *Class {
	switch {
	case ref.library == objc.MainExecutable && b.Main != nil:
		return b.exportedBy(b.Main, ref.name, map[*objc.Image]bool{})
	case ref.library == "" || ref.library == objc.MainExecutable:
		if ref.from.Kind.Static() && b.classesOf(ref.from)[ref.name] != nil {
			return b.classesOf(ref.from)[ref.name]
		}
		return b.flatLookup(ref.name)
	}
	for _, edge := range b.Edges[ref.from] {
		if edge.Name == ref.library && edge.To != nil {
			return b.exportedBy(edge.To, ref.name, map[*objc.Image]bool{})
		}
	}
	return nil
}

// exportedBy looks for a class in an image, and then in the libraries that the image re-exports.
func (b *binder) exportedBy(image *objc.Image, name string, seen map[*objc.Image]bool) *Class {
	seen[image] = true
	class := b.classesOf(image)[name]
	for _, edge := range b.Edges[image] {
		if class == nil && edge.Reexport && edge.To != nil && !seen[edge.To] {
			class = b.exportedBy(edge.To, name, seen)
		}
	}
	return class
}

func (b *binder) classesOf(image *objc.Image) map[string]*Class {
	classes := b.classesByImage[image]
	if classes == nil {
		classes = map[string]*Class{}
		b.addClasses(classes, image)
		b.classesByImage[image] = classes
	}
	return classes
}

// addClasses adds an image's classes to an index. Where names repeat, the first class is kept.
func (b *binder) addClasses(classes map[string]*Class, image *objc.Image) {
	for _, object := range image.Objects() {
		for _, def := range slices.Concat(object.Classes, object.Stubs) {
			if classes[def.Name] == nil {
				classes[def.Name] = b.byDef[def]
			}
		}
	}
}

func (b *binder) flatLookup(name string) *Class {
	if b.flatNamespace == nil {
		b.flatNamespace = map[string]*Class{}
		for _, image := range b.Images {
			b.addClasses(b.flatNamespace, image)
		}
	}
	return b.flatNamespace[name]
}

// externalClass returns a class whose image was not given. Binds to a system class share one Class whichever library
// they name, because Apple moves classes between frameworks.
func (b *binder) externalClass(name, library string) *Class {
	declared, public := b.SDK().Lookup(name)
	system := objc.SystemPath(library) || library == "" && public
	for _, class := range b.externals[name] {
		if system && class.System || !system && (class.Library == library || library == "" || class.Library == "" && !class.System) {
			class.Library = cmp.Or(class.Library, library)
			return class
		}
	}
	if system {
		for _, image := range b.Images {
			if isSystem(image) && b.classesOf(image)[name] != nil {
				return b.classesOf(image)[name]
			}
		}
	}
	class := &Class{Name: name, Library: library, System: system, SDK: b.SDK(), Realized: system}
	b.externals[name], b.Classes = append(b.externals[name], class), append(b.Classes, class)
	if system && public && declared.Super() != "" {
		class.Super = b.externalClass(declared.Super(), "")
	}
	return class
}

// breakCycles cuts any loop in a superclass chain and reports it. Only a damaged file has one.
func (b *binder) breakCycles() {
	walk := make(map[*Class]int)
	for i, start := range b.Classes {
		// Most classes are one step from a class that has been walked.
		if start.Super == nil || start.Super != start && walk[start.Super] != 0 {
			continue
		}
		for class := start; class != nil && walk[class] == 0; class = class.Super {
			walk[class] = i + 1
			if walk[class.Super] != i+1 {
				continue
			}
			class.Super = nil
			if class.Def != nil {
				b.Problems = append(b.Problems, Problem{class.Def.Image, text.New("unread.superclassCycle", "class", class.Name)})
			}
		}
	}
}
