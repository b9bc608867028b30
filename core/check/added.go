package check

import (
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
)

// keepAdded narrows the findings of a process that extends an app to those that no other process reports, and makes
// them notes: neither a test bundle nor a library that is not linked can change the app that ships.
func (c *checker) keepAdded(rule Rule, findings []*Finding) []*Finding {
	findings = slices.DeleteFunc(findings, func(f *Finding) bool {
		inTests := c.Role == plan.Tests && c.Added[f.Image] && rule != NotLoaded{}
		return !inTests && !origin.ArisesOnlyIn(c.Graph, f.Definitions)
	})
	ofAdded := func(d *origin.Definition) bool { return d.AddedIn(c.Graph) }
	for _, f := range findings {
		f.Severity, f.demotedFrom = Note, f.Severity
		if c.Role == plan.IfLinked {
			f.Certainty, f.uncertainty = Depends, uncertainty{cause: dependsUnlinked, rival: slices.IndexFunc(f.Definitions, ofAdded)}
		}
	}
	return findings
}

// asFound gives the finding with the severity that its rule gave it, on which the rule's words depend.
func (f *Finding) asFound() *Finding {
	if f.demotedFrom == Note {
		return f
	}
	found := *f
	found.Severity = f.demotedFrom
	return &found
}

// mocksApp reports whether a method of the tests takes the place of the app's.
func (f *Finding) mocksApp() bool {
	return f.process.Role == plan.Tests && f.Definitions[0].AddedIn(f.process.Graph) && !f.rival().AddedIn(f.process.Graph)
}
