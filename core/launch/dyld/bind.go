package dyld

import (
	"cmp"
	"maps"

	"catscan/core/objc"
	"catscan/core/text"
)

// binder resolves class pointers as dyld does: by the symbol and the library that a bind names, never by the class's name.
type binder struct {
	*Process
	resolved map[bindTarget]*Class
	// externals holds, by name, the classes whose images were not given.
	externals map[string][]*external
	// aliased joins the AliasedClasses of every image.
	aliased map[string]string

	// The rest are indexes, each built when a bind first needs it.
	tables map[*objc.Image]*exportTable
	links  map[*objc.Image]map[string]*objc.Image
	// flat has the flat namespace at launch under false, and under true as the opened images see it.
	flat                      map[bool]*exportTable
	opened                    map[*objc.Image]bool
	appClasses, systemClasses map[string]*objc.Class
}

// bindTarget is a class as one image asks for it.
type bindTarget struct {
	from            *objc.Image
	symbol, library string
}

func newBinder(p *Process) *binder {
	return &binder{
		Process: p, resolved: map[bindTarget]*Class{}, externals: map[string][]*external{}, aliased: map[string]string{},
		tables: map[*objc.Image]*exportTable{}, links: map[*objc.Image]map[string]*objc.Image{},
	}
}

// bind creates the process's classes, and gives each its superclass, its categories and its Realized flag.
func bind(p *Process) {
	b := newBinder(p)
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
	opened := setOf(p.Opened)
	for _, object := range objects {
		if opened[object] {
			continue
		}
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
	if len(opened) > 0 {
		p.markOpened(opened)
	}
}

func (b *binder) register(objects []*objc.Image) {
	var count int
	for _, object := range objects {
		count += len(object.Classes) + len(object.Stubs)
		maps.Copy(b.aliased, object.AliasedClasses)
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
	key := bindTarget{object.Container(), symbolOf(ref), ref.Library}
	class := b.resolved[key]
	if class == nil {
		if last, libraries := b.lookUp(key.from, ref); last.Local != nil {
			class = b.byDef[last.Local]
		} else {
			class = b.externalClass(b.nameOf(last), libraries)
		}
		b.resolved[key] = class
	}
	return class
}

// nameOf gives the name of a bind's class as some image proves it, or else as its symbol suggests.
func (b *binder) nameOf(ref objc.ClassRef) string { return cmp.Or(b.aliased[ref.Symbol], ref.Name) }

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
