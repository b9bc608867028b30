package dyld

import (
	"slices"

	"catscan/core/objc"
)

// external is a class whose image was not given.
type external struct {
	*Class
	// libraries are those that may define it, as far as the binds to it show. It is empty if any may.
	libraries []string
}

// externalClass returns the class of that name in one of some libraries that were not given, or in any if none is named.
// Binds to a system class share one Class whichever library they name, because Apple moves classes between frameworks.
func (b *binder) externalClass(name string, libraries []string) *Class {
	declared, public := b.SDK().Lookup(name)
	if public && (len(libraries) == 0 || slices.ContainsFunc(libraries, objc.SystemPath)) {
		libraries = commonLibraries(libraries, []string{anySystemLibrary})
	}
	if def := b.systemClass(name); def != nil && allSystem(libraries) {
		return b.byDef[def]
	}
	for _, known := range b.externals[name] {
		if common := commonLibraries(known.libraries, libraries); len(common) > 0 || len(known.libraries)+len(libraries) == 0 {
			known.placeIn(common)
			return known.Class
		}
	}
	class := &external{Class: &Class{Name: name, SDK: b.SDK()}}
	class.placeIn(libraries)
	b.externals[name], b.Classes = append(b.externals[name], class), append(b.Classes, class.Class)
	if class.System && public && declared.Super() != "" {
		class.Super = b.externalClass(declared.Super(), nil)
	}
	return class.Class
}

// anySystemLibrary stands for a library of the system that no bind names.
const anySystemLibrary = "/System/"

func (e *external) placeIn(libraries []string) {
	e.libraries, e.System = libraries, allSystem(libraries)
	e.Realized = e.System
	if len(libraries) > 0 && libraries[0] != anySystemLibrary {
		e.Library = libraries[0]
	}
}

func allSystem(libraries []string) bool {
	return len(libraries) > 0 && !slices.ContainsFunc(libraries, func(name string) bool { return !objc.SystemPath(name) })
}

// commonLibraries gives the libraries that two binds both allow. An empty list allows any, and the system counts as one.
func commonLibraries(a, b []string) []string {
	if len(a) == 0 || len(b) > 0 && a[0] == anySystemLibrary {
		a, b = b, a
	}
	if len(b) == 0 {
		return a
	}
	system := slices.ContainsFunc(b, objc.SystemPath)
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return !slices.Contains(b, name) && (!system || !objc.SystemPath(name)) })
}

// systemClass gives the class of that name in the system's images, where those were given, or nil.
func (b *binder) systemClass(name string) *objc.Class {
	if b.systemClasses == nil {
		b.systemClasses = map[string]*objc.Class{}
		for _, image := range slices.Backward(b.Images) {
			if isSystem(image) {
				for _, def := range slices.Concat(image.Classes, image.Stubs) {
					b.systemClasses[def.Name] = def
				}
			}
		}
	}
	return b.systemClasses[name]
}

// MissingClasses names the classes that categories extend, that no given image defines, and that no bind places in a
// library. Nothing else shows that their library is Missing. Two of them may even be one class, under two symbols.
func (p *Process) MissingClasses() (names []string) {
	inFile := func(category *objc.Category) bool { return category.Image.InFile() }
	for _, class := range p.Classes {
		if class.Def == nil && !class.System && class.Library == "" && slices.ContainsFunc(slices.Concat(class.Categories, class.DlopenCategories), inFile) {
			names = append(names, class.Name)
		}
	}
	slices.Sort(names)
	return names
}
