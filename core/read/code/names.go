package code

import "catscan/core/objc"

// functionName is what a function is called across builds.
type functionName struct {
	name string
	// folded is set where it is the IMP of several methods. The name is then one of theirs, whatever the order of their lists.
	folded bool
}

// name is that of the function's method, or else its fingerprint.
func (f Function) name() string {
	names := f.reader.functionNames()
	if _, known := names[f.address]; !known {
		names[f.address] = functionName{name: f.Fingerprint()}
	}
	return names[f.address].name
}

func (r *Reader) isFolded(function uint64) bool { return r.functionNames()[function].folded }

func (r *Reader) functionNames() map[uint64]functionName {
	if r.names == nil {
		r.names = map[uint64]functionName{}
		for _, class := range r.image.Classes {
			r.nameMethods(class.Name, &class.Lists)
		}
		for _, category := range r.image.Categories {
			r.nameMethods(category.Class.Name, &category.Lists)
		}
	}
	return r.names
}

func (r *Reader) nameMethods(class string, lists *objc.Lists) {
	for _, side := range objc.Sides {
		for _, method := range lists.Methods[side].Entries() {
			address, name := r.file.CodeAddress(method.IMP)+r.file.Slide(), objc.MethodName(side, class, "", method.Selector)
			known := r.names[address]
			r.names[address] = functionName{max(known.name, name), known.folded || known.name != "" && known.name != name}
		}
	}
}
