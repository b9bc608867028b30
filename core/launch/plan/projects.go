package plan

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"catscan/core/read/input"
)

// splitProjects sets apart the libraries of each app's Xcode project that has its own copy of another such project's
// library, as the examples of an SDK do. The outermost project stays with the libraries that are in none.
func (p *Planner) splitProjects(libraries []*input.Slice) [][]*input.Slice {
	byProject := map[string][]*input.Slice{}
	for _, slice := range libraries {
		if project := p.set.AppProjectOf(slice.File); project != "" {
			byProject[project] = append(byProject[project], slice)
		}
	}
	outermostFirst := func(a, b string) int { return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b)) }
	var sets [][]*input.Slice
	names, apart := map[string]bool{}, map[*input.Slice]bool{}
	for _, project := range slices.SortedFunc(maps.Keys(byProject), outermostFirst) {
		own := byProject[project]
		hasCopy := slices.ContainsFunc(own, func(slice *input.Slice) bool { return names[path.Base(slice.File.Location)] })
		if hasCopy {
			sets = append(sets, own)
		}
		for _, slice := range own {
			names[path.Base(slice.File.Location)], apart[slice] = true, hasCopy
		}
	}
	return slices.Insert(sets, 0, slices.DeleteFunc(slices.Clone(libraries), func(slice *input.Slice) bool { return apart[slice] }))
}
