package plan

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// PlanApps gives a group for each executable, and then one for each test bundle.
func (p *Planner) PlanApps() []*Group {
	byImage := map[*input.Slice][]*Group{}
	for _, main := range p.executables() {
		group, image := p.launch(p.canonicalCopy(main)), p.FindCopies(main)[0]
		// A copy of an executable is another process only where it gets other libraries.
		if !slices.ContainsFunc(byImage[image], func(other *Group) bool { return slices.EqualFunc(group.Slices, other.Slices, p.sameImage) }) {
			p.apps, byImage[image] = append(p.apps, group), append(byImage[image], group)
		}
	}
	owners := p.findOwners()
	tests := p.planTests(owners)
	p.addEmbedded(owners)
	p.apps = slices.DeleteFunc(p.apps, (*Group).isTestRunner)
	p.addPlugIns()
	return slices.Concat(p.apps, tests)
}

// launch makes a group of an executable and all that it links.
func (p *Planner) launch(main *input.Slice) *Group {
	group := newGroup(targetOf(main), main)
	group.placed[p.FindCopies(main)[0]], group.Slices = main, []*input.Slice{main}
	for _, other := range p.FindCopies(main) {
		p.Use(other.File)
	}
	p.loadDependents(group, main, nil)
	group.launched = len(group.Slices)
	return group
}

// executables lists the executables, each app before those inside its bundle. It drops the simulator build of one that
// is also built for a device, as in Xcode's Products folder.
func (p *Planner) executables() []*input.Slice {
	identity := func(slice *input.Slice) string {
		return path.Base(slice.File.Bundle) + "/" + path.Base(slice.File.Location)
	}
	all := p.unused(func(kind objc.Kind) bool { return kind == objc.Executable })
	// firstIn holds, for each folder, the place of the first executable whose bundle lies below it.
	onDevice, firstIn, places := map[string]bool{}, map[string]int{}, map[*input.Slice]int{}
	for i, slice := range all {
		onDevice[identity(slice)+"/"+string(slice.Platform)], places[slice] = true, i
		if first, known := firstIn[slice.File.Bundle]; known {
			places[slice] = first
		}
		for folder := range foldersAround(slice.File.Bundle) {
			if first, known := firstIn[folder]; !known || first > places[slice] {
				firstIn[folder] = places[slice]
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *input.Slice) int {
		return cmp.Or(cmp.Compare(places[a], places[b]), cmp.Compare(len(a.File.Bundle), len(b.File.Bundle)))
	})
	return slices.DeleteFunc(all, func(slice *input.Slice) bool {
		device := slice.Platform.Device()
		return device != slice.Platform && onDevice[identity(slice)+"/"+string(device)]
	})
}

// foldersAround yields the folders that hold a location, from the inside out.
func foldersAround(location string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for folder := path.Dir(location); folder != "." && folder != "/"; folder = path.Dir(folder) {
			if !yield(folder) {
				return
			}
		}
	}
}

// folderOwners maps a folder to the group that would load the libraries in it.
type folderOwners map[string]*Group

func (p *Planner) findOwners() folderOwners {
	owners := folderOwners{}
	for _, group := range p.apps {
		location := group.Main.File.Location
		folder := strings.TrimSuffix(path.Dir(location), "/Contents/MacOS")
		switch bundle := group.Main.File.Bundle; {
		case bundle == folder && path.Ext(bundle) != ".framework":
			// Helpers may lie beside the app's own executable, which has the bundle's name.
			if owners[folder] == nil || strings.TrimSuffix(path.Base(folder), path.Ext(folder)) == path.Base(location) {
				owners[folder] = group
			}
		case bundle == "": // a bundle that lost its extension still has these folders
			for _, name := range [...]string{"Frameworks", "PlugIns", "Contents"} {
				owners[path.Join(folder, name)] = cmp.Or(owners[path.Join(folder, name)], group)
			}
		}
	}
	for _, group := range p.apps {
		group.nested = owners.around(group.Main.File.Bundle) != nil
	}
	return owners
}

// around gives the owner of the nearest folder around a location, or nil.
func (o folderOwners) around(location string) *Group {
	for folder := range foldersAround(location) {
		if o[folder] != nil {
			return o[folder]
		}
	}
	return nil
}

// addEmbedded adds each library that nothing links to the app whose bundle is the nearest around it.
func (p *Planner) addEmbedded(owners folderOwners) {
	for _, candidate := range p.unused(isDynamic) {
		group := owners.around(candidate.File.Location)
		if group == nil {
			continue
		}
		if group.isTestRunner() || group.tests != nil && isXcodeTestLibrary(candidate) {
			group = group.tests
		}
		slice := openSlice(candidate.File, Target{Arch: group.Arch})
		if slice == nil {
			p.leftAside[candidate.File] = nil
			continue
		}
		// A library that is only ever opened by its path may share its install name with another.
		if reused := group.reusedFor(slice.InstallName); reused != nil && p.linkedNames[slice.InstallName] && !p.sameImage(reused, slice) && !isPreviewDylib(slice) {
			p.leftAside[candidate.File] = reused
		} else {
			p.embed(group, slice)
		}
	}
}

// embed adds an image that only a dlopen would load, with its dependencies.
func (p *Planner) embed(group *Group, slice *input.Slice) {
	before := len(group.Slices)
	p.addImage(group, slice, group.runPaths(group.Main, nil))
	group.embedded = append(group.embedded, group.Slices[before:]...)
}

func isDynamic(kind objc.Kind) bool { return kind == objc.Dylib || kind == objc.Bundle }

// isTool reports whether a group is a macOS program such as vendors ship with an SDK: one that is kept in a framework,
// or that was found in a folder outside any bundle and links nothing that was given.
func (g *Group) isTool() bool {
	if g.Main == nil || g.Role != Ordinary || g.Platform != objc.MacOS || g.Main.File.Given {
		return false
	}
	return frameworkOf(g.Main.File.Location) != "" || g.Main.File.Bundle == "" && len(g.Slices) == 1
}

// isFoundMacProgram reports whether a group is a macOS executable that was found in a folder.
func (g *Group) isFoundMacProgram() bool {
	return g.Platform == objc.MacOS && g.Main != nil && !g.Main.File.Given
}

// ToolsLast moves the vendors' tools behind the processes that a scan is about. Beside the code of another platform, any
// macOS program in a folder counts as one too.
func ToolsLast[T any](values []T, groupOf func(T) *Group) {
	otherPlatform := slices.ContainsFunc(values, func(value T) bool { return groupOf(value).Platform != objc.MacOS })
	rank := func(value T) int {
		g := groupOf(value)
		if g.isTool() || otherPlatform && g.isFoundMacProgram() {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(values, func(a, b T) int { return cmp.Compare(rank(a), rank(b)) })
}
