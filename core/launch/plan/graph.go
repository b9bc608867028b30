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

// Role says what a process stands for.
type Role uint8

// The roles. A process that is not Ordinary only adds images to an app, and reports only what they bring.
const (
	// Ordinary is an executable, or the Libraries.
	Ordinary Role = iota
	// Tests is a test bundle, with its host if it has one.
	Tests
	// IfLinked is an app as it would be if it linked the Libraries that were given beside it.
	IfLinked
)

// Graph is the images of a process and the links between them.
type Graph struct {
	Target
	Name string
	Role Role
	// Added holds what the process adds to an app, unless its Role is Ordinary.
	Added map[*objc.Image]bool
	// Beside is the executable that Libraries were given with, and Unlinked are those of them that it could link.
	Beside   *objc.Image
	Unlinked []*objc.Image
	// Apart is set for Libraries that are checked apart from other builds, with which no app would link them.
	Apart bool
	// Main is nil in a process of Libraries. That process assumes an app which is linked from Static, in that order,
	// and whose load commands are Edges[nil]. An IfLinked process has both a Main and Static.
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
		Target: group.Target, Name: LibrariesName, Role: group.Role, Apart: group.apart, Missing: distinct(group.missing),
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
	imagesOf := func(list []*input.Slice) (found []*objc.Image) {
		for _, slice := range list {
			found = append(found, images[slice])
		}
		return found
	}
	graph.Main, graph.Static = images[group.Main], imagesOf(group.Static)
	graph.Embedded, graph.Opened = imagesOf(group.embedded), imagesOf(group.opened)
	if group.Role != Ordinary {
		graph.Added = map[*objc.Image]bool{}
		for _, image := range imagesOf(group.Added()) {
			graph.Added[image] = true
		}
	}
	switch file := group.NamedAfter(); {
	case group.Role == Tests:
		graph.Name = path.Base(file.Bundle)
	case file != nil:
		graph.Name = path.Base(file.Location)
	}
	p.findOtherTargets(graph, group)
	return graph
}

// NamedAfter gives the file that a process takes its name from: the test bundle or the executable. It is nil for Libraries.
func (g *Group) NamedAfter() *input.File {
	switch {
	case g.Role == Tests:
		return g.Slices[g.launched].File
	case g.Main != nil:
		return g.Main.File
	default:
		return nil
	}
}

// distinct keeps the first of each name.
func distinct(names []string) (kept []string) {
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name] {
			seen[name], kept = true, append(kept, name)
		}
	}
	return kept
}

// otherBuilds lists the files that a process is named after or made of, and the unused files that could be other builds
// of them.
func (p *Planner) otherBuilds(group *Group) (files []*input.File) {
	if p.unusedByName == nil {
		p.unusedByName = map[string][]*input.File{}
		for _, file := range p.set.Files {
			if name := path.Base(file.Location); !p.used[file] {
				p.unusedByName[name] = append(p.unusedByName[name], file)
			}
		}
	}
	if file := group.NamedAfter(); file != nil {
		return append(slices.Clone(p.unusedByName[path.Base(file.Location)]), file)
	}
	for _, slice := range group.Added() {
		files = append(files, slice.File)
	}
	for _, unused := range p.unusedByName {
		files = append(files, unused...)
	}
	return files
}

// findOtherTargets records the other architectures and platforms that a process's files offer.
func (p *Planner) findOtherTargets(graph *Graph, group *Group) {
	for _, file := range p.otherBuilds(group) {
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
