package check

import (
	"cmp"
	"slices"

	"catscan/core/text"
)

// Group is the findings of one rule between one pair of owners, so that a
// copied library is one row.
type Group struct {
	Rule Rule
	// Findings has the worst first.
	Findings []*Finding
	pair     pair
}

// pair is two libraries or, within one, two categories.
type pair struct {
	rule          Rule
	note          bool
	first, second string
	// class is set where the owners are categories, or are unknown.
	class string
}

// Severity is that of the worst finding.
func (g *Group) Severity() Severity { return g.Findings[0].Severity }

// Groups ranks sorted findings: by severity, by rule, and the larger group first.
func Groups(findings []*Finding) []*Group {
	var groups []*Group
	byPair := map[pair]*Group{}
	for _, f := range findings {
		key := pairOf(f)
		if byPair[key] == nil {
			byPair[key] = &Group{Rule: f.Rule, pair: key}
			groups = append(groups, byPair[key])
		}
		byPair[key].Findings = append(byPair[key].Findings, f)
	}
	slices.SortStableFunc(groups, func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.Severity(), a.Severity()),
			cmp.Compare(slices.Index(Rules, a.Rule), slices.Index(Rules, b.Rule)), cmp.Compare(len(b.Findings), len(a.Findings)))
	})
	return groups
}

func pairOf(f *Finding) pair {
	key := pair{rule: f.Rule, note: f.Severity == Note}
	switch {
	case len(f.Definitions) == 0:
		key.first = f.Image.Path
	case f.Rule == DroppedCategory:
		key.first = f.Definitions[0].List.Image.Name()
	case f.Rule == SystemOverride || f.Rule == Unprefixed:
		key.first = f.Definitions[0].Library()
	case f.Definitions[0].Library() != f.Definitions[1].Library():
		key.first, key.second = f.Definitions[0].Library(), f.Definitions[1].Library()
	default:
		key.class, key.first, key.second = f.Class.Name, f.Definitions[0].OwnerName(), f.Definitions[1].OwnerName()
	}
	return key
}

// Title says in a line what the group's findings have in common.
func (g *Group) Title() text.Message {
	first := g.Findings[0]
	args := []any{"count", len(g.Findings), "first", g.pair.first, "second", g.pair.second, "class", g.pair.class}
	switch g.Rule {
	case Collision:
		switch {
		case g.oneCategory():
			return text.New("finding.groupCopies", "count", len(g.Findings), "owner", first.Definitions[0].OwnerName(), "times", len(first.Definitions))
		case g.pair.first == "" || g.pair.second == "":
			return text.New("finding.groupUnknown", append(args, "image", first.Definitions[0].List.Image.Name())...)
		default:
			return text.New("finding.groupCollision", args...)
		}
	case InheritedShadow:
		return text.New("finding.groupInherited", "count", len(g.Findings), "class", first.Class.Name, "super", first.Definitions[1].Class.Name)
	case SystemOverride:
		return text.New("finding.groupOverride", args...)
	case DuplicateClass:
		return text.New("finding.groupDuplicate", args...)
	case DroppedCategory:
		return text.New("finding.groupDropped", args...)
	case NotLoaded:
		return text.New("finding.groupUnlinked", args...)
	case MissingAccessor:
		return text.New("finding.groupAccessor", args...)
	default:
		return text.New("finding.groupUnprefixed", args...)
	}
}

func (g *Group) oneCategory() bool {
	first := g.Findings[0]
	return !slices.ContainsFunc(g.Findings, func(f *Finding) bool {
		return !f.linkedAgain() || f.Definitions[0].OwnerName() != first.Definitions[0].OwnerName() || len(f.Definitions) != len(first.Definitions)
	})
}
