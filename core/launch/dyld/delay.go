package dyld

import (
	"slices"

	"catscan/core/launch/plan"
	"catscan/core/objc"
)

// withoutDelayed takes the delay-init images out of dyld4's list, in which they were placed like any other. An image
// stays if it interposes, or if one that stays links it without delay. A flat bind into it does not keep it: dyld binds
// before it marks any image as delayed, and records no reference to an unmarked image that can never be unloaded.
func withoutDelayed(g *plan.Graph, list []*objc.Image) []*objc.Image {
	eager := map[*objc.Image]bool{}
	for _, image := range list {
		if (image == g.Main || image.Interposes) && !eager[image] {
			eager[image] = true
			breadthFirst(g, image, eager, func(e plan.Edge) bool { return !e.Delayed || e.Reexport })
		}
	}
	return slices.DeleteFunc(list, func(image *objc.Image) bool { return !eager[image] })
}
