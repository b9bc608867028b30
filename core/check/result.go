package check

import (
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
)

// Result is a process with its findings. It is not safe for concurrent use.
type Result struct {
	Process *dyld.Process
	// Evidence names the owners of the process's methods.
	Evidence *origin.Evidence
	// Counts holds the number of findings of each severity.
	Counts [Error + 1]int

	// bySeverity holds the findings. Each severity is sorted and given its
	// owners when it is first read, since most scans only count their notes.
	bySeverity [Error + 1][]*Finding
	finished   [Error + 1]bool
	// checker is kept for the notes that have only been counted.
	checker *checker
}

// Run applies every rule. dropped are the categories of given libraries that the link left out.
func Run(p *dyld.Process, evidence *origin.Evidence, dropped []origin.Dropped) *Result {
	c := newChecker(p, evidence, dropped)
	r := &Result{Process: p, Evidence: evidence, checker: c}
	for _, rule := range Rules {
		if counted, ok := rule.(countedRule); ok {
			r.Counts[Note] += counted.count(c)
			continue
		}
		for _, f := range r.apply(rule) {
			r.Counts[f.Severity]++
			c.markReported(f)
		}
	}
	return r
}

func (r *Result) apply(rule Rule) []*Finding {
	findings := rule.find(r.checker)
	for _, f := range findings {
		f.Rule, f.process = rule, r.Process
		r.bySeverity[f.Severity] = append(r.bySeverity[f.Severity], f)
	}
	return findings
}

// ReadFindings gives the findings of at least a severity, sorted by severity, rule,
// class and selector. The first call for a severity reads the owners from the files.
func (r *Result) ReadFindings(least Severity) []*Finding {
	for _, rule := range Rules {
		if _, counted := rule.(countedRule); counted && least == Note && !r.finished[Note] {
			r.apply(rule)
		}
	}
	var findings []*Finding
	var definitions []*origin.Definition
	for _, severity := range []Severity{Error, Warning, Note}[:Error-least+1] {
		if !r.finished[severity] {
			r.finished[severity] = true
			sortFindings(r.bySeverity[severity])
			for _, f := range r.bySeverity[severity] {
				definitions = append(definitions, f.Definitions...)
			}
		}
		findings = append(findings, r.bySeverity[severity]...)
	}
	r.Evidence.FindOwnersAndLines(definitions)
	return findings
}
