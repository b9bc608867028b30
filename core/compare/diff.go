package compare

import (
	"cmp"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// Diff is what changed from one build to the next.
type Diff struct {
	// Review's open findings are the new build's new and changed ones.
	*Review
	// Processes has the new build's, then those that only the old one has.
	Processes []ProcessDiff
}

// ProcessDiff pairs a process with its earlier self. One of the two may be nil.
type ProcessDiff struct {
	Old, New *check.Result
	// Gone are findings of Old.
	Gone    []*check.Finding
	Winners []WinnerChange
	// Undecided counts the colliding methods whose winners cannot be told apart, for want of owners.
	Undecided int
}

// WinnerChange is a method that both builds have, and in which another definition runs.
type WinnerChange struct {
	Side     objc.Side
	Old, New *check.Definition
}

// Method is -[Class selector].
func (c WinnerChange) Method() string {
	return objc.MethodName(c.Side, c.New.Class.Name, "", c.New.Method().Selector)
}

// NewDiff compares two builds.
func NewDiff(before, after []*check.Result, filter Filter) *Diff {
	var oldNames []string
	for _, result := range before {
		oldNames = append(oldNames, text.Printable(result.Process.Name))
	}
	names := earlierNames(oldNames, after)
	diff := &Diff{Review: review(after, names, filter, NewBaseline(before, nil, filter).Findings)}
	for _, result := range after {
		diff.Processes = append(diff.Processes, ProcessDiff{New: result})
	}
	stale := map[subject]bool{}
	for _, p := range diff.Stale {
		stale[p.subject()] = true
	}
	for n, old := range before {
		i := slices.IndexFunc(after, func(result *check.Result) bool { return names[result] == oldNames[n] })
		if i < 0 {
			i, diff.Processes = len(diff.Processes), append(diff.Processes, ProcessDiff{})
		}
		d := &diff.Processes[i]
		d.Old = old
		d.Gone = slices.DeleteFunc(old.Findings(check.Note), func(f *check.Finding) bool {
			return !stale[fingerprint(oldNames[n], f).subject()]
		})
		if d.New != nil {
			d.compareWinners(filter)
		}
	}
	return diff
}

// compareWinners looks at every method, colliding or not: a category can take
// the place of another, and the linker may have merged either into its class.
func (d *ProcessDiff) compareWinners(filter Filter) {
	stayed := map[string]bool{}
	for _, image := range d.New.Process.Images {
		stayed[imageName(image)] = true
	}
	for _, side := range objc.Sides {
		before, after := winners(d.Old, side), winners(d.New, side)
		for key, is := range after {
			was, shared := before[key]
			if !shared || filter.leavesOut(&check.Finding{Rule: check.Collision, Class: is.Class, Definitions: []check.Definition{was.Definition, is.Definition}}) {
				continue
			}
			switch changed, sure := differ(was, is, stayed); {
			case changed:
				d.Winners = append(d.Winners, WinnerChange{side, &was.Definition, &is.Definition})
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

type winner struct {
	check.Definition
	// rivals are the lists of the definitions that it shadows.
	rivals []attach.List
}

func (w *winner) signature() objc.Signature {
	return objc.ParseSignature(w.Method(), w.List.Image.PointerSize)
}

// shadows reports whether a rival is in a list of that name and image.
func (w *winner) shadows(list attach.List) bool {
	return slices.ContainsFunc(w.rivals, func(rival attach.List) bool { return sameNames(rival, list) })
}

func sameNames(a, b attach.List) bool {
	return a.Name() == b.Name() && imageName(a.Image) == imageName(b.Image)
}

// winners gives the definition that runs at launch, in the class found by name, for each method of one side.
func winners(result *check.Result, side objc.Side) map[method]*winner {
	all := map[method]*winner{}
	var definitions []*check.Definition
	for _, class := range result.Process.Classes {
		if result.Process.Find(class.Name) != class {
			continue
		}
		for _, list := range attach.SearchOrder(class, side) {
			for i, entry := range list.Methods {
				key := method{class.Name, entry.Selector}
				if first := all[key]; first != nil {
					first.rivals = append(first.rivals, list)
				} else if side != objc.Meta || entry.Selector != objc.LoadSelector {
					all[key] = &winner{Definition: check.Definition{Entry: attach.Entry{List: list, Index: i}, Class: class}}
					definitions = append(definitions, &all[key].Definition)
				}
			}
		}
	}
	result.Attribute(side, definitions)
	return all
}

// differ claims a change only where names show one. A method that nothing
// contests has not changed just because its library or object was renamed.
func differ(was, is *winner, stayed map[string]bool) (changed, sure bool) {
	contested, from := len(was.rivals)+len(is.rivals) > 0, imageName(was.List.Image)
	switch {
	case from != imageName(is.List.Image) && (stayed[from] || was.shadows(is.List)):
		return true, true
	case was.Owner.Known && is.Owner.Known:
		linked := was.Owner.Object != "" && is.Owner.Object != "" && !is.List.Image.Kind.Static()
		return was.Owner.Category != is.Owner.Category || contested && linked && was.Owner.Object != is.Owner.Object, true
	case !contested:
		return false, true
	case was.signature().FirstDifference(is.signature()) >= 0:
		return true, true
	case sameNames(was.List, is.List):
		return false, !was.shadows(was.List) && !is.shadows(is.List)
	default:
		changed = was.shadows(is.List) || is.shadows(was.List)
		return changed, changed
	}
}
