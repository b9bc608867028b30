package check

import (
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
)

// Result is a process with its findings. It is not safe for concurrent use.
type Result struct {
	Process *dyld.Process
	// Evidence names the owners of the process's methods.
	Evidence *origin.Evidence
	// Hooks are the process's swizzles, with those of launch applied.
	Hooks *hook.Set
	// Counts holds the number of findings of each severity.
	Counts [Error + 1]int

	// bySeverity holds the findings. A severity is sorted, and a finding given its
	// owners, when it is first read, since most scans only count their notes.
	bySeverity [Error + 1][]*Finding
	sorted     [Error + 1]bool
	// checker is kept for the notes that have only been counted.
	checker *checker
	listed  Listed
}

// Options says what to check, beyond the rules that always apply.
type Options struct {
	// ReadCode has the machine code read, which the hooks and some rules need.
	ReadCode bool
	// Prefixes are those that a vendor gives to the methods that it adds to others' classes.
	Prefixes []string
	// Logs are the runs of this process that console logs record.
	Logs []*Log
	// Listed is shared by processes that have libraries in common. It is nil for any other.
	Listed Listed
}

// Run applies every rule. dropped are the categories of given libraries that the link left out.
func Run(p *dyld.Process, evidence *origin.Evidence, dropped []origin.Dropped, options Options) *Result {
	c := newChecker(p, evidence, dropped)
	c.readCode, c.logs = options.ReadCode, options.Logs
	c.prefixes, c.hooks = options.Prefixes, hook.Read(p, evidence, options.ReadCode)
	r := &Result{Process: p, Evidence: evidence, Hooks: c.hooks, checker: c, listed: options.Listed}
	for _, rule := range Rules {
		if counted, ok := r.counted(rule); ok {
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

// counted reports whether a rule's notes are only counted at first. In a process that extends an app or
// shares its libraries, many are left out.
func (r *Result) counted(rule Rule) (countedRule, bool) {
	counted, ok := rule.(countedRule)
	return counted, ok && r.Process.Role == plan.Ordinary && r.listed == nil && counted.onlyNotes(r.checker)
}

func (r *Result) apply(rule Rule) []*Finding {
	findings := rule.find(r.checker)
	if r.Process.Role != plan.Ordinary {
		findings = r.checker.keepAdded(rule, findings)
	}
	if r.listed != nil {
		findings = r.listed.keepNew(r, rule, findings)
	}
	for _, f := range findings {
		f.Rule, f.process, f.checker = rule, r.Process, r.checker
		r.bySeverity[f.Severity] = append(r.bySeverity[f.Severity], f)
	}
	return findings
}

// ReadFindings gives the findings of at least a severity, sorted by severity, rule,
// class and selector. The first call for a severity reads the owners and the senders from the files.
func (r *Result) ReadFindings(least Severity) []*Finding {
	for _, rule := range Rules {
		if _, counted := r.counted(rule); counted && least == Note && !r.sorted[Note] {
			r.apply(rule)
		}
	}
	var findings []*Finding
	for _, severity := range []Severity{Error, Warning, Note}[:Error-least+1] {
		if !r.sorted[severity] {
			r.sorted[severity] = true
			sortFindings(r.bySeverity[severity])
		}
		findings = append(findings, r.bySeverity[severity]...)
	}
	r.readDetails(findings)
	return findings
}

// readDetails reads the owners, the senders and the consequences of those findings that still lack them.
func (r *Result) readDetails(findings []*Finding) {
	var lacking []*Finding
	var definitions []*origin.Definition
	for _, f := range findings {
		if !f.detailed {
			f.detailed, lacking, definitions = true, append(lacking, f), append(definitions, f.Definitions...)
		}
	}
	if len(lacking) > 0 {
		r.Evidence.FindOwnersAndLines(definitions)
		r.checker.readSenders(lacking)
		r.checker.readConsequences(lacking)
		markCopies(findings)
	}
}
