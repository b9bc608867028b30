package view

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/process"
)

// index ranks one process's classes and findings, the same in every language.
type index struct {
	result *check.Result
	// flagged have an error or a warning, extended have categories, and others are the rest.
	flagged, extended, others []*process.Class
	othersSorted              bool
	findingsOf                map[*process.Class][]*check.Finding
	grouped                   map[check.Severity][]*check.Group
	// searched holds the rows of the last query, for scrolling through them.
	query    string
	searched []section
}

func newIndex(result *check.Result) *index {
	x := &index{result: result, findingsOf: map[*process.Class][]*check.Finding{}, grouped: map[check.Severity][]*check.Group{}}
	for _, f := range result.Findings(check.Warning) {
		if x.findingsOf[f.Class] == nil {
			x.flagged = append(x.flagged, f.Class)
		}
		x.findingsOf[f.Class] = append(x.findingsOf[f.Class], f)
	}
	slices.SortStableFunc(x.flagged, func(a, b *process.Class) int {
		ofA, ofB := x.findingsOf[a], x.findingsOf[b]
		return cmp.Or(cmp.Compare(ofB[0].Severity, ofA[0].Severity), cmp.Compare(len(ofB), len(ofA)))
	})
	for _, class := range result.Process.Classes {
		switch {
		case x.findingsOf[class] != nil:
		case categoryCount(class) > 0:
			x.extended = append(x.extended, class)
		case class.Def != nil:
			x.others = append(x.others, class)
		}
	}
	slices.SortFunc(x.extended, func(a, b *process.Class) int {
		return cmp.Or(cmp.Compare(categoryCount(b), categoryCount(a)), byName(a, b))
	})
	return x
}

// sortedOthers sorts on first use: there may be 20,000, and most readers never open them.
func (x *index) sortedOthers() []*process.Class {
	if !x.othersSorted {
		slices.SortFunc(x.others, byName)
		x.othersSorted = true
	}
	return x.others
}

func (x *index) groups(atLeast check.Severity) []*check.Group {
	if x.grouped[atLeast] == nil {
		x.grouped[atLeast] = check.Groups(x.result.Findings(atLeast))
	}
	return x.grouped[atLeast]
}

func categoryCount(class *process.Class) int { return len(class.Categories) + len(class.Later) }

func byName(a, b *process.Class) int { return strings.Compare(a.Name, b.Name) }
