package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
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
	for _, members := range p.splitBuilds(rest, target) {
		group := newGroup(target, nil)
		for _, slice := range slices.Backward(members) {
			group.named[slice.InstallName] = slice
		}
		for _, slice := range members {
			if slice.Kind.Static() {
				group.Static = append(group.Static, slice)
				p.Use(slice.File)
			} else {
				to := p.reach(group, slice, nil)
				group.links[nil] = append(group.links[nil], link{objc.Link{Name: slice.InstallName}, to})
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// splitBuilds gives the first build of each library, then the second, and so on.
func (p *Planner) splitBuilds(rest []*input.Slice, target Target) [][]*input.Slice {
	var sets [][]*input.Slice
	builds, seen := map[string]int{}, map[*input.Slice]bool{}
	for _, candidate := range rest {
		slice := sliceFor(candidate.File, target)
		if slice == nil || seen[p.Copies(slice)[0]] {
			continue
		}
		seen[p.Copies(slice)[0]] = true
		identity := buildOf(slice)
		index := builds[identity]
		if identity != "" {
			builds[identity]++
		}
		if index == len(sets) {
			sets = append(sets, nil)
		}
		sets[index] = append(sets[index], slice)
	}
	return sets
}

// buildOf is the same for the builds of one library: frameworks of one install
// name, of which dyld loads only one, or paths that differ in the configuration.
// It is empty where nothing suggests that there are several.
func buildOf(slice *input.Slice) string {
	if slice.InstallName != "" && path.Ext(slice.File.Bundle) == ".framework" {
		return slice.InstallName
	}
	folders := strings.Split(slice.File.Location, "/")
	rest := slices.DeleteFunc(slices.Clone(folders), isConfiguration)
	if len(rest) == len(folders) {
		return ""
	}
	return strings.Join(rest, "/")
}

// isConfiguration knows Debug, Release and Xcode's Staging-iphoneos.
func isConfiguration(folder string) bool {
	words := strings.Split(strings.ToLower(folder), "-")
	return words[0] == "debug" || words[0] == "release" || len(words) > 1 && slices.Contains([]string{
		"iphoneos", "iphonesimulator", "maccatalyst", "appletvos", "appletvsimulator", "watchos", "watchsimulator", "xros", "xrsimulator",
	}, words[len(words)-1])
}

// targetFor prefers what the apps run on, so that their leftovers are not skipped.
func (p *Planner) targetFor(rest []*input.Slice) Target {
	for _, app := range p.targets {
		if slices.ContainsFunc(rest, func(slice *input.Slice) bool { return sliceFor(slice.File, app) != nil }) {
			return app
		}
	}
	best := slices.MinFunc(rest, func(a, b *input.Slice) int { return compareTargets(targetOf(a), targetOf(b)) })
	return Target{best.Arch, cmp.Or(p.wanted.Platform, best.Platform)}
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
