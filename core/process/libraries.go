package process

import (
	"path"
	"slices"
	"strings"

	"catscan/core/input"
	"catscan/core/objc"
)

// Libraries gives the group of all that is left over. Builds of one library
// that no app would link together, such as Debug and Release, make further groups.
func (p *Planner) Libraries() []*Group {
	rest := p.leftovers()
	if len(rest) == 0 {
		return nil
	}
	target := p.targetFor(rest)
	var groups []*Group
	builds := map[string]int{}
	for _, candidate := range rest {
		slice := sliceFor(candidate.File, target)
		if slice == nil {
			continue
		}
		// An image that is here already is reached again only for its place in the link order.
		index := slices.IndexFunc(groups, func(group *Group) bool { return group.holds(slice) })
		if identity := buildOf(slice); identity == "" {
			index = 0
		} else if index < 0 {
			index = builds[identity]
			builds[identity]++
		} else {
			builds[identity] = max(builds[identity], index+1)
		}
		if index == len(groups) {
			groups = append(groups, newGroup(target, nil))
		}
		group := groups[index]
		if slice.Kind.Static() {
			group.Static = append(group.Static, slice)
			p.Use(slice.File)
			continue
		}
		to := p.reach(group, slice, nil)
		group.links[nil] = append(group.links[nil], link{objc.Link{Name: slice.InstallName}, to})
	}
	return groups
}

func (g *Group) holds(slice *input.Slice) bool {
	_, reached := g.links[slice]
	return reached || g.placed[slice.UUID] != nil
}

// buildOf is the same for the builds of one library: frameworks of one install
// name, of which dyld loads only one, or paths that differ in the configuration.
// It is empty where nothing suggests that there are several.
func buildOf(slice *input.Slice) string {
	if slice.InstallName != "" && path.Ext(input.Bundle(slice.File.Location)) == ".framework" {
		return slice.InstallName
	}
	folders := strings.Split(slice.File.Location, "/")
	for i, folder := range folders {
		if configuration, _, _ := strings.Cut(strings.ToLower(folder), "-"); configuration == "debug" || configuration == "release" {
			folders[i] = ""
			return strings.Join(folders, "/")
		}
	}
	return ""
}

// targetFor prefers what the apps run on, so that their leftovers are not skipped.
func (p *Planner) targetFor(rest []*input.Slice) Target {
	for _, app := range p.targets {
		if slices.ContainsFunc(rest, func(slice *input.Slice) bool { return sliceFor(slice.File, app) != nil }) {
			return app
		}
	}
	return targetOf(slices.MinFunc(rest, func(a, b *input.Slice) int { return compareTargets(targetOf(a), targetOf(b)) }))
}

// leftovers leaves out the other builds of what is used, such as an xcframework's other folders.
func (p *Planner) leftovers() []*input.Slice {
	usedNames := map[string]bool{}
	for file := range p.used {
		usedNames[path.Base(file.Location)] = true
	}
	return slices.DeleteFunc(p.unused(func(kind objc.Kind) bool { return kind != objc.Executable }), func(slice *input.Slice) bool {
		return usedNames[path.Base(slice.File.Location)] &&
			!slices.ContainsFunc(p.targets, func(target Target) bool { return sliceFor(slice.File, target) != nil })
	})
}
