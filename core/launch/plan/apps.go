package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// PlanApps gives a group for each executable.
func (p *Planner) PlanApps() []*Group {
	var groups []*Group
	for _, main := range p.executables() {
		group := newGroup(targetOf(main), p.canonicalCopy(main))
		p.addImage(group, group.Main, nil)
		// A copy of an executable is another process only where it gets other libraries.
		if !slices.ContainsFunc(groups, func(other *Group) bool { return slices.EqualFunc(group.Slices, other.Slices, p.sameImage) }) {
			groups, p.appTargets = append(groups, group), append(p.appTargets, group.Target)
		}
	}
	p.addEmbedded(groups)
	return groups
}

// executables lists the executables, each app before those inside its bundle. It drops the simulator build of one that
// is also built for a device, as in Xcode's Products folder.
func (p *Planner) executables() []*input.Slice {
	identity := func(slice *input.Slice) string {
		return path.Base(slice.File.Bundle) + "/" + path.Base(slice.File.Location)
	}
	var all []*input.Slice
	onDevice := map[string]bool{}
	for _, slice := range p.binaries {
		if slice.Kind == objc.Executable {
			inside := slices.IndexFunc(all, func(earlier *input.Slice) bool {
				bundle := slice.File.Bundle
				return bundle != "" && strings.HasPrefix(earlier.File.Bundle, bundle+"/")
			})
			if inside < 0 {
				inside = len(all)
			}
			all = slices.Insert(all, inside, slice)
			onDevice[identity(slice)+"/"+string(slice.Platform)] = true
		}
	}
	return slices.DeleteFunc(all, func(slice *input.Slice) bool {
		device := slice.Platform.Device()
		return device != slice.Platform && onDevice[identity(slice)+"/"+string(device)]
	})
}

// addEmbedded adds each library that nothing links to the app whose bundle is the nearest around it.
func (p *Planner) addEmbedded(groups []*Group) {
	owners := map[string]*Group{}
	for _, group := range groups {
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
	for _, candidate := range p.unused(isDynamic) {
		folder := path.Dir(candidate.File.Location)
		for folder != "." && owners[folder] == nil {
			folder = path.Dir(folder)
		}
		if group := owners[folder]; group != nil {
			if slice := openSlice(candidate.File, Target{Arch: group.Arch}); slice != nil {
				before := len(group.Slices)
				p.addImage(group, slice, group.runPaths(group.Main, nil))
				group.embedded = append(group.embedded, group.Slices[before:]...)
			} else {
				p.wrongArch[candidate.File] = true
			}
		}
	}
}

func isDynamic(kind objc.Kind) bool { return kind == objc.Dylib || kind == objc.Bundle }
