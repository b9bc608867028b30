package plan

import (
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// planTests gives each test bundle a group of its own, and makes that the owner of the bundle's folder. A bundle that
// is given without any app for its target is left to be checked as a library.
func (p *Planner) planTests(owners folderOwners) (groups []*Group) {
	for _, candidate := range p.unused(isDynamic) {
		if !isTestBundle(candidate) || p.used[candidate.File] {
			continue
		}
		host := owners.around(candidate.File.Location)
		if host == nil {
			if hosts := p.findHosts(candidate); len(hosts) > 0 {
				host = hosts[0]
			}
		}
		if group := p.planTest(candidate, host); group != nil {
			groups, owners[candidate.File.Bundle] = append(groups, group), group
		}
	}
	return groups
}

// planTest opens a test bundle in its host, which is nil for one that Xcode runs without the app.
func (p *Planner) planTest(bundle *input.Slice, host *Group) *Group {
	var group *Group
	switch {
	case host != nil:
		bundle = openSlice(bundle.File, Target{Arch: host.Arch})
		if bundle == nil {
			return nil
		}
		group = p.launch(host.Main)
		host.tests = group
	case slices.ContainsFunc(p.apps, func(app *Group) bool { return app.Platform == bundle.Platform }):
		group = newGroup(targetOf(bundle), nil)
	default:
		return nil
	}
	group.Role = Tests
	bundle = p.addImage(group, bundle, group.runPaths(group.Main, nil))
	if host == nil {
		group.links[nil] = []resolvedLink{{objc.Link{Name: bundle.InstallName}, bundle}}
	} else {
		group.opened = group.Added()
	}
	return group
}

func isTestBundle(slice *input.Slice) bool {
	return slice.Kind == objc.Bundle && path.Ext(slice.File.Bundle) == ".xctest"
}

// isTestRunner recognizes the app that Xcode supplies to host UI tests. It runs only with them, so it is no process of its own.
func (g *Group) isTestRunner() bool {
	return g.tests != nil && strings.HasSuffix(g.Main.File.Bundle, "-Runner.app") &&
		slices.ContainsFunc(g.Main.Links, func(link objc.Link) bool { return strings.HasPrefix(path.Base(link.Name), "XCT") })
}

// isXcodeTestLibrary recognizes the libraries that Xcode copies into a host's bundle in order to run its tests.
func isXcodeTestLibrary(slice *input.Slice) bool {
	name := strings.TrimPrefix(path.Base(slice.File.Location), "lib")
	return name == "Testing" || slices.ContainsFunc([]string{"XCT", "XCUIAutomation", "XCUnit", "_Testing"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}
