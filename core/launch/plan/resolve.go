package plan

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// runPaths are the folders that @rpath stands for in one image: its own, then those of the images that led to it.
type runPaths struct {
	folders   []string
	inherited *runPaths
	// system is set if any of them, inherited or not, is the system's.
	system bool
}

// addImage adds an image and all of its dependencies to a group, and returns the copy of it that the group holds.
func (p *Planner) addImage(group *Group, slice *input.Slice, inherited *runPaths) *input.Slice {
	slice = p.place(group, slice)
	p.loadDependents(group, slice, inherited)
	return slice
}

// place adds an image to a group without its dependencies, and returns the copy of it that the group holds.
func (p *Planner) place(group *Group, slice *input.Slice) *input.Slice {
	copies := p.FindCopies(slice)
	if placed := group.placed[copies[0]]; placed != nil {
		return placed
	}
	slice = p.canonicalCopy(slice)
	group.placed[copies[0]], group.Slices = slice, append(group.Slices, slice)
	if !isPreviewDylib(slice) {
		group.byInstallName[slice.InstallName] = cmp.Or(group.byInstallName[slice.InstallName], slice)
	}
	for _, other := range copies {
		p.Use(other.File)
	}
	return slice
}

// loadDependents resolves all of an image's links before it descends into any, as dyld does. The order decides which
// build is loaded first under an install name.
func (p *Planner) loadDependents(group *Group, slice *input.Slice, inherited *runPaths) {
	if _, resolved := group.links[slice]; resolved {
		return
	}
	rpaths, wanted := group.runPaths(slice, inherited), slice.Links
	if slice == group.Main {
		wanted = p.withDebugDylib(slice)
	}
	links := make([]resolvedLink, len(wanted))
	for i, l := range wanted {
		links[i] = resolvedLink{Link: l}
		if found, given := p.findDylib(group, slice, l.Name, rpaths); found != nil {
			links[i].to = p.place(group, found)
		} else if !given && !isSystem(l.Name, rpaths) {
			group.missing = append(group.missing, l.Name)
		}
	}
	group.links[slice] = links
	for _, l := range links {
		if l.to != nil {
			p.loadDependents(group, l.to, rpaths)
		}
	}
}

// isSystem reports whether an install name is the system's. Older apps reach the Swift libraries through a system run
// path.
func isSystem(name string, rpaths *runPaths) bool {
	return objc.SystemPath(name) || strings.HasPrefix(name, "@rpath/libswift") && rpaths != nil && rpaths.system
}

func (g *Group) runPaths(slice *input.Slice, inherited *runPaths) *runPaths {
	if slice == nil || len(slice.RPaths) == 0 {
		return inherited
	}
	own := &runPaths{inherited: inherited, system: inherited != nil && inherited.system}
	for _, rpath := range slice.RPaths {
		own.folders, own.system = append(own.folders, g.expand(rpath, slice)), own.system || objc.SystemPath(rpath)
	}
	return own
}

func (g *Group) expand(name string, loader *input.Slice) string {
	if rest, ok := strings.CutPrefix(name, "@loader_path"); ok {
		return path.Dir(loader.File.Location) + rest
	}
	if rest, ok := strings.CutPrefix(name, "@executable_path"); ok && g.Main != nil {
		return path.Dir(g.Main.File.Location) + rest
	}
	return name
}

// searchPaths yields the locations at which dyld looks for an install name, in order.
func (g *Group) searchPaths(name string, loader *input.Slice, rpaths *runPaths) iter.Seq[string] {
	location := func(name string) string { return path.Clean(strings.TrimPrefix(name, "/")) }
	return func(yield func(string) bool) {
		rest, relative := strings.CutPrefix(name, rpathPrefix)
		if !relative {
			yield(location(g.expand(name, loader)))
			return
		}
		for level := rpaths; level != nil; level = level.inherited {
			for _, folder := range level.folders {
				if !yield(location(folder + "/" + rest)) {
					return
				}
			}
		}
	}
}

const rpathPrefix = "@rpath/"

// reusedFor gives the image that is already loaded under an @rpath install name, which dyld takes without searching.
// Among one of several builds, any name means that build.
func (g *Group) reusedFor(name string) *input.Slice {
	if !strings.HasPrefix(name, rpathPrefix) && (!g.apart || name == "") {
		return nil
	}
	return g.byInstallName[name]
}

// findDylib looks for a linked library among the loaded images, then by path, then by install name. The result given is
// set if the library ought to be among the files, but cannot be read: it is reported as unread, not as missing.
func (p *Planner) findDylib(group *Group, loader *input.Slice, name string, rpaths *runPaths) (found *input.Slice, given bool) {
	if loaded := group.reusedFor(name); loaded != nil {
		return loaded, true
	}
	var hollow, dangling string
	for location := range group.searchPaths(name, loader, rpaths) {
		if file := p.set.At(location); file != nil {
			if slice := openSlice(file, Target{Arch: group.Arch}); slice != nil && slice.Kind == objc.Dylib {
				return slice, true
			}
			given = given || file.Kind == input.Unreadable
		}
		if p.set.Dangles(location) {
			dangling = location
		}
		if hollow == "" && p.hollow[frameworkOf(location)] {
			hollow = frameworkOf(location)
		}
	}
	if hollow != "" { // a build from elsewhere would stand in for code that is not there
		p.noteHollow(hollow, loader)
		return nil, true
	}
	if dangling != "" {
		p.set.AddAbsent(dangling, "", loader.File, text.New("archive.danglingLink"))
		return nil, true
	}
	found = p.findByInstallName(group, loader, name)
	switch {
	case loader == group.Main && isDebugDylib(name) && !belongsWith(found, loader):
		p.noteAbsentDebugDylib(loader, name)
		return nil, true
	case found == nil && !given && !objc.SystemPath(name):
		if folders := p.hollowByName[path.Base(frameworkOf(name))]; len(folders) > 0 {
			p.noteHollow(folders[0], loader)
			return nil, true
		}
	}
	return found, given
}

// findByInstallName gives the library of that name that the group has, or else the one nearest to the image that links it.
func (p *Planner) findByInstallName(group *Group, loader *input.Slice, name string) (found *input.Slice) {
	if slice := group.byInstallName[name]; slice != nil && name != "" {
		return slice
	}
	for _, slice := range p.dylibsByInstallName(group.Target)[name] {
		if found == nil || sharedFolders(slice, loader) > sharedFolders(found, loader) {
			found = slice
		}
	}
	return found
}

// sharedFolders counts the folders that two files' paths have in common.
func sharedFolders(a, b *input.Slice) int {
	left, right, folders := a.File.Location, b.File.Location, 0
	for i := 0; i < min(len(left), len(right)) && left[i] == right[i]; i++ {
		if left[i] == '/' {
			folders++
		}
	}
	return folders
}

func (p *Planner) dylibsByInstallName(target Target) map[string][]*input.Slice {
	if p.byName[target] == nil {
		names := map[string][]*input.Slice{}
		for _, slice := range p.openSlices(target, func(kind objc.Kind) bool { return kind == objc.Dylib }) {
			if !isPreviewDylib(slice) {
				names[slice.InstallName] = append(names[slice.InstallName], slice)
			}
		}
		p.byName[target] = names
	}
	return p.byName[target]
}
