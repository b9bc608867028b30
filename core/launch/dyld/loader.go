package dyld

import (
	"cmp"
	"slices"

	"catscan/core/launch/plan"
	"catscan/core/objc"
)

// Loader is a generation of dyld. Each orders images in its own way.
type Loader string

// The loaders.
const (
	Dyld2 Loader = "dyld2"
	Dyld3 Loader = "dyld3"
	Dyld4 Loader = "dyld4"
)

// Loaders lists them, oldest first.
var Loaders = []Loader{Dyld2, Dyld3, Dyld4}

// PossibleLoaders gives the loaders of every OS that the executable runs on.
func (p *Process) PossibleLoaders() []Loader {
	const firstDyld3, firstDyld4 = 13, 15
	if p.Main == nil {
		return Loaders
	}
	// Macs and simulators went from dyld2 straight to dyld4.
	platform := p.Main.Platform
	onMac := platform == objc.MacOS || platform == objc.MacCatalyst || platform != platform.Device()
	switch version := p.Main.EquivalentIOSVersion(); {
	case version >= firstDyld4:
		return []Loader{Dyld4}
	case onMac:
		return []Loader{Dyld2, Dyld4}
	case version >= firstDyld3:
		return []Loader{Dyld3, Dyld4}
	default:
		return Loaders
	}
}

// Rank returns a loaded image's position in a loader's list. The categories of the lower rank win.
func (p *Process) Rank(loader Loader, image *objc.Image) int {
	if p.ranks[loader] == nil {
		p.ranks[loader] = map[*objc.Image]int{}
		for rank, image := range loadOrder(p.Graph, loader) {
			p.ranks[loader][image] = rank
		}
	}
	return p.ranks[loader][image.Container()]
}

// mappingOrder gives the executable and all that it links, in the order in which the loader maps them.
func mappingOrder(g *plan.Graph, loader Loader) []*objc.Image {
	seen := map[*objc.Image]bool{g.Main: true}
	if loader == Dyld3 {
		return breadthFirst(g, g.Main, seen, func(plan.Edge) bool { return true })
	}
	return loadDependents(g, g.Main, seen)
}

// bindOrder is the mappingOrder with the static libraries. dyld2 sorts the images, and dyld4 sets the delay-init ones
// aside, only after binding them.
func bindOrder(g *plan.Graph, loader Loader) []*objc.Image {
	return slices.Insert(mappingOrder(g, loader), 1, g.Static...)
}

// loadOrder gives the images loaded at launch, as the loader lists them.
func loadOrder(g *plan.Graph, loader Loader) []*objc.Image {
	list := mappingOrder(g, loader)
	switch loader {
	case Dyld3:
	case Dyld2:
		list = sortByDepth(g, list)
	default:
		list = withoutDelayed(g, list)
	}
	// System images go last, because today's runtime attaches their categories before any of an app's.
	system := slices.DeleteFunc(slices.Clone(list), func(image *objc.Image) bool { return !isSystem(image) })
	list = append(slices.DeleteFunc(list, isSystem), system...)
	if g.Main == nil {
		return slices.Concat(g.Static, list[1:])
	}
	// An image that is opened later is attached later, which is the same as being listed earlier.
	return slices.Concat(g.Opened, list[:1], g.Static, list[1:])
}

func isSystem(image *objc.Image) bool { return image != nil && objc.SystemPath(image.InstallName) }

// appendLinks appends the direct dependencies of an image that have not been seen yet.
func appendLinks(g *plan.Graph, list []*objc.Image, image *objc.Image, seen map[*objc.Image]bool, follow func(plan.Edge) bool) []*objc.Image {
	for _, edge := range g.Edges[image] {
		if edge.To != nil && !seen[edge.To] && follow(edge) {
			seen[edge.To], list = true, append(list, edge.To)
		}
	}
	return list
}

func breadthFirst(g *plan.Graph, root *objc.Image, seen map[*objc.Image]bool, follow func(plan.Edge) bool) []*objc.Image {
	list := []*objc.Image{root}
	for i := 0; i < len(list); i++ {
		list = appendLinks(g, list, list[i], seen, follow)
	}
	return list
}

