package process

import (
	"cmp"
	"path"
	"slices"

	"catscan/core/input"
	"catscan/core/objc"
)

// Graph fills a group with the images that were read. read gives nil for a slice that could not be.
func (p *Planner) Graph(group *Group, read func(*input.Slice) *objc.Image) *Graph {
	graph := &Graph{
		Target: group.Target, Name: Libraries, Missing: group.missing,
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
	offering := slices.Concat(group.Static, group.Slices)
	if graph.Main = images[group.Main]; graph.Main != nil {
		graph.Name, offering = path.Base(group.Main.File.Location), group.Slices[:1]
	}
	p.nameOtherTargets(graph, offering)
	return graph
}

// nameOtherTargets looks at the files, and at the unused ones of the same names.
func (p *Planner) nameOtherTargets(graph *Graph, offering []*input.Slice) {
	names, own := map[string]bool{}, map[*input.File]bool{}
	for _, slice := range offering {
		names[path.Base(slice.File.Location)], own[slice.File] = true, true
	}
	for _, file := range p.set.Files {
		if !own[file] && (p.used[file] || graph.Main != nil && !names[path.Base(file.Location)]) {
			continue
		}
		if slice := sliceFor(file, Target{}); slice != nil && slice.Kind != objc.DSYM {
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
