package plan

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// PlanIfLinked gives the nearest app of a Libraries group's target as it would be if it also linked the members that
// wanted accepts. It gives nil if there is no such app, or no member that the app could take.
func (p *Planner) PlanIfLinked(libraries *Group, wanted func(*input.Slice) bool) *Group {
	members := slices.Clone(libraries.Static)
	for _, link := range libraries.links[nil] {
		members = append(members, link.to)
	}
	members = slices.DeleteFunc(members, func(slice *input.Slice) bool { return !wanted(slice) })
	if len(members) == 0 {
		return nil
	}
	app := p.nearestApp(libraries.Target, members[0])
	if app == nil {
		return nil
	}
	group := p.launch(app.Main)
	group.Role = IfLinked
	var links []resolvedLink
	for _, slice := range members {
		switch other := group.byInstallName[slice.InstallName]; {
		case slice.Kind.Static():
			group.Static = append(group.Static, slice)
		case other == nil || slice.InstallName == "": // otherwise it is another build of what the app links
			links = append(links, resolvedLink{objc.Link{Name: slice.InstallName}, p.place(group, slice)})
		}
	}
	for _, link := range links {
		p.loadDependents(group, link.to, group.runPaths(group.Main, nil))
	}
	group.links[group.Main] = append(group.links[group.Main], links...)
	if len(group.Added()) == 0 {
		return nil
	}
	return group
}

// nearestApp passes over extensions, and the helpers inside an app or a framework.
func (p *Planner) nearestApp(target Target, library *input.Slice) (nearest *Group) {
	for _, app := range p.apps {
		if app.Target != target || app.nested || frameworkOf(app.Main.File.Location) != "" {
			continue
		}
		if nearest == nil || sharedFolders(app.Main, library) > sharedFolders(nearest.Main, library) {
			nearest = app
		}
	}
	return nearest
}
