package compare

import (
	"cmp"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/library"
	"catscan/core/objc"
)

type method struct {
	selector string
	side     objc.Side
}

// contest is the definitions of a method in one build. The first one runs.
type contest struct {
	definitions []*origin.Definition
	// severity is that of the collision, if there is one.
	severity check.Severity
}

// compareWinners reads the code of some methods, each given as its old and its new contest, to see which have another winner.
func (d *ProcessDiff) compareWinners(suspects [][2]contest) {
	for build, result := range []*check.Result{d.Old, d.New} {
		var definitions []*origin.Definition
		for _, suspect := range suspects {
			definitions = append(definitions, suspect[build].definitions...)
		}
		result.Evidence.FindOwnersAndLines(definitions)
		result.Evidence.ReadIdentities(definitions)
	}
	for _, suspect := range suspects {
		was, is := suspect[0], suspect[1]
		severity := max(was.severity, is.severity)
		before, after := identities(was.definitions, severity), identities(is.definitions, severity)
		pairs := pairDefinitions(before, after)
		switch {
		case pairs.otherWinner():
			d.Winners = append(d.Winners, WinnerChange{was.definitions[0], is.definitions[0]})
		case !pairs.sameWinner():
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

// findSuspects gives the methods whose code is worth reading: those that collide in either build, and those whose names
// show another owner, since a category can take the place of another without ever meeting it.
func findSuspects(before, after library.Subject, filter Filter) (suspects [][2]contest) {
	stayed := map[string]bool{}
	for _, image := range after.Process.Images {
		stayed[imageName(image)] = true
	}
	oldCollisions, newCollisions := readCollisions(before.Result), readCollisions(after.Result)
	for _, class := range after.Process.Classes {
		oldClass := before.Process.Find(class.Name)
		if oldClass == nil || after.Process.Find(class.Name) != class {
			continue
		}
		earlier := contests(oldClass, before.Census[oldClass], oldCollisions[oldClass])
		for key, is := range contests(class, after.Census[class], newCollisions[class]) {
			was, shared := earlier[key]
			if !shared {
				continue
			}
			winners := []*origin.Definition{was.definitions[0], is.definitions[0]}
			suspect := len(was.definitions)+len(is.definitions) > 2 || changedHands(winners[0], winners[1], stayed)
			if suspect && !filter.leavesOut(&check.Finding{Rule: check.Collision{}, Class: class, Definitions: winners}) {
				suspects = append(suspects, [2]contest{was, is})
			}
		}
	}
	return suspects
}

// changedHands goes by names, for a method that nothing contests. That has not changed just because its library or object was renamed.
func changedHands(was, is *origin.Definition, stayed map[string]bool) bool {
	from := imageName(was.List.Image)
	return from != imageName(is.List.Image) && stayed[from] || was.Owner.Known && is.Owner.Known && was.Owner.Category != is.Owner.Category
}

// readCollisions gives each class's collisions whose winner is there at launch.
func readCollisions(result *check.Result) map[*dyld.Class][]*check.Finding {
	collisions := map[*dyld.Class][]*check.Finding{}
	for _, f := range result.ReadFindings(check.Note) {
		if f.Rule == (check.Collision{}) && f.Loaded(f.Definitions[0]) {
			collisions[f.Class] = append(collisions[f.Class], f)
		}
	}
	return collisions
}

// contests covers each method of a class. Outside a collision, only the first definition counts.
func contests(class *dyld.Class, definitions []*origin.Definition, collisions []*check.Finding) map[method]contest {
	found := make(map[method]contest, len(definitions))
	for rivals := range origin.Rivals(class, definitions) {
		winner := rivals[0]
		found[method{winner.Method().Selector, winner.Side}] = contest{definitions: []*origin.Definition{winner}}
	}
	for _, f := range collisions {
		found[method{f.Selector, f.Side}] = contest{f.Definitions, f.Severity}
	}
	return found
}
