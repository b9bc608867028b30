package check

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// Group is the findings of one rule between one pair of owners, so that a
// copied library is one row.
type Group struct {
	Rule Rule
	// Findings has the most urgent first.
	Findings []*Finding
	groupKey
	severity Severity
}

// groupKey names one or two libraries or, within one library, two categories.
type groupKey struct {
	first, second string
	// class is set where the owners are categories, or are unknown.
	class string
	// copy keeps apart the copies of a duplicate class, which are confirmed in different ways.
	copy *objc.Class
}

// PathShortener gives the name by which to show an image's path.
type PathShortener func(path string) string

// FullPath is the PathShortener that changes nothing.
func FullPath(path string) string { return path }

// Title says in a line what the group's findings have in common.
func (g *Group) Title(short PathShortener) text.Message { return g.Rule.title(g, short) }

// Severity is that of the worst finding.
func (g *Group) Severity() Severity { return g.severity }

// Key names the group, whichever findings are in it.
func (g *Group) Key() string {
	return strings.Join([]string{g.Rule.Name(), strconv.FormatBool(g.severity == Note), g.class, g.first, g.second}, " ")
}

// byUrgency puts first the finding in which a library is sure to get another's method in place of its own,
// then the worse one, and then the one in which a library may.
func byUrgency(a, b *Finding) int { return cmp.Compare(b.urgency(), a.urgency()) }

func (f *Finding) urgency() int {
	const mayHarm, severityStep, sureToHarm = 1, 2, 8
	urgency := severityStep * int(f.Severity)
	switch {
	case f.victim == nil:
		return urgency
	case f.OtherReceivers:
		return urgency + mayHarm
	default:
		return urgency + sureToHarm
	}
}

// Groups ranks sorted findings: by urgency, by rule, and the larger group first.
func Groups(findings []*Finding) []*Group {
	var groups []*Group
	type identity struct {
		rule Rule
		note bool
		groupKey
	}
	known := map[identity]*Group{}
	for _, f := range findings {
		id := identity{f.Rule, f.Severity == Note, f.Rule.groupKey(f)}
		if known[id] == nil {
			known[id] = &Group{Rule: f.Rule, groupKey: id.groupKey}
			groups = append(groups, known[id])
		}
		known[id].Findings = append(known[id].Findings, f)
		known[id].severity = max(known[id].severity, f.Severity)
	}
	for _, group := range groups {
		slices.SortStableFunc(group.Findings, byUrgency)
	}
	slices.SortStableFunc(groups, func(a, b *Group) int {
		return cmp.Or(byUrgency(a.Findings[0], b.Findings[0]),
			cmp.Compare(slices.Index(Rules, a.Rule), slices.Index(Rules, b.Rule)), cmp.Compare(len(b.Findings), len(a.Findings)))
	})
	return groups
}

// groupedByRivals is for a Rule whose findings are grouped by the owners of their first two definitions.
type groupedByRivals struct{}

func (groupedByRivals) groupKey(f *Finding) groupKey {
	winner, loser := f.Definitions[0], f.Definitions[1]
	if winner.Library() != loser.Library() {
		return groupKey{first: winner.Library(), second: loser.Library()}
	}
	return groupKey{class: f.Class.Name, copy: f.Class.Def, first: winner.OwnerName(), second: loser.OwnerName()}
}

// groupedByLibrary is for a Rule whose findings are grouped by the library of their first definition or, with none, by their Image.
type groupedByLibrary struct{}

func (groupedByLibrary) groupKey(f *Finding) groupKey {
	if len(f.Definitions) == 0 {
		return groupKey{first: f.Image.Path}
	}
	return groupKey{first: f.Definitions[0].Library()}
}
