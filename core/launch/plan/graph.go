package plan

import (
	"cmp"
	"path"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// LibrariesName names the process made of the files that no executable links, embeds or was built from.
const LibrariesName = "(libraries)"

// Target is one architecture on one platform. An empty part matches any.
type Target struct {
	Arch     string
	Platform objc.Platform
}

// Graph is the images of a process and the links between them.
type Graph struct {
	Target
	Name string
	// Main is nil in a process of Libraries. That process assumes an app which is linked from Static, in that order,
	// and whose load commands are Edges[nil].
	Main   *objc.Image
	Static []*objc.Image
	// Edges gives each image's links in load-command order.
	Edges map[*objc.Image][]Edge
	// Embedded are the images in the bundle that only a dlopen would load.
	Embedded []*objc.Image
	// Opened are the images that a dlopen is sure to load after launch: a test bundle, and what only it links.
	Opened []*objc.Image
	// Unread images have only their header. They still affect the load order.
	Unread map[*objc.Image]bool
	// Missing are the install names of linked non-system images that were not given.
	Missing []string
	// OtherArchs and OtherPlatforms are what the files offer besides Target.
	OtherArchs     []string
	OtherPlatforms []objc.Platform
}

// Edge is a link. To is nil for an image that was not given.
type Edge struct {
	objc.Link
	To *objc.Image
}

// Graph turns a group's slices into images. The read function returns nil for a slice that could not be read.
func (p *Planner) Graph(group *Group, read func(*input.Slice) *objc.Image) *Graph {
	graph := &Graph{
		Target: group.Target, Name: LibrariesName, Missing: group.missing,
		Edges: map[*objc.Image][]Edge{}, Unread: map[*objc.Image]bool{},
	}
	images := map[*input.Slice]*objc.Image{}
	for _, slice := range slices.Concat(group.Static, group.Slices) {
		image := read(slice)
		if image == nil {
			image = &objc.Image{Header: slice.Header, Path: slice.File.Path}
			graph.Unread[image] = true
		}
		images[slice] = image
	}
	for from, links := range group.links {
		for _, l := range links {
			graph.Edges[images[from]] = append(graph.Edges[images[from]], Edge{Link: l.Link, To: images[l.to]})
		}
	}
	for _, slice := range group.Static {
		graph.Static = append(graph.Static, images[slice])
	}
	for _, slice := range group.embedded {
		graph.Embedded = append(graph.Embedded, images[slice])
	}
	sources := slices.Concat(group.Static, group.Slices)
	graph.Main = images[group.Main]
	if graph.Main != nil {
		graph.Name, sources = path.Base(group.Main.File.Location), group.Slices[:1]
	}
	p.findOtherTargets(graph, sources)
	return graph
}

// findOtherTargets records the other architectures and platforms of the given slices' files, and of unused files that
// could be other builds of them.
func (p *Planner) findOtherTargets(graph *Graph, sources []*input.Slice) {
	names, own := map[string]bool{}, map[*input.File]bool{}
	for _, slice := range sources {
		names[path.Base(slice.File.Location)], own[slice.File] = true, true
	}
	for _, file := range p.set.Files {
		if !own[file] && (p.used[file] || graph.Main != nil && !names[path.Base(file.Location)]) {
			continue
		}
		if slice := openSlice(file, Target{}); slice != nil && slice.Kind != objc.DSYM {
			graph.OtherArchs = append(graph.OtherArchs, file.Archs()...)
			graph.OtherPlatforms = append(graph.OtherPlatforms, slice.Platform)
		}
	}
	slices.SortFunc(graph.OtherArchs, func(a, b string) int {
		return cmp.Or(cmp.Compare(input.ArchRank(a), input.ArchRank(b)), cmp.Compare(a, b))
	})
	graph.OtherArchs = slices.DeleteFunc(slices.Compact(graph.OtherArchs), func(arch string) bool { return arch == graph.Arch })
	offered := graph.OtherPlatforms
	graph.OtherPlatforms = slices.DeleteFunc(slices.Clone(objc.Platforms), func(platform objc.Platform) bool {
		return platform == graph.Platform || !slices.Contains(offered, platform)
	})
}
