package dyld

import (
	"slices"

	"catscan/core/launch/plan"
	"catscan/core/objc"
)

// withoutDelayed takes the delay-init images out of dyld4's list, in which they were placed like any other. An image
// stays if it interposes, or if one that stays links it without delay or finds a class in it through the flat namespace.
func withoutDelayed(g *plan.Graph, list []*objc.Image) []*objc.Image {
	eager := map[*objc.Image]bool{}
	var kept []*objc.Image
	keep := func(image *objc.Image) {
		if !eager[image] {
			eager[image] = true
			kept = append(kept, breadthFirst(g, image, eager, func(e plan.Edge) bool { return !e.Delayed || e.Reexport })...)
		}
	}
	keep(g.Main)
	if len(kept) == len(list) {
		return list
	}
	flat := exportTable{symbols: map[string]export{}}
	for _, image := range list {
		if image == nil {
			continue
		}
		flat.add(image)
		if image.Interposes {
			keep(image)
		}
	}
	for ; len(kept) > 0; kept = kept[1:] { // keep may append to kept
		for _, ref := range classRefs(kept[0]) {
			if found := flat.symbols[symbolOf(ref)]; ref.Local == nil && ref.Library == "" && found.image != nil {
				keep(found.image)
			}
		}
	}
	return slices.DeleteFunc(list, func(image *objc.Image) bool { return !eager[image] })
}

// classRefs lists an image's pointers to superclasses, and to the classes of its categories.
func classRefs(image *objc.Image) (refs []objc.ClassRef) {
	if image == nil {
		return nil
	}
	for _, def := range image.Classes {
		refs = append(refs, def.Super)
	}
	for _, category := range image.Categories {
		refs = append(refs, category.Class)
	}
	return refs
}
