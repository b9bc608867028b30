package compare

import (
	"slices"

	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/library"
	"catscan/core/objc"
	"catscan/core/parallel"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Diff is what changed from one build to the next.
type Diff struct {
	// Review holds the new build against the old one as a baseline, and lists what either left out.
	*Review
	// Processes has the new build's, then those that only the old one has.
	Processes []ProcessDiff
}

// ProcessDiff pairs a process with its earlier self. One of the two may be nil.
type ProcessDiff struct {
	Old, New *check.Result
	// Gone are the findings of Old that New lacks, notes included.
	Gone    []*check.Finding
	Winners []WinnerChange
	// Undecided counts the colliding methods whose winners cannot be told apart, for want of owners.
	Undecided int
	// Libraries are those that came, went, or do something else to classes that are not their own.
	Libraries []library.Change
	// upset marks each severity of a collision, in either build, whose winner is not seen to have stayed.
	upset [check.Error + 1]bool
}

// Fails reports whether a finding of at least that severity is new, or a collision of that severity has another winner.
func (d *Diff) Fails(least check.Severity) bool {
	return d.Review.Fails(least) || slices.ContainsFunc(d.Processes, func(p ProcessDiff) bool { return slices.Contains(p.upset[least:], true) })
}

// WinnerChange is a method that both builds have, and in which another definition runs.
type WinnerChange struct{ Old, New *origin.Definition }

// Method is -[Class selector].
func (c WinnerChange) Method() string {
	return objc.MethodName(c.New.Side, c.New.Class.Name, "", c.New.Method().Selector)
}

// NewDiff compares two builds. It ignores the policy's Baseline.
func NewDiff(before, after Build, policy Policy) *Diff {
	policy.Baseline = NewBaseline(Build{Results: before.Results}, policy.Filter, check.Note)
	diff := &Diff{Review: NewReview(Build{after.Results, input.LeftOut{
		Unread:  ofBothBuilds(before.Unread, after.Unread),
		Skipped: ofBothBuilds(before.Skipped, after.Skipped),
		Refused: ofBothBuilds(before.Refused, after.Refused),
	}}, policy)}
	for _, result := range after.Results {
		diff.Processes = append(diff.Processes, ProcessDiff{New: result})
	}
	stale := map[subject]bool{}
	for _, p := range diff.Stale {
		stale[p.subject()] = true
	}
	names := policy.Baseline.processNames(after.Results)
	for _, old := range before.Results {
		name := text.Printable(old.Process.Name)
		i := slices.IndexFunc(after.Results, func(result *check.Result) bool { return names[result] == name })
		if i < 0 {
			i, diff.Processes = len(diff.Processes), append(diff.Processes, ProcessDiff{})
		}
		d := &diff.Processes[i]
		d.Old = old
		d.Gone = slices.DeleteFunc(old.ReadFindings(check.Note), func(f *check.Finding) bool { return !stale[subjectOf(name, f)] })
	}
	for i := range diff.Processes {
		diff.Processes[i].compare(policy.Filter)
	}
	return diff
}

func (d *ProcessDiff) compare(filter Filter) {
	var subjects [2]library.Subject
	parallel.For(len(subjects), func(_, build int) { subjects[build] = library.ReadSubject([]*check.Result{d.Old, d.New}[build]) })
	before, after := subjects[0], subjects[1]
	// A process in any other role would repeat the app's changes.
	if d.Old != nil && d.New != nil && d.New.Process.Role == plan.Ordinary {
		d.compareWinners(findSuspects(before, after, filter))
	}
	d.compareLibraries(before, after, filter)
}

func ofBothBuilds(before, after []input.Notice) (notices []input.Notice) {
	for _, n := range before {
		notices = append(notices, input.Notice{Path: n.Path, Reason: text.New("compare.inOld", "reason", n.Reason)})
	}
	for _, n := range after {
		notices = append(notices, input.Notice{Path: n.Path, Reason: text.New("compare.inNew", "reason", n.Reason)})
	}
	return notices
}