// loadDependents lists images as dyld2 and dyld4 load them: first all of an image's direct dependencies, then,
// recursively, the dependencies of each.
func loadDependents(g *plan.Graph, root *objc.Image, seen map[*objc.Image]bool) []*objc.Image {
	list, expanded := []*objc.Image{root}, map[*objc.Image]bool{}
	var expand func(*objc.Image)
	expand = func(image *objc.Image) {
		expanded[image] = true
		list = appendLinks(g, list, image, seen, func(plan.Edge) bool { return true })
		for _, edge := range g.Edges[image] {
			if edge.To != nil && !expanded[edge.To] {
				expand(edge.To)
			}
		}
	}
	expand(root)
	return list
}

// sortByDepth puts the image with the longest chain of dependencies first, as dyld2 does. The real chains continue
// through system libraries, which count as leaves here.
func sortByDepth(g *plan.Graph, list []*objc.Image) []*objc.Image {
	heights := map[*objc.Image]int{}
	var measure func(*objc.Image) int
	measure = func(image *objc.Image) int {
		if height, known := heights[image]; known {
			return height
		}
		heights[image] = 0 // this ends the recursion in a cycle
		tallest := 0
		for _, edge := range g.Edges[image] {
			switch {
			case edge.Upward:
			case edge.To == nil:
				tallest = max(tallest, 1)
			default:
				tallest = max(tallest, measure(edge.To))
			}
		}
		heights[image] = tallest + 1
		return tallest + 1
	}
	for _, image := range list {
		measure(image)
	}
	slices.SortStableFunc(list[1:], func(a, b *objc.Image) int { return cmp.Compare(heights[b], heights[a]) })
	return list
}

// dlopenOrder lists the images that launch does not load: the delay-init libraries, then each embedded image with its
// dependencies.
func dlopenOrder(g *plan.Graph, loaded map[*objc.Image]bool) []*objc.Image {
	seen := map[*objc.Image]bool{g.Main: true}
	list := loadDependents(g, g.Main, seen)[1:]
	linked := map[*objc.Image]bool{}
	for _, image := range g.Embedded {
		for _, edge := range g.Edges[image] {
			linked[edge.To] = true
		}
	}
	roots := slices.DeleteFunc(slices.Clone(g.Embedded), func(image *objc.Image) bool { return linked[image] })
	for _, root := range append(roots, g.Embedded...) {
		if !seen[root] {
			seen[root] = true
			list = append(list, loadDependents(g, root, seen)...)
		}
	}
	return slices.DeleteFunc(list, func(image *objc.Image) bool { return loaded[image] })
}

// search is a walk over an image's dependencies that stops once a question is answered, and goes on at the next.
type search struct {
	seen    map[*objc.Image]bool
	waiting []*objc.Image
}

// DependsOn reports whether an image links another, directly or not, other than upward.
func (p *Process) DependsOn(image, other *objc.Image) bool {
	s := p.searches[image]
	if s == nil {
		s = &search{map[*objc.Image]bool{}, []*objc.Image{image}}
		p.searches[image] = s
	}
	for !s.seen[other] && len(s.waiting) > 0 {
		s.waiting = appendLinks(p.Graph, s.waiting[1:], s.waiting[0], s.seen, func(e plan.Edge) bool { return !e.Upward })
	}
	return s.seen[other]
}

// InitOrder lists the linked images in the order in which their initializers and +load methods run: each image after
// its dependencies, and upward links last. A delay-init image is passed over, but its links are followed.
// In a process with no executable, nil stands for the app.
func (p *Process) InitOrder() []*objc.Image {
	var order, waiting []*objc.Image
	begun := map[*objc.Image]bool{}
	var visit func(*objc.Image)
	visit = func(image *objc.Image) {
		begun[image] = true
		for _, edge := range p.Edges[image] {
			switch {
			case edge.To == nil || begun[edge.To]:
			case edge.Upward:
				waiting = append(waiting, edge.To)
			default:
				visit(edge.To)
			}
		}
		if image == p.Main || p.loaded[image] {
			order = append(order, image)
		}
	}
	for _, root := range slices.Concat([]*objc.Image{p.Main}, p.Opened) {
		for waiting = []*objc.Image{root}; len(waiting) > 0; waiting = waiting[1:] { // visit may append to waiting
			if !begun[waiting[0]] {
				visit(waiting[0])
			}
		}
	}
	return order
}
