package compare

import (
	"cmp"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// compareWinners looks at every method, colliding or not: a category can take
// the place of another, and the linker may have merged either into its class.
func (d *ProcessDiff) compareWinners(filter Filter) {
	stayed := map[string]bool{}
	for _, image := range d.New.Process.Images {
		stayed[imageName(image)] = true
	}
	for _, side := range objc.Sides {
		before, after := readWinners(d.Old, side), readWinners(d.New, side)
		for key, is := range after {
			was, shared := before[key]
			if !shared || filter.leavesOut(&check.Finding{Rule: check.Collision{}, Class: is.Class, Definitions: []*origin.Definition{was.Definition, is.Definition}}) {
				continue
			}
			switch changed, sure := differ(was, is, stayed); {
			case changed:
				d.Winners = append(d.Winners, WinnerChange{was.Definition, is.Definition})
			case !sure:
				d.Undecided++
			}
		}
	}
	slices.SortFunc(d.Winners, func(a, b WinnerChange) int {
		return cmp.Or(cmp.Compare(a.New.Class.Name, b.New.Class.Name), cmp.Compare(a.Method(), b.Method()))
	})
}

type method struct{ class, selector string }

// winner is the definition of a method that runs.
type winner struct {
	*origin.Definition
	// shadowed are the entries that it hides.
	shadowed []attach.Entry
}

// shadows reports whether it hides an entry in a list of that name and image.
func (w winner) shadows(list attach.List) bool {
	return slices.ContainsFunc(w.shadowed, func(rival attach.Entry) bool { return sameNames(rival.List, list) })
}

func sameNames(a, b attach.List) bool {
	return a.Name() == b.Name() && imageName(a.Image) == imageName(b.Image)
}

// readWinners gives the definition that runs at launch, in the class found by name, for each method of one side.
func readWinners(result *check.Result, side objc.Side) map[method]winner {
	winners := map[method]winner{}
	var definitions []*origin.Definition
	for _, class := range result.Process.Classes {
		if result.Process.Find(class.Name) != class {
			continue
		}
		table := attach.NewTable(attach.SearchOrder(class, side), side)
		for _, d := range origin.NewDefinitions(class, side, slices.Collect(table.Winners())...) {
			w, selector := winner{Definition: d}, d.Method().Selector
			if table.Collides(selector) {
				w.shadowed = table.Entries(selector)[1:]
			}
			winners[method{class.Name, selector}], definitions = w, append(definitions, d)
		}
	}
	result.Evidence.FindOwners(definitions)
	return winners
}

// differ claims a change only where names show one. A method that nothing
// contests has not changed just because its library or object was renamed.
func differ(was, is winner, stayed map[string]bool) (changed, sure bool) {
	contested, from := len(was.shadowed)+len(is.shadowed) > 0, imageName(was.List.Image)
	switch {
	case from != imageName(is.List.Image) && (stayed[from] || was.shadows(is.List)):
		return true, true
	case was.Owner.Known && is.Owner.Known:
		linked := was.Owner.Object != "" && is.Owner.Object != "" && !is.List.Image.Kind.Static()
		return was.Owner.Category != is.Owner.Category || contested && linked && was.Owner.Object != is.Owner.Object, true
	case !contested:
		return false, true
	case was.Signature().FirstDifference(is.Signature()) >= 0:
		return true, true
	case sameNames(was.List, is.List):
		return false, !was.shadows(was.List) && !is.shadows(is.List)
	default:
		changed = was.shadows(is.List) || is.shadows(was.List)
		return changed, changed
	}
}
