package code

import "catscan/core/objc"

// functionName is what a function is called across builds.
type functionName struct {
	name string
	// folded is set where it is the IMP of several methods. The name is then one of theirs, whatever the order of their lists.
	folded   bool
	isMethod bool
}

// name is that of the function's method, or else its fingerprint.
func (f Function) name() string {
	names := f.reader.functionNames()
	if _, known := names[f.address]; !known {
		names[f.address] = functionName{name: f.Fingerprint()}
	}
	return names[f.address].name
}

// servesOthers reports whether a function is the IMP of another method than the one that starts at imp.
func (r *Reader) servesOthers(function, imp uint64) bool {
	name := r.functionNames()[function]
	return name.folded || name.isMethod && function != imp
}

func (r *Reader) functionNames() map[uint64]functionName {
	if r.names == nil {
		r.names = map[uint64]functionName{}
		for _, side := range objc.Sides {
			for method := range r.ownMethods(side) {
				address, name := r.file.CodeAddress(method.function), objc.MethodName(side, method.Class.Name, "", method.Selector)
				known := r.names[address]
				r.names[address] = functionName{max(known.name, name), known.folded || known.name != "" && known.name != name, true}
			}
		}
	}
	return r.names
}
