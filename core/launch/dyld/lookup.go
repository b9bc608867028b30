package dyld

import (
	"cmp"
	"slices"

	"catscan/core/objc"
)

// exportTable is what a bind to one library can reach: the library's exports, then those of the libraries that it
// re-exports.
type exportTable struct {
	symbols map[string]export
	// absent are the install names of the re-exported libraries that were not given, or could not be read.
	absent []string
}

// export is a class as an image offers it.
type export struct {
	image *objc.Image
	class objc.ClassRef
}

// add enters an image's own exports. Where symbols repeat, the first is kept.
func (t *exportTable) add(image *objc.Image) {
	for _, object := range image.Objects() {
		for _, e := range exportsOf(object) {
			if _, taken := t.symbols[e.Symbol]; !taken {
				t.symbols[e.Symbol] = export{image, e.Class}
			}
		}
	}
}

// exportsOf gives an object's exports. A scene has no symbols, so its classes go by their names.
func exportsOf(object *objc.Image) (exports []objc.Export) {
	if object.Exports != nil {
		return object.Exports()
	}
	for _, def := range slices.Concat(object.Classes, object.Stubs) {
		exports = append(exports, objc.Export{Symbol: def.Name, Class: objc.ClassRef{Name: def.Name, Local: def}})
	}
	return exports
}

func symbolOf(ref objc.ClassRef) string { return cmp.Or(ref.Symbol, ref.Name) }

// lookUp follows a bind to its class. If no given image has the class, it gives the last reference on the way, and the
// libraries that may define it: none where any may.
func (b *binder) lookUp(from *objc.Image, ref objc.ClassRef) (last objc.ClassRef, libraries []string) {
	// Symbols that are re-exported one by one can form a cycle only in damaged files.
	const maxReexports = 64
	for range maxReexports {
		table, absent := b.tableFor(from, ref)
		found, ok := table.symbols[symbolOf(ref)]
		if !ok {
			return ref, absent
		}
		from, ref = found.image, found.class
		if ref.Local != nil {
			break
		}
	}
	return ref, nil
}

// tableFor gives the table in which dyld searches for a bind, and the libraries in which the class lies if it is not there.
func (b *binder) tableFor(from *objc.Image, ref objc.ClassRef) (*exportTable, []string) {
	if from.Kind.Static() {
		// The linker prefers the library's own members, and sees even those classes of the app that it does not export.
		if own := b.tableOf(from); own.symbols[symbolOf(ref)].image != nil {
			return own, nil
		}
		if def := b.appClass(b.nameOf(ref)); def != nil {
			return &exportTable{symbols: map[string]export{symbolOf(ref): {b.Main, objc.ClassRef{Local: def}}}}, nil
		}
	}
	library := b.Main
	switch {
	case ref.Library == "", ref.Library == objc.MainExecutable && b.Main == nil:
		return b.flatTable(from), nil
	case ref.Library != objc.MainExecutable:
		library = b.linkedAs(from, ref.Library)
	}
	if library == nil {
		return &exportTable{}, []string{ref.Library}
	}
	table := b.tableOf(library)
	if len(table.absent) == 0 {
		return table, []string{ref.Library}
	}
	return table, table.absent
}

// linkedAs gives the image that another links under an install name, or nil.
func (b *binder) linkedAs(from *objc.Image, name string) *objc.Image {
	if b.links[from] == nil {
		b.links[from] = map[string]*objc.Image{}
		for _, edge := range b.Edges[from] {
			if edge.To != nil && b.links[from][edge.Name] == nil {
				b.links[from][edge.Name] = edge.To
			}
		}
	}
	return b.links[from][name]
}

// tableOf builds a library's table when a bind first leads to it.
func (b *binder) tableOf(library *objc.Image) *exportTable {
	if table := b.tables[library]; table != nil {
		return table
	}
	table, seen := &exportTable{symbols: map[string]export{}}, map[*objc.Image]bool{}
	var add func(*objc.Image)
	add = func(image *objc.Image) {
		seen[image] = true
		table.add(image)
		for _, edge := range b.Edges[image] {
			if !edge.Reexport || seen[edge.To] {
				continue
			}
			if edge.To == nil || b.Unread[edge.To] {
				table.absent = append(table.absent, edge.Name)
			}
			if edge.To != nil {
				add(edge.To)
			}
		}
	}
	if b.Unread[library] && library.InstallName != "" {
		table.absent = []string{library.InstallName}
	}
	add(library)
	b.tables[library] = table
	return table
}

// flatTable holds the exports of every image, the earliest first. An image that is bound at launch
// cannot see those that only a dlopen brings.
func (b *binder) flatTable(from *objc.Image) *exportTable {
	if b.flat == nil {
		b.flat = map[bool]*exportTable{}
		b.opened = setOf(slices.Concat(b.Opened, b.Embedded))
	}
	afterLaunch := b.opened[from]
	if b.flat[afterLaunch] == nil {
		table := &exportTable{symbols: map[string]export{}}
		for _, image := range b.bindOrder {
			if image != nil && !b.opened[image] {
				table.add(image)
			}
		}
		for _, image := range b.Images {
			if afterLaunch || !b.opened[image] {
				table.add(image)
			}
		}
		b.flat[afterLaunch] = table
	}
	return b.flat[afterLaunch]
}

// appClass gives the executable's class of that name, or nil.
func (b *binder) appClass(name string) *objc.Class {
	if b.appClasses == nil && b.Main != nil {
		b.appClasses = map[string]*objc.Class{}
		for _, def := range slices.Backward(b.Main.Classes) {
			b.appClasses[def.Name] = def
		}
	}
	return b.appClasses[name]
}

func setOf(images []*objc.Image) map[*objc.Image]bool {
	set := make(map[*objc.Image]bool, len(images))
	for _, image := range images {
		set[image] = true
	}
	return set
}
