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
// library, as the examples of an SDK do. The first set has all the others, with those of the outermost project.
func (p *Planner) splitProjects(libraries []*input.Slice) [][]*input.Slice {
	// names holds the file names of each project's libraries.
	names := map[string]map[string]bool{}
	for _, slice := range libraries {
		if project := p.set.AppProjectOf(slice.File); project != "" {
			if names[project] == nil {
				names[project] = map[string]bool{}
			}
			names[project][path.Base(slice.File.Location)] = true
		}
	}
	outermostFirst := func(a, b string) int { return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), cmp.Compare(a, b)) }
	var sets [][]*input.Slice
	seen, apart := map[string]bool{}, map[string]bool{}
	for _, project := range slices.SortedFunc(maps.Keys(names), outermostFirst) {
		for name := range names[project] {
			apart[project], seen[name] = apart[project] || seen[name], true
		}
		if !apart[project] {
			continue
		}
		// Its app may also link what lies in no project, or in one around it, unless it has its own copy.
		set := p.withCopyIn(libraries, func(home, name string) bool {
			return home == project || !names[project][name] && (home == "" || strings.HasPrefix(project, strings.TrimSuffix(home, "/")+"/"))
		})
		sets = append(sets, withoutLinksOut(set, libraries, func(slice *input.Slice) bool { return p.set.AppProjectOf(slice.File) != project }))
	}
	return slices.Insert(sets, 0, p.withCopyIn(libraries, func(home, _ string) bool { return !apart[home] }))
}

// withCopyIn keeps the libraries of which any copy has a wanted project and file name.
func (p *Planner) withCopyIn(libraries []*input.Slice, wanted func(project, name string) bool) []*input.Slice {
	return slices.DeleteFunc(slices.Clone(libraries), func(slice *input.Slice) bool {
		return !slices.ContainsFunc(p.FindCopies(slice), func(other *input.Slice) bool {
			return wanted(p.set.AppProjectOf(other.File), path.Base(other.File.Location))
		})
	})
}
