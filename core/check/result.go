package check

import (
	"slices"

	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/origin"
	"catscan/core/process"
)

// Result is a process with its findings. It is not safe for concurrent use.
type Result struct {
	Process  *process.Process
	evidence *origin.Evidence
	// bySeverity holds the findings. Each severity is sorted and given its
	// owners when first asked for: most scans only count their notes.
	bySeverity [Error + 1][]*Finding
	finished   [Error + 1]bool
}

// checker is one run of the rules.
type checker struct {
	*Result
	// named holds the methods that a rule has named, which Unprefixed then leaves alone.
	named   map[methodKey]bool
	winners map[sideKey]map[string]attach.Definition
}

type sideKey struct {
	class *process.Class
	side  objc.Side
}

type methodKey struct {
	sideKey
	selector string
}

// Run applies every rule. dropped are the categories of given libraries that the link left out.
func Run(p *process.Process, evidence *origin.Evidence, dropped []*objc.Category) *Result {
	c := checker{
		Result: &Result{Process: p, evidence: evidence},
		named:  map[methodKey]bool{}, winners: map[sideKey]map[string]attach.Definition{},
	}
	c.collisions()
	c.inheritedShadows()
	c.systemOverrides()
	c.duplicateClasses()
	c.droppedCategories(dropped)
	c.notLoaded()
	c.missingAccessors()
	c.unprefixed()
	return c.Result
}

func (c *checker) add(f *Finding) {
	f.process = c.Process
	c.bySeverity[f.Severity] = append(c.bySeverity[f.Severity], f)
	if f.Rule != Unprefixed && f.Class != nil && f.Class.System {
		c.named[methodKey{sideKey{f.Class, f.Side}, f.Selector}] = true
	}
}

// winnersOf gives the first definition of each selector of one side of a class.
func (c *checker) winnersOf(class *process.Class, side objc.Side) map[string]attach.Definition {
	key := sideKey{class, side}
	winners, known := c.winners[key]
	if !known {
		lists := attach.AppendAll(nil, class, side)
		winners = make(map[string]attach.Definition, countMethods(lists))
		for _, list := range slices.Backward(lists) {
			for i := len(list.Methods) - 1; i >= 0; i-- {
				if selector := list.Methods[i].Selector; counts(side, selector) {
					winners[selector] = attach.Definition{List: list, Index: i}
				}
			}
		}
		c.winners[key] = winners
	}
	return winners
}

// counts leaves out +load: each one is called from its own list.
func counts(side objc.Side, selector string) bool {
	return side != objc.Meta || selector != objc.LoadSelector
}

func countMethods(lists []attach.List) (count int) {
	for _, list := range lists {
		count += len(list.Methods)
	}
	return count
}

func definitionsOf(class *process.Class, entries ...attach.Definition) []Definition {
	definitions := make([]Definition, len(entries))
	for i, entry := range entries {
		definitions[i] = Definition{Definition: entry, Class: class}
	}
	return definitions
}

// Count gives the number of findings of exactly that severity.
func (r *Result) Count(severity Severity) int { return len(r.bySeverity[severity]) }

// Findings gives those of at least a severity, sorted by severity, rule, class and selector.
func (r *Result) Findings(atLeast Severity) []*Finding {
	var findings, unfinished []*Finding
	for _, severity := range []Severity{Error, Warning, Note} {
		if severity < atLeast {
			break
		}
		if !r.finished[severity] {
			sortFindings(r.bySeverity[severity])
			r.finished[severity], unfinished = true, append(unfinished, r.bySeverity[severity]...)
		}
		findings = append(findings, r.bySeverity[severity]...)
	}
	r.attribute(unfinished)
	return findings
}

func (r *Result) attribute(findings []*Finding) {
	var sites []origin.Site
	var owners []*objc.Owner
	for _, f := range findings {
		for i := range f.Definitions {
			if d := &f.Definitions[i]; d.List.MethodList != nil {
				sites, owners = append(sites, Site(d.Class, f.Side, d.Definition)), append(owners, &d.Owner)
			}
		}
	}
	for i, owner := range r.evidence.OwnersWithLines(sites) {
		*owners[i] = owner
	}
}

// Site gives what origin needs to know of a definition.
func Site(class *process.Class, side objc.Side, d attach.Definition) origin.Site {
	return origin.Site{Image: d.List.Image, Holder: d.List.Category, Class: class.Name, Side: side, List: d.List.MethodList, Index: d.Index}
}
