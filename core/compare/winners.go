package compare

import (
	"cmp"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

type method struct {
	class, selector string
	side            objc.Side
}

// contest is the definitions of a method in one build. The first one runs.
type contest struct {
	definitions []*origin.Definition
	// severity is that of the collision, if there is one.
	severity check.Severity
}

// compareWinners looks at every method, colliding or not: a category can take
// the place of another, and the linker may have merged either into its class.
func (d *ProcessDiff) compareWinners(filter Filter) {
	suspects := d.findSuspects(filter)
	for build, result := range []*check.Result{d.Old, d.New} {
		var definitions []*origin.Definition
		for _, suspect := range suspects {
			definitions = append(definitions, suspect[build].definitions...)
		}
		result.Evidence.FindOwnersAndLines(definitions)
		result.Evidence.ReadFingerprints(definitions)
	}
	for _, suspect := range suspects {
		was, is := suspect[0], suspect[1]
		severity := max(was.severity, is.severity)
		before, after := identities(was.definitions, severity), identities(is.definitions, severity)
		pairs := pairDefinitions(before, after)
		switch {
		case pairs.otherWinner():
			d.Winners = append(d.Winners, WinnerChange{was.definitions[0], is.definitions[0]})
		case !pairs.sameWinner() || unguarded(before) || unguarded(after):
			d.Undecided++
		}
		if !pairs.sameWinner() && len(before)+len(after) > 2 {
			d.upset[severity] = true
		}
	}
	slices.SortFunc(d.Winners, func(a, b WinnerChange) int {
		return cmp.Or(cmp.Compare(a.New.Class.Name, b.New.Class.Name), cmp.Compare(a.Method(), b.Method()))
	})
}

// findSuspects gives the old and the new contest of each method whose code is worth
// reading: one that collides in either build, or whose names show another owner.
func (d *ProcessDiff) findSuspects(filter Filter) (suspects [][2]contest) {
	stayed := map[string]bool{}
	for _, image := range d.New.Process.Images {
		stayed[imageName(image)] = true
	}
	before := readContests(d.Old)
	for key, is := range readContests(d.New) {
		was, shared := before[key]
		if !shared {
			continue
		}
		winners := []*origin.Definition{was.definitions[0], is.definitions[0]}
		suspect := len(was.definitions)+len(is.definitions) > 2 || changedHands(winners[0], winners[1], stayed)
		if suspect && !filter.leavesOut(&check.Finding{Rule: check.Collision{}, Class: winners[1].Class, Definitions: winners}) {
			suspects = append(suspects, [2]contest{was, is})
		}
	}
	return suspects
}

// changedHands goes by names, for a method that nothing contests. That has not changed just because its library or object was renamed.
func changedHands(was, is *origin.Definition, stayed map[string]bool) bool {
	from := imageName(was.List.Image)
	return from != imageName(is.List.Image) && stayed[from] || was.Owner.Known && is.Owner.Known && was.Owner.Category != is.Owner.Category
}

// readContests covers each method that is there at launch, in the class found by name.
func readContests(result *check.Result) map[method]contest {
	contests := map[method]contest{}
	var winners []*origin.Definition
	for _, class := range result.Process.Classes {
		if result.Process.Find(class.Name) != class {
			continue
		}
		for _, side := range objc.Sides {
			table := attach.NewTable(attach.SearchOrder(class, side), side)
			definitions := origin.NewDefinitions(class, side, slices.Collect(table.Winners())...)
			for i, d := range definitions {
				contests[method{class.Name, d.Method().Selector, side}] = contest{definitions: definitions[i : i+1]}
			}
			winners = append(winners, definitions...)
		}
	}
	result.Evidence.FindOwners(winners)
	for _, f := range result.ReadFindings(check.Note) {
		if f.Rule == (check.Collision{}) && result.Process.Find(f.Class.Name) == f.Class && f.Loaded(f.Definitions[0]) {
			contests[method{f.Class.Name, f.Selector, f.Side}] = contest{f.Definitions, f.Severity}
		}
	}
	return contests
}
