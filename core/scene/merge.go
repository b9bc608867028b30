package scene

import (
	"slices"

	"catscan/core/objc"
)

// merge does to an image's categories what ld64 does. They go into a class of
// the same image, unless it and they have more than one +load among them.
// Otherwise those without +load go into the first of them, which keeps its name and place.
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
		lazy := slices.DeleteFunc(slices.Clone(categories), func(c *objc.Category) bool { return hasLoad(&c.Lists) })
		class, loads := target.Local, len(categories)-len(lazy)
		switch {
		case class != nil && class.Stub: // its categories are in __objc_catlist2, which is left alone
			continue
		case class != nil && class.Image == image && (loads == 0 || loads == 1 && !hasLoad(&class.Lists)):
			class.Lists = absorb(image, &class.Lists, categories)
		case len(lazy) > 1:
			lazy[0].Lists, categories = absorb(image, &objc.Lists{}, lazy), lazy[1:]
		default:
			continue
		}
		for _, category := range categories {
			gone[category] = true
		}
	}
	image.Categories = slices.DeleteFunc(image.Categories, func(c *objc.Category) bool { return gone[c] })
}

// absorb gives merged lists, with the class's own entries last. The last category's
// methods come first, while properties and protocols stay in link order.
func absorb(image *objc.Image, own *objc.Lists, categories []*objc.Category) objc.Lists {
	var linked []objc.Lists
	for _, category := range categories {
		linked = append(linked, category.Lists)
	}
	var merged objc.Lists
	for _, part := range slices.Backward(slices.Concat([]objc.Lists{*own}, linked)) {
		for side, list := range part.Methods {
			if list != nil {
				to := made(&merged.Methods[side])
				to.Methods, to.Relative = append(to.Methods, list.Methods...), list.Relative
				image.Owners[to] = append(image.Owners[to], image.Owners[list]...)
			}
		}
	}
	for _, part := range append(linked, *own) {
		for side, list := range part.Properties {
			if list != nil {
				to := made(&merged.Properties[side])
				to.Properties = append(to.Properties, list.Properties...)
			}
		}
		if part.Protocols != nil {
			to := made(&merged.Protocols)
			to.Protocols = append(to.Protocols, part.Protocols.Protocols...)
		}
	}
	return merged
}

func made[T any](list **T) *T {
	if *list == nil {
		*list = new(T)
	}
	return *list
}
