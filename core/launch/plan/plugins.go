package plan

import (
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// addPlugIns adds each image outside an app's bundle to the hosts that it binds to, as one that they may open.
func (p *Planner) addPlugIns() {
	type build struct {
		host *Group
		key  string
	}
	added := map[build]bool{}
	for _, candidate := range p.unused(isDynamic) {
		if p.used[candidate.File] || candidate.Kind == objc.Dylib && path.Ext(candidate.File.Bundle) == ".framework" {
			continue
		}
		for _, host := range p.findHosts(candidate) {
			// A host opens one configuration of a plug-in at most.
			if this := (build{host, p.buildKey(candidate, "")}); this.key == "" || !added[this] {
				added[this] = true
				p.embed(host, openSlice(candidate.File, host.Target))
			}
		}
	}
}

// findHosts gives the apps that answer the most of what a plug-in asks of its host, and of those the nearest.
func (p *Planner) findHosts(plugIn *input.Slice) (hosts []*Group) {
	defer plugIn.File.Release()
	best, imports := []int{1, 0}, map[*input.Slice][]string{}
	for _, app := range p.apps {
		slice := openSlice(plugIn.File, app.Target)
		if slice == nil || slice.MachO == nil {
			continue
		}
		if _, known := imports[slice]; !known {
			imports[slice] = slice.MachO.ReadHostImports()
		}
		score := []int{p.countExports(app, imports[slice]) + p.countOwnLinks(app, slice), sharedFolders(app.Main, slice)}
		switch slices.Compare(score, best) {
		case 1:
			best, hosts = score, []*Group{app}
		case 0:
			hosts = append(hosts, app)
		}
	}
	return hosts
}

// countExports counts the symbols that an app's own code exports.
func (p *Planner) countExports(app *Group, symbols []string) (count int) {
	if len(symbols) == 0 {
		return 0
	}
	for _, slice := range app.Slices[:app.launched] {
		if slice != app.Main && !isDebugDylib(slice.File.Location) {
			continue
		}
		if p.exports[slice] == nil {
			p.exports[slice] = slice.MachO.ReadExportTest()
			slice.File.Release()
		}
		for _, symbol := range symbols {
			if p.exports[slice](symbol) {
				count++
			}
		}
	}
	return count
}

// countOwnLinks counts a bundle's links to libraries that only this app can give it: its debug dylib, those that
// are found from its executable, and those of which its bundle has the only copy. Xcode finds those for tests itself.
func (p *Planner) countOwnLinks(app *Group, plugIn *input.Slice) (count int) {
	elsewhere := func(library *input.Slice) bool {
		return !strings.HasPrefix(library.File.Location, app.Main.File.Bundle+"/")
	}
	for _, link := range plugIn.Links {
		if plugIn.Kind != objc.Bundle || app.byInstallName[link.Name] == nil {
			continue
		}
		onlyCopy := app.Main.File.Bundle != "" && !isTestBundle(plugIn) && !slices.ContainsFunc(p.dylibsByInstallName(app.Target)[link.Name], elsewhere)
		if onlyCopy || isDebugDylib(link.Name) || strings.HasPrefix(link.Name, "@executable_path/") {
			count++
		}
	}
	return count
}
