// Package check finds what is wrong in a process. Each rule is one file, and one row of Rules.
package check

import "catscan/core/text"

// Rule is a kind of finding: how it is found, and all that is said about it.
type Rule interface {
	// Name is the rule's name in reports, filters and baselines.
	Name() string
	find(*checker) []*Finding
	// tag sums a finding up in two or three words.
	tag(*Finding) text.Message
	// why says what happens, and fix what to do about it.
	why(*Finding) text.Message
	fix(*Finding) text.Message
	// role says what becomes of the definition at an index.
	role(f *Finding, index int) Role
	// confirm says how to see the finding on a device. It is zero if there is no way.
	confirm(*Finding) Confirmation
	// groupKey says which findings are listed together, and title heads them.
	groupKey(*Finding) groupKey
	title(*Group, PathShortener) text.Message
}

// countedRule is a Rule that makes so many notes that they are only counted until someone reads them.
type countedRule interface {
	// onlyNotes is false where the options make the rule give more than notes.
	onlyNotes(*checker) bool
	count(*checker) int
}

// Rules lists the rules in the order in which they run, which is also the most important first.
var Rules = []Rule{
	Collision{},
	SwizzleConflict{},
	InheritedShadow{},
	SystemOverride{},
	PrivateOverride{},
	DuplicateClass{},
	DroppedCategory{},
	Unimplemented{},
	NotLoaded{},
	MissingAccessor{},
	Unprefixed{},
}

// RuleNames gives the name of each of the Rules.
func RuleNames() []string {
	names := make([]string, len(Rules))
	for i, rule := range Rules {
		names[i] = rule.Name()
	}
	return names
}

// Role is what becomes of a definition.
type Role struct {
	Label text.Message
	// Runs is set for a method that answers messages at launch.
	Runs bool
}

// lookupRoles gives the roles to a Rule whose definitions are in lookup order.
type lookupRoles struct{}

func (lookupRoles) role(f *Finding, index int) Role {
	switch {
	case !f.Loaded(f.Definitions[index]):
		return Role{Label: text.New("report.roleNotLoaded")}
	case index == 0:
		return Role{Label: text.New("report.roleRuns"), Runs: true}
	default:
		return Role{Label: text.New("report.roleShadowed")}
	}
}

// Reason is a kind of cause for a finding. Its value is the key of its sentence in the catalogue.
type Reason string

// reasonedRule is a Rule whose findings in one group can have different reasons.
type reasonedRule interface{ reason(*Finding) Reason }

// Reason tells apart the findings of one group that need a Why of their own.
func (f *Finding) Reason() Reason {
	if rule, reasoned := f.Rule.(reasonedRule); reasoned {
		return rule.reason(f.asFound())
	}
	return ""
}
