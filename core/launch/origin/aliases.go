package origin

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/read/macho"
)

// readAliasedNames gives the true name of its class to each category that is bound by another symbol than the class's
// Objective-C one. Libraries are matched with an app by class name, and the app's linker has resolved that symbol.
func (e *Evidence) readAliasedNames(linked []*objc.Image, statics []*input.Loaded) {
	objects := slices.Clone(linked)
	for _, static := range statics {
		objects = append(objects, static.Image.Objects()...)
	}
	var aliased []*objc.Category
	names := map[string]string{}
	for _, object := range objects {
		for _, category := range object.Categories {
			if macho.IsAlias(category.Class) {
				aliased, names[category.Class.Symbol] = append(aliased, category), ""
			}
		}
	}
	if !slices.ContainsFunc(aliased, func(category *objc.Category) bool { return category.Image.Kind.Static() }) {
		return
	}
	for _, object := range objects {
		if object.Exports == nil {
			continue
		}
		for _, export := range object.Exports() {
			if name, wanted := names[export.Symbol]; wanted && name == "" && export.Class.Local != nil {
				names[export.Symbol] = export.Class.Name
			}
		}
	}
	for _, category := range aliased {
		if names[category.Class.Symbol] == "" && category.Image.Kind.Static() {
			names[category.Class.Symbol] = e.files[category.Image].open().ReadExtendedClass(category)
		}
	}
	for _, category := range aliased {
		if name := names[category.Class.Symbol]; name != "" {
			category.Class.Name = name
		}
	}
}
