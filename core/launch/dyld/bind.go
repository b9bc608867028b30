package dyld

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/sdk"
	"catscan/core/text"
)

// binder resolves class pointers as the loader does: by the library that a
// bind names, never by the class's name alone.
type binder struct {
	*Process
	// exported holds each image's classes by name, once a bind has led there.
	exported map[*objc.Image]map[string]*Class
	// anywhere holds every class by name, the first in load order, for flat binds.
	anywhere map[string]*Class
	// outside holds the classes of images that were not given, by name.
	outside  map[string][]*Class
	resolved map[reference]*Class
}

type reference struct {
	from          *objc.Image
	name, library string
}

func bind(p *Process) {
	b := binder{Process: p, exported: map[*objc.Image]map[string]*Class{}, outside: map[string][]*Class{}, resolved: map[reference]*Class{}}
	var units []*objc.Image
	for _, image := range p.registrationOrder() {
		units = append(units, image.Objects()...)
	}
	b.register(units)
	for _, class := range p.Classes {
		class.Super = b.resolve(class.Def.Image, class.Def.Super)
	}
	p.targets = map[*objc.Category]*Class{}
	for _, unit := range units {
		b.attach(unit)
	}
	b.breakCycles()
	for _, unit := range units {
		for _, def := range unit.NonLazyClasses {
			for class := p.byDef[def]; class != nil && !class.Realized; class = class.Super {
				// A dlopen comes too late to change how the classes of launch were attached.
				if !p.Loaded(unit) && (class.Def == nil || class.Def.Image != unit) {
					break
				}
				class.Realized = true
			}
		}
	}
}

func (b *binder) register(units []*objc.Image) {
	var count int
	for _, unit := range units {
		count += len(unit.Classes) + len(unit.Stubs)
	}
	classes := make([]Class, 0, count)
	b.Classes, b.byDef = make([]*Class, 0, count), make(map[*objc.Class]*Class, count)
	for _, unit := range units {
		system := objc.SystemPath(unit.InstallName)
		for _, defs := range [...][]*objc.Class{unit.Classes, unit.Stubs} {
			for _, def := range defs {
				classes = append(classes, Class{Name: def.Name, Def: def, System: system})
				class := &classes[len(classes)-1]
				b.Classes, b.byDef[def] = append(b.Classes, class), class
			}
		}
	}
}

func (b *binder) attach(unit *objc.Image) {
	loaded := b.Loaded(unit)
	for _, category := range unit.Categories {
		switch class := b.resolve(unit, category.Class); {
		case class == nil: // the runtime skips a category whose class is null
		case loaded || class.Def != nil && class.Def.Image == unit:
			class.Categories = append(class.Categories, category)
		default:
			class.DlopenCategories = append(class.DlopenCategories, category)
		}
	}
	for _, category := range unit.NonLazyCategories {
		b.targets[category] = b.resolve(unit, category.Class)
	}
}

func (b *binder) resolve(unit *objc.Image, ref objc.ClassRef) *Class {
	if ref.Local != nil || ref.Name == "" {
		return b.byDef[ref.Local]
	}
	key := reference{unit.Container(), ref.Name, ref.Library}
	class := b.resolved[key]
	if class == nil {
		if class = b.given(key); class == nil {
			class = b.external(ref.Name, ref.Library)
		}
		b.resolved[key] = class
	}
	return class
}

// given finds a bind's class in the images at hand.
func (b *binder) given(ref reference) *Class {
	switch {
	case ref.library == objc.MainExecutable && b.Main != nil:
		return b.exportedBy(b.Main, ref.name, map[*objc.Image]bool{})
	case ref.library == "" || ref.library == objc.MainExecutable:
		if ref.from.Kind.Static() {
			if class := b.classesOf(ref.from)[ref.name]; class != nil {
				return class
			}
		}
		return b.flat(ref.name)
	}
	for _, edge := range b.Edges[ref.from] {
		if edge.Name == ref.library && edge.To != nil {
			return b.exportedBy(edge.To, ref.name, map[*objc.Image]bool{})
		}
	}
	return nil
}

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
	classes := b.exported[image]
	if classes == nil {
		classes = map[string]*Class{}
		b.index(classes, image)
		b.exported[image] = classes
	}
	return classes
}

// index adds an image's classes, so that the first of a name stays.
func (b *binder) index(classes map[string]*Class, image *objc.Image) {
	for _, unit := range image.Objects() {
		for _, def := range slices.Concat(unit.Classes, unit.Stubs) {
			if classes[def.Name] == nil {
				classes[def.Name] = b.byDef[def]
			}
		}
	}
}

func (b *binder) flat(name string) *Class {
	if b.anywhere == nil {
		b.anywhere = map[string]*Class{}
		for _, image := range b.Images {
			b.index(b.anywhere, image)
		}
	}
	return b.anywhere[name]
}

// external gives the class of an image that was not given. The system's are
// one class whichever library a bind names, as they move between frameworks.
func (b *binder) external(name, library string) *Class {
	declared, public := sdk.Lookup(name)
	system := objc.SystemPath(library) || library == "" && public
	for _, class := range b.outside[name] {
		if system && class.System || !system && (class.Library == library || library == "" || class.Library == "" && !class.System) {
			class.Library = cmp.Or(class.Library, library)
			return class
		}
	}
	if system {
		for _, image := range b.Images {
			if objc.SystemPath(image.InstallName) && b.classesOf(image)[name] != nil {
				return b.classesOf(image)[name]
			}
		}
	}
	class := &Class{Name: name, Library: library, System: system, Realized: system}
	b.outside[name], b.Classes = append(b.outside[name], class), append(b.Classes, class)
	if system && public && declared.Super() != "" {
		class.Super = b.external(declared.Super(), "")
	}
	return class
}

// breakCycles makes every superclass chain end, as only a damaged file's does not.
func (b *binder) breakCycles() {
	walk := make(map[*Class]int)
	for i, start := range b.Classes {
		// Most classes are one step from a class that has been walked.
		if start.Super == nil || start.Super != start && walk[start.Super] != 0 {
			continue
		}
		for class := start; class != nil && walk[class] == 0; class = class.Super {
			if walk[class] = i + 1; walk[class.Super] != i+1 {
				continue
			}
			if class.Super = nil; class.Def != nil {
				b.Problems = append(b.Problems, Problem{class.Def.Image, text.New("unread.superclassCycle", "class", class.Name)})
			}
		}
	}
}
