package check

import (
	"cmp"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/text"
)

// Collision is a selector that one side of a class has more than once.
type Collision struct {
	lookupRoles
	loggedConfirmation
	groupedByRivals
}

// Name implements Rule.
func (Collision) Name() string { return "collision" }

// find also looks inside each list: linkers merge categories, and then a
// selector that one list has twice is all that shows.
func (Collision) find(c *checker) (findings []*Finding) {
	const capacity = 1000 // large enough that few ordinary classes seem to have a repeat
	seen := attach.NewDigestSet(capacity)
	for s, lists := range sidesOf(c.Classes) {
		if seen.Distinct(lists) {
			continue
		}
		for _, selector := range c.table(s.class, s.side).Colliding {
			f := c.newFinding(methodKey{s, selector})
			f.Severity = collisionSeverity(f.Definitions)
			f.Certainty, f.uncertainty = c.judgeMethod(f.Definitions)
			findings = append(findings, f)
		}
	}
	c.compareBodies(findings)
	return findings
}

func collisionSeverity(definitions []*origin.Definition) Severity {
	switch {
	case firstMismatch(definitions) >= 0:
		return Error
	case firstRival(definitions) != nil:
		return Warning
	default:
		return Note
	}
}

// firstRival gives the first definition whose function is not the winner's, or nil if they all have one function.
func firstRival(definitions []*origin.Definition) *origin.Definition {
	winner := definitions[0]
	for _, d := range definitions[1:] {
		// An object's method has no address if another object holds its code.
		elsewhere := d.List.Image.Kind.Static() && d.Address() == 0 && d.List.MethodList != winner.List.MethodList
		if d.List.Image != winner.List.Image || d.Address() != winner.Address() || elsewhere {
			return d
		}
	}
	return nil
}

// whyOneFunction explains definitions that all have one function. Only a linker folds, and only methods of different owners.
func whyOneFunction(definitions []*origin.Definition) Reason {
	winner := definitions[0]
	otherOwner := func(d *origin.Definition) bool {
		return d.OwnerName() != winner.OwnerName() || len(d.Owner.Candidates) > 0
	}
	if !winner.List.Image.Kind.Static() && slices.ContainsFunc(definitions, otherOwner) {
		return "finding.whyFolded"
	}
	return "repeat.whyOneFunction"
}

func (Collision) tag(f *Finding) text.Message {
	if f.Severity == Error {
		return text.New("view.tagTypes")
	}
	if f.SetAside() {
		return text.New("sender.tagSame")
	}
	return text.New("view.tagCollision", "count", len(f.Definitions))
}

// why explains why the first definition is found before the second.
func (r Collision) why(f *Finding) text.Message {
	winner, loser := f.Definitions[0], cmp.Or(firstRival(f.Definitions), f.Definitions[1])
	names := []any{"winner", winner.Label(), "loser", loser.Label(), "image", winner.List.Image.Name(), "other", loser.List.Image.Name()}
	return text.New(string(r.reason(f)), append(names, "loader", string(f.process.Loader))...)
}

func (Collision) reason(f *Finding) Reason {
	winner, loser := f.Definitions[0], cmp.Or(firstRival(f.Definitions), f.Definitions[1])
	switch {
	case f.Severity == Note && firstRival(f.Definitions) == nil:
		return whyOneFunction(f.Definitions)
	case winner.List == loser.List && winner.List.Image.Kind.Static():
		return "repeat.whyOneList"
	case winner.List == loser.List:
		return "finding.whyMerged"
	case !f.Loaded(loser) && winner.List.Image != loser.List.Image:
		return "finding.whyNotLoaded"
	case loser.List.Category == nil:
		return "finding.whyOverClass"
	case winner.List.Image == loser.List.Image:
		return "finding.whyCatlist"
	case f.process.Role == plan.Tests && f.process.Added[winner.List.Image] && !f.process.Added[loser.List.Image]:
		return "process.whyOpened"
	case winner.List.Image.Kind.Static() && (loser.List.Image.Kind.Static() || loser.List.Image.Kind == objc.Executable):
		return "finding.whyLinkOrder"
	case winner.List.Image.Kind.Static() || winner.List.Image.Kind == objc.Executable:
		return "finding.whyApp"
	default:
		return "finding.whyLoadOrder"
	}
}

func (Collision) fix(f *Finding) text.Message { return fixClash(f) }

// isOneCategory reports whether every definition is from a category of one name.
func isOneCategory(f *Finding) bool {
	name := f.Definitions[0].Owner.Category
	return name != "" && !slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.Owner.Category != name })
}

func (Collision) title(g *Group, short PathShortener) text.Message {
	count, definitions := len(g.Findings), g.Findings[0].Definitions
	otherOwners := func(f *Finding) bool {
		return !isOneCategory(f) || f.Bodies == code.Different || f.Definitions[0].OwnerName() != definitions[0].OwnerName() || len(f.Definitions) != len(definitions)
	}
	inOneObject := definitions[0].List == definitions[1].List && definitions[0].List.Image.Kind.Static()
	switch {
	case !inOneObject && !slices.ContainsFunc(g.Findings, otherOwners):
		return text.New("finding.groupCopies", "count", count, "owner", definitions[0].OwnerName(), "times", len(definitions))
	case g.first == "" || g.second == "" || inOneObject && g.first == g.second:
		return text.New("finding.groupUnknown", "count", count, "class", g.class, "image", definitions[0].List.Image.Name())
	default:
		return text.New("finding.groupCollision", "count", count, "first", short(g.first), "second", short(g.second))
	}
}
