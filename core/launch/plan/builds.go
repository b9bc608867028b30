package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// splitBuilds returns one set with the first build of each library, another with the second builds, and so on. A library
// that runs out of builds gives its last one to each further set that it could be linked into.
func (p *Planner) splitBuilds(members []*input.Slice) (sets [][]*input.Slice) {
	root := commonFolder(members)
	builds := p.numberBuilds(members, root)
	// folders holds the configurations' folders that each set's builds lie in, and all holds those of every set.
	folders, all := []map[string]bool{}, map[string]bool{}
	for _, slice := range members {
		b := builds[slice]
		for len(folders) < b.count {
			folders = append(folders, map[string]bool{})
		}
		if folder, _ := cutConfigurationFolder(slice.File.Location, b.commonFolder); folder != "" && b.count > 1 {
			folders[b.index][folder], all[folder] = true, true
		}
	}
	// What only one configuration builds stays with it. A copy in another's folder counts as a build there.
	fits := func(slice *input.Slice, set int) bool {
		own, rest := cutConfigurationFolder(slice.File.Location, root)
		for folder := range folders[set] {
			if !all[own] || p.set.At(folder+rest) != nil {
				return true
			}
		}
		return !all[own]
	}
	placed, last := map[*input.Slice]bool{}, len(folders)-1
	for i := range folders {
		set := slices.DeleteFunc(slices.Clone(members), func(slice *input.Slice) bool {
			b := builds[slice]
			return b.index != min(i, b.count-1) || (b.count == 1 || b.index < i) && !fits(slice, i)
		})
		set = withoutLinksOut(set, members, func(slice *input.Slice) bool {
			return placed[slice] || builds[slice].count == 1 && i < last && fits(slice, last)
		})
		for _, slice := range set {
			placed[slice] = true
		}
		sets = append(sets, set)
	}
	return sets
}

// commonFolder gives the folder that holds all of some libraries, with a slash at its end, or nothing. Its path tells
// none of them from another, so it names no configuration even if it is ~/Production.
func commonFolder(members []*input.Slice) string {
	if len(members) == 0 {
		return ""
	}
	root, _ := path.Split(members[0].File.Location)
	for _, slice := range members {
		for !strings.HasPrefix(slice.File.Location, root) {
			root, _ = path.Split(strings.TrimSuffix(root, "/"))
		}
	}
	return root
}

// build is a library's place among its builds, with their number and the folder that holds them all.
type build struct {
	index, count int
	commonFolder string
}

// numberBuilds gives each library's build. One inside another framework comes after one that an app could link by itself.
func (p *Planner) numberBuilds(members []*input.Slice, root string) map[*input.Slice]build {
	builds, numbered := map[string][]*input.Slice{}, map[*input.Slice]build{}
	keys := p.buildKeys(members, root)
	for _, nested := range []bool{false, true} {
		for _, slice := range members {
			numbered[slice] = build{count: 1}
			if key := keys[slice]; key != "" && isNested(slice) == nested {
				builds[key] = append(builds[key], slice)
			}
		}
	}
	for _, all := range builds {
		folder := commonFolder(all)
		for i, slice := range all {
			numbered[slice] = build{i, len(all), folder}
		}
	}
	return numbered
}

// buildKeys gives each library's buildKey. A configuration can have any name, so a folder also counts as one if it lies
// beside a known configuration's, and has the same file in the same place.
func (p *Planner) buildKeys(members []*input.Slice, root string) map[*input.Slice]string {
	type place struct{ above, below string }
	keys, known := map[*input.Slice]string{}, map[place]string{}
	for _, slice := range members {
		keys[slice] = p.buildKey(slice, root)
		if folder, rest := cutConfigurationFolder(slice.File.Location, root); folder != "" {
			known[place{path.Dir(folder), rest}] = keys[slice]
		}
	}
	for _, slice := range members {
		location := slice.File.Location
		if p.set.At(location) != slice.File || keys[slice] != location {
			continue
		}
		for folder := range foldersAround(location) {
			keys[slice] = cmp.Or(known[place{path.Dir(folder), location[len(folder):]}], keys[slice])
		}
	}
	return keys
}

// withoutLinksOut takes from a set each library that has another place and would bring in a member which the set
// lacks, such as another build.
func withoutLinksOut(set, members []*input.Slice, hasOtherPlace func(*input.Slice) bool) []*input.Slice {
	for before := -1; before != len(set); {
		outside := map[string]bool{}
		for _, slice := range members {
			outside[slice.InstallName] = true
		}
		for _, slice := range set {
			outside[slice.InstallName] = false
		}
		before = len(set)
		set = slices.DeleteFunc(set, func(slice *input.Slice) bool {
			return slices.ContainsFunc(slice.Links, func(link objc.Link) bool { return outside[link.Name] }) && hasOtherPlace(slice)
		})
	}
	return set
}

// isNested reports whether a library lies in the Frameworks folder of a framework.
func isNested(slice *input.Slice) bool {
	folder := strings.LastIndex(slice.File.Location, "/Frameworks/")
	return folder >= 0 && frameworkOf(slice.File.Location[:folder+1]) != ""
}

// buildKey is the same for all builds of one library: those with one install name, of which dyld loads only one, if they
// are frameworks or something links them, or paths that differ only in a build configuration below root, if they name any. It is
// empty for a further file at one location, as when the page is given namesakes without their folders.
func (p *Planner) buildKey(slice *input.Slice, root string) string {
	if slice.InstallName != "" && path.Ext(slice.File.Bundle) == ".framework" {
		return slice.InstallName
	}
	if name := withoutConfiguration(slice.InstallName); slice.InstallName != "" && p.linkedBuilds[name] {
		return name
	}
	if rest := root + withoutConfiguration(slice.File.Location[len(root):]); rest != path.Clean(slice.File.Location) || p.set.At(rest) == slice.File {
		return rest
	}
	return ""
}
