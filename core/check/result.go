package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Result is a process with its findings. It is not safe for concurrent use.
type Result struct {
	Process  *dyld.Process
	evidence *origin.Evidence
	// bySeverity holds the findings. Each severity is sorted and given its
	// owners when first asked for: most scans only count their notes.
	bySeverity [Error + 1][]*Finding
	finished   [Error + 1]bool
	// postponed notes have only been counted; addPostponed makes them.
	postponed    int
	addPostponed func()
}

// checker is one run of the rules.
type checker struct {
	*Result
	// named holds the system classes' entries that a rule has named, which Unprefixed then leaves alone.
	named   map[*objc.Method]bool
	digests []attach.Digest
	tables  map[sideKey]*table
}

type methodKey struct {
	sideKey
	selector string
}

// Run applies every rule. dropped are the categories of given libraries that the link left out.
func Run(p *dyld.Process, evidence *origin.Evidence, dropped []*objc.Category) *Result {
	c := checker{
		Result: &Result{Process: p, evidence: evidence},
		named:  map[*objc.Method]bool{}, tables: map[sideKey]*table{},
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
	for _, d := range f.Definitions {
		if f.Rule != Unprefixed && f.Class.System && d.Class == f.Class && d.List.MethodList != nil {
			c.named[&d.List.Methods[d.Index]] = true
		}
	}
}

func definitionsOf(class *dyld.Class, entries ...attach.Entry) []Definition {
	definitions := make([]Definition, len(entries))
	for i, entry := range entries {
		definitions[i] = Definition{Entry: entry, Class: class}
	}
	return definitions
}

// Count gives the number of findings of exactly that severity.
func (r *Result) Count(severity Severity) int {
	if severity == Note {
		return len(r.bySeverity[Note]) + r.postponed
	}
	return len(r.bySeverity[severity])
}

// Findings gives those of at least a severity, sorted by severity, rule, class and selector.
func (r *Result) Findings(atLeast Severity) []*Finding {
	if atLeast == Note && r.postponed > 0 {
		r.addPostponed()
		r.postponed, r.addPostponed = 0, nil
	}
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
	var sites []origin.MethodRef
	var owners []*objc.Owner
	for _, f := range findings {
		for i := range f.Definitions {
			if d := &f.Definitions[i]; d.List.MethodList != nil {
				sites, owners = append(sites, Site(d.Class, f.Side, d.Entry)), append(owners, &d.Owner)
			}
		}
	}
	for i, owner := range r.evidence.OwnersWithLines(sites) {
		*owners[i] = owner
	}
}

// Site gives what origin needs to know of a definition.
func Site(class *dyld.Class, side objc.Side, d attach.Entry) origin.MethodRef {
	return origin.MethodRef{Image: d.List.Image, Holder: d.List.Category, Class: class.Name, Side: side, List: d.List.MethodList, Index: d.Index}
}

// Attribute fills in the owners of definitions of one side, in one pass over the evidence.
func (r *Result) Attribute(side objc.Side, definitions []*Definition) {
	sites := make([]origin.MethodRef, len(definitions))
	for i, d := range definitions {
		sites[i] = Site(d.Class, side, d.Entry)
	}
	for i, owner := range r.evidence.Owners(sites) {
		definitions[i].Owner = owner
	}
}
