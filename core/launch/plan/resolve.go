package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// addImage adds an image and all of its dependencies to a group, and returns the copy of it that the group holds. The
// inherited run paths are those of the images that led to this one.
func (p *Planner) addImage(group *Group, slice *input.Slice, inherited []string) *input.Slice {
	slice = p.canonicalCopy(slice)
	if placed := group.byUUID[slice.UUID]; placed != nil {
		return placed
	}
	if _, reached := group.links[slice]; reached {
		return slice
	}
	if slice.UUID != [16]byte{} {
		group.byUUID[slice.UUID] = slice
	}
	group.byInstallName[slice.InstallName] = cmp.Or(group.byInstallName[slice.InstallName], slice)
	for _, other := range p.Copies(slice) {
		p.Use(other.File)
	}
	group.Slices, group.links[slice] = append(group.Slices, slice), nil
	rpaths, wanted := group.runPaths(slice, inherited), slice.Links
	if slice == group.Main {
		wanted = p.withDebugDylib(slice)
	}
	links := make([]resolvedLink, len(wanted))
	for i, l := range wanted {
		links[i] = resolvedLink{Link: l}
		if found, given := p.findDylib(group, slice, l.Name, rpaths); found != nil {
			links[i].to = p.addImage(group, found, rpaths)
		} else if !given && !isSystem(l.Name, rpaths) && !slices.Contains(group.missing, l.Name) {
			group.missing = append(group.missing, l.Name)
		}
	}
	group.links[slice] = links
	return slice
}

// withDebugDylib returns an executable's links, plus the library that holds a debug build's code. Xcode's stub
// executable may open that library without a load command.
func (p *Planner) withDebugDylib(main *input.Slice) []objc.Link {
	name := path.Base(main.File.Location) + ".debug.dylib"
	linked := slices.ContainsFunc(main.Links, func(l objc.Link) bool { return path.Base(l.Name) == name })
	if linked || p.set.At(main.File.Location+".debug.dylib") == nil {
		return main.Links
	}
	return append([]objc.Link{{Name: "@executable_path/" + name}}, main.Links...)
}

// isSystem reports whether an install name is the system's. Older apps reach the Swift libraries through a system run
// path.
func isSystem(name string, rpaths []string) bool {
	return objc.SystemPath(name) || strings.HasPrefix(name, "@rpath/libswift") && slices.ContainsFunc(rpaths, objc.SystemPath)
}

func (g *Group) runPaths(slice *input.Slice, inherited []string) []string {
	rpaths := make([]string, len(slice.RPaths), len(slice.RPaths)+len(inherited))
	for i, rpath := range slice.RPaths {
		rpaths[i] = g.expand(rpath, slice)
	}
	return append(rpaths, inherited...)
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

// findDylib looks for a linked library by path, then by install name. The result given is set if the path leads to a
// file, even an unreadable one: such a library is reported as unread, not as missing.
func (p *Planner) findDylib(group *Group, loader *input.Slice, name string, rpaths []string) (found *input.Slice, given bool) {
	candidates := []string{group.expand(name, loader)}
	if rest, ok := strings.CutPrefix(name, "@rpath/"); ok {
		candidates = nil
		for _, rpath := range rpaths {
			candidates = append(candidates, rpath+"/"+rest)
		}
	}
	for _, location := range candidates {
		if file := p.set.At(strings.TrimPrefix(location, "/")); file != nil {
			if slice := openSlice(file, Target{Arch: group.Arch}); slice != nil && slice.Kind == objc.Dylib {
				return slice, true
			}
			given = given || file.Kind == input.Unreadable
		}
	}
	if slice := group.byInstallName[name]; slice != nil && name != "" {
		return slice, true
	}
	for _, slice := range p.dylibsByInstallName(group.Target)[name] {
		if found == nil || sharedFolders(slice, loader) > sharedFolders(found, loader) {
			found = slice
		}
	}
	return found, given
}

// sharedFolders counts the folders that two files' paths have in common. Of several builds of a library, the nearest
// is used.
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
			names[slice.InstallName] = append(names[slice.InstallName], slice)
		}
		p.byName[target] = names
	}
	return p.byName[target]
}
