package plan

import (
	"cmp"
	"path"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// PlanLibraries groups the files that no app uses. Builds of one library that no app would link together, such as Debug
// and Release, go into separate groups.
func (p *Planner) PlanLibraries() []*Group {
	rest := p.leftovers()
	if len(rest) == 0 {
		return nil
	}
	target := p.targetFor(rest)
	var sets [][]*input.Slice
	for _, members := range p.splitProjects(p.openDistinct(rest, target)) {
		sets = append(sets, p.splitBuilds(members)...)
	}
	var groups []*Group
	for _, members := range sets {
		group := newGroup(target, nil)
		group.apart = len(sets) > 1
		for _, slice := range slices.Backward(members) {
			if !isPreviewDylib(slice) {
				group.byInstallName[slice.InstallName] = slice
			}
		}
		for _, slice := range members {
			if slice.Kind.Static() {
				group.Static = append(group.Static, slice)
				p.Use(slice.File)
			} else {
				to := p.addImage(group, slice, nil)
				group.links[nil] = append(group.links[nil], resolvedLink{objc.Link{Name: slice.InstallName}, to})
			}
		}
		groups = append(groups, group)
	}
	return groups
}

// openDistinct gives each library's slice for a target, and of several copies the first.
func (p *Planner) openDistinct(libraries []*input.Slice, target Target) (members []*input.Slice) {
	seen := map[*input.Slice]bool{}
	for _, candidate := range libraries {
		if slice := openSlice(candidate.File, target); slice != nil && !seen[p.FindCopies(slice)[0]] {
			seen[p.FindCopies(slice)[0]], members = true, append(members, slice)
		}
	}
	return members
}

// targetFor picks the target for leftover files. It prefers an app's target, so that the app's leftovers are not
// skipped, but a vendor's macOS tool does not choose the platform.
func (p *Planner) targetFor(rest []*input.Slice) Target {
	best := slices.MinFunc(rest, func(a, b *input.Slice) int { return compareTargets(targetOf(a), targetOf(b)) })
	libraries := map[Target]int{}
	count := func(target Target) int {
		if _, known := libraries[target]; !known {
			libraries[target] = countNames(rest, target)
		}
		return libraries[target]
	}
	chooses := func(app *Group) bool {
		// A macOS app is a tool too, if more of the libraries are for another platform.
		return app.Platform == best.Platform || !app.isTool() && (!app.isFoundMacProgram() || count(app.Target) >= count(targetOf(best)))
	}
	for _, app := range p.appTargets(chooses) {
		if slices.ContainsFunc(rest, func(slice *input.Slice) bool { return openSlice(slice.File, app) != nil }) {
			return app
		}
	}
	return Target{best.Arch, cmp.Or(p.wanted.Platform, best.Platform)}
}

// countNames counts the libraries, by file name, that have a build for a target.
func countNames(libraries []*input.Slice, target Target) int {
	names := map[string]bool{}
	for _, slice := range libraries {
		if openSlice(slice.File, target) != nil {
			names[path.Base(slice.File.Location)] = true
		}
	}
	return len(names)
}

// appTargets lists the targets of the apps that count, each once.
func (p *Planner) appTargets(counts func(*Group) bool) (targets []Target) {
	for _, app := range p.apps {
		if counts(app) && !slices.Contains(targets, app.Target) {
			targets = append(targets, app.Target)
		}
	}
	return targets
}

// leftovers lists the unused libraries and objects, except other builds of used ones, as in an xcframework.
func (p *Planner) leftovers() []*input.Slice {
	usedNames, targets := map[string]bool{}, p.appTargets(func(*Group) bool { return true })
	for file := range p.used {
		usedNames[path.Base(file.Location)] = true
	}
	return slices.DeleteFunc(p.unused(func(kind objc.Kind) bool { return kind != objc.Executable }), func(slice *input.Slice) bool {
		return usedNames[path.Base(slice.File.Location)] &&
			!slices.ContainsFunc(targets, func(target Target) bool { return openSlice(slice.File, target) != nil })
	})
}
