package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// reach adds an image and all that its load commands reach, and gives the copy
// that the group holds. inherited are the run paths of the images that led here.
func (p *Planner) reach(group *Group, slice *input.Slice, inherited []string) *input.Slice {
	slice = p.bestPlaced(slice)
	if placed := group.placed[slice.UUID]; placed != nil {
		return placed
	}
	if _, reached := group.links[slice]; reached {
		return slice
	}
	if slice.UUID != [16]byte{} {
		group.placed[slice.UUID] = slice
	}
	group.named[slice.InstallName] = cmp.Or(group.named[slice.InstallName], slice)
	for _, other := range p.Copies(slice) {
		p.Use(other.File)
	}
	group.Slices, group.links[slice] = append(group.Slices, slice), nil
	rpaths, wanted := group.rpaths(slice, inherited), slice.Links
	if slice == group.Main {
		wanted = p.withDebugDylib(slice)
	}
	links := make([]link, len(wanted))
	for i, l := range wanted {
		links[i] = link{Link: l}
		if found, given := p.find(group, slice, l.Name, rpaths); found != nil {
			links[i].to = p.reach(group, found, rpaths)
		} else if !given && !isSystem(l.Name, rpaths) && !slices.Contains(group.missing, l.Name) {
			group.missing = append(group.missing, l.Name)
		}
	}
	group.links[slice] = links
	return slice
}

// withDebugDylib adds the library that holds a debug build's code, which Xcode's
// stub executable may open without a load command.
func (p *Planner) withDebugDylib(main *input.Slice) []objc.Link {
	name := path.Base(main.File.Location) + ".debug.dylib"
	linked := slices.ContainsFunc(main.Links, func(l objc.Link) bool { return path.Base(l.Name) == name })
	if linked || p.set.At(main.File.Location+".debug.dylib") == nil {
		return main.Links
	}
	return append([]objc.Link{{Name: "@executable_path/" + name}}, main.Links...)
}

// isSystem also knows the Swift libraries, which older apps reach through a system run path.
func isSystem(name string, rpaths []string) bool {
	return objc.SystemPath(name) || strings.HasPrefix(name, "@rpath/libswift") && slices.ContainsFunc(rpaths, objc.SystemPath)
}

func (g *Group) rpaths(slice *input.Slice, inherited []string) []string {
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

// find looks for a linked library by path, then by install name. given reports
// a file at the path that cannot be read, which is unread rather than missing.
func (p *Planner) find(group *Group, loader *input.Slice, name string, rpaths []string) (found *input.Slice, given bool) {
	candidates := []string{group.expand(name, loader)}
	if rest, ok := strings.CutPrefix(name, "@rpath/"); ok {
		candidates = nil
		for _, rpath := range rpaths {
			candidates = append(candidates, rpath+"/"+rest)
		}
	}
	for _, location := range candidates {
		if file := p.set.At(strings.TrimPrefix(location, "/")); file != nil {
			if slice := sliceFor(file, Target{Arch: group.Arch}); slice != nil && slice.Kind == objc.Dylib {
				return slice, true
			}
			given = given || file.Kind == input.Unreadable
		}
	}
	if slice := group.named[name]; slice != nil && name != "" {
		return slice, true
	}
	for _, slice := range p.installNames(group.Target)[name] {
		if found == nil || sharedPrefix(slice, loader) > sharedPrefix(found, loader) {
			found = slice
		}
	}
	return found, given
}

// sharedPrefix measures how near two files are, to choose between builds of one library.
func sharedPrefix(a, b *input.Slice) int {
	left, right, folders := a.File.Location, b.File.Location, 0
	for i := 0; i < min(len(left), len(right)) && left[i] == right[i]; i++ {
		if left[i] == '/' {
			folders++
		}
	}
	return folders
}

func (p *Planner) installNames(target Target) map[string][]*input.Slice {
	if p.byName[target] == nil {
		names := map[string][]*input.Slice{}
		for _, candidate := range p.binaries {
			if candidate.Kind != objc.Dylib {
				continue
			}
			if slice := sliceFor(candidate.File, target); slice != nil {
				names[slice.InstallName] = append(names[slice.InstallName], slice)
			}
		}
		p.byName[target] = names
	}
	return p.byName[target]
}

// Copies gives the slices that are this image: those of its UUID and architecture.
func (p *Planner) Copies(slice *input.Slice) []*input.Slice {
	if slice.UUID == [16]byte{} {
		return []*input.Slice{slice}
	}
	if p.byUUID[slice.Arch] == nil {
		copies := map[[16]byte][]*input.Slice{}
		for _, candidate := range p.binaries {
			if !candidate.Kind.Static() {
				if other := sliceFor(candidate.File, Target{Arch: slice.Arch}); other != nil {
					copies[other.UUID] = append(copies[other.UUID], other)
				}
			}
		}
		p.byUUID[slice.Arch] = copies
	}
	if copies := p.byUUID[slice.Arch][slice.UUID]; slices.Contains(copies, slice) {
		return copies
	}
	return []*input.Slice{slice}
}

// bestPlaced picks the copy that stands where the image belongs: in a bundle
// rather than loose, and not where a flattened symbolic link left it.
func (p *Planner) bestPlaced(slice *input.Slice) *input.Slice {
	bundle := slice.File.Bundle
	for _, other := range p.Copies(slice) {
		otherBundle := other.File.Bundle
		if bundle == "" && otherBundle != "" || bundle == otherBundle && input.Original(other.File.Location) {
			slice, bundle = other, otherBundle
		}
	}
	return slice
}

// BestCopy picks the copy to read: one that is not encrypted, with the most symbols.
func (p *Planner) BestCopy(slice *input.Slice) *input.Slice {
	worth := func(s *input.Slice) int {
		if s.MachO == nil || s.MachO.Encrypted() {
			return -1
		}
		return s.MachO.SymbolCount()
	}
	return slices.MaxFunc(p.Copies(slice), func(a, b *input.Slice) int { return cmp.Compare(worth(a), worth(b)) })
}
