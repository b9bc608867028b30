package scene

import (
	"slices"

	"catscan/core/objc"
)

// merge merges an image's categories as ld64 does. They go into their class if it is in the same image, unless the
// class and the categories have more than one +load among them. Otherwise, the categories without +load go into the
// first of them, which keeps its name and position.
func merge(image *objc.Image) {
	groups := map[objc.ClassRef][]*objc.Category{}
	for _, category := range image.Categories {
		target := category.Class
		if target.Local != nil {
			target.Library = ""
		}
		groups[target] = append(groups[target], category)
	}
	gone := map[*objc.Category]bool{}
	for target, categories := range groups {
		lazy := slices.DeleteFunc(slices.Clone(categories), func(c *objc.Category) bool { return c.LoadIndex() >= 0 })
		class, loads := target.Local, len(categories)-len(lazy)
		switch {
		case class != nil && class.Stub: // its categories are in __objc_catlist2, which is left alone
			continue
		case class != nil && class.Image == image && (loads == 0 || loads == 1 && class.LoadIndex() < 0):
			class.Lists = mergeLists(image, &class.Lists, categories)
		case len(lazy) > 1:
			lazy[0].Lists, categories = mergeLists(image, &objc.Lists{}, lazy), lazy[1:]
		default:
			continue
		}
		for _, category := range categories {
			gone[category] = true
		}
	}
	image.Categories = slices.DeleteFunc(image.Categories, func(c *objc.Category) bool { return gone[c] })
}

// mergeLists gives merged lists, with the class's own entries last. The last category's
// methods come first, while properties and protocols stay in link order.
func mergeLists(image *objc.Image, own *objc.Lists, categories []*objc.Category) objc.Lists {
	var linked []objc.Lists
	for _, category := range categories {
		linked = append(linked, category.Lists)
	}
	var merged objc.Lists
	for _, part := range slices.Backward(slices.Concat([]objc.Lists{*own}, linked)) {
		for side, list := range part.Methods {
			if list != nil {
				to := ensure(&merged.Methods[side])
				to.Methods, to.Relative = append(to.Methods, list.Methods...), list.Relative
				image.Owners[to] = append(image.Owners[to], image.Owners[list]...)
			}
		}
	}
	for _, part := range append(linked, *own) {
		for side, list := range part.Properties {
			if list != nil {
				to := ensure(&merged.Properties[side])
				to.Properties = append(to.Properties, list.Properties...)
			}
		}
		if part.Protocols != nil {
			to := ensure(&merged.Protocols)
			to.Protocols = append(to.Protocols, part.Protocols.Protocols...)
		}
	}
	return merged
}

// ensure returns a list, creating it if it is nil.
func ensure[T any](list **T) *T {
	if *list == nil {
		*list = new(T)
	}
	return *list
}
