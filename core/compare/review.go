package compare

import (
	"cmp"
	"slices"

	"catscan/core/check"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Build is one scan: its results, and the files that it left out.
type Build struct {
	Results []*check.Result
	input.LeftOut
}

// Policy says which findings count.
type Policy struct {
	Filter Filter
	// Baseline is nil if nothing has been accepted.
	Baseline *Baseline
	// Notes asks for the notes to be listed. Otherwise they are only counted.
	Notes bool
}

// Least is the lowest severity that is listed.
func (p Policy) Least() check.Severity {
	if p.Notes {
		return check.Note
	}
	return check.Warning
}

// Review is what remains of a Build under a Policy.
type Review struct {
	// Build lacks the AcceptedUnread.
	Build
	Policy
	// Open holds the findings that count and are to be listed, in their order.
	Open map[*check.Result][]*check.Finding
	// Counts holds the number of findings of each severity that count, listed or not.
	Counts [check.Error + 1]int
	// SameCode is how many of the notes that count are collisions with the same code on every side.
	SameCode int
	// Changes says, for an open finding that the baseline has in another form, what is different.
	Changes map[*check.Finding]text.Message
	// Accepted and Ignored count the findings that the baseline and the filter took.
	Accepted, Ignored int
	// AcceptedUnread are the files that the baseline accepts as unreadable; they do not fail the scan.
	AcceptedUnread []input.Notice
	// Stale and StaleUnread are the baseline's entries that match no finding and no unread file.
	Stale       []Entry
	StaleUnread []string
}

// NewReview holds a build against a policy. It reads the owners of the findings that it needs.
func NewReview(build Build, policy Policy) *Review {
	r := &Review{Build: build, Policy: policy, Open: map[*check.Result][]*check.Finding{}, Changes: map[*check.Finding]text.Message{}}
	if !r.Narrowed() {
		for _, result := range build.Results {
			r.Open[result] = result.ReadFindings(policy.Least())
			for severity, count := range result.Counts {
				r.Counts[severity] += count
			}
			r.SameCode += len(result.SameCode())
		}
		return r
	}
	baseline := cmp.Or(policy.Baseline, &Baseline{})
	r.acceptFindings(baseline)
	r.acceptUnread(baseline.Unread)
	return r
}

// Narrowed reports whether a filter or a baseline applies.
func (p Policy) Narrowed() bool { return p.Baseline != nil || !p.Filter.IsZero() }

// Fails reports whether a finding of at least that severity counts.
func (r *Review) Fails(least check.Severity) bool { return slices.Max(r.Counts[least:]) > 0 }

func (r *Review) acceptFindings(baseline *Baseline) {
	entries, met := indexEntries(baseline.Findings), map[subject]bool{}
	names := baseline.processNames(r.Results)
	for _, result := range r.Results {
		findings := result.ReadFindings(check.Note)
		readFingerprints(result, slices.DeleteFunc(slices.Clone(findings), func(f *check.Finding) bool {
			return !slices.ContainsFunc(entries.about(subjectOf(names[result], f)), Entry.hasCode)
		}))
		for _, f := range findings {
			own := entries.about(subjectOf(names[result], f))
			for _, e := range own {
				met[e.subject()] = true
			}
			switch change, covered := baseline.findCover(own, f); {
			case r.Filter.leavesOut(f):
				r.Ignored++
			case covered:
				r.Accepted++
			default:
				r.Counts[f.Severity]++
				if f.SetAside() {
					r.SameCode++
				}
				if f.Severity >= r.Least() {
					r.Open[result], r.Changes[f] = append(r.Open[result], f), change
				}
			}
		}
	}
	r.Stale = slices.DeleteFunc(slices.Clone(baseline.Findings), func(e Entry) bool { return met[e.subject()] })
}

// findCover reports whether one of some entries covers a finding, or else says how it differs from the last one.
func (b *Baseline) findCover(entries []Entry, f *check.Finding) (change text.Message, covered bool) {
	for _, entry := range entries {
		today := newEntry(entry.Process, f)
		change = entry.change(today)
		if change.IsZero() || b.Version == 1 && entry.coversInVersion1(today) {
			return text.Message{}, true
		}
		if entry.Reason != "" {
			change = text.New("compare.withReason", "change", change, "reason", entry.Reason)
		}
	}
	return change, false
}

func (r *Review) acceptUnread(accepted []string) {
	unread := r.Unread
	r.Unread, r.StaleUnread = nil, slices.Clone(accepted)
	for _, notice := range unread {
		i := slices.Index(r.StaleUnread, text.Printable(notice.Path))
		if i >= 0 {
			r.StaleUnread = slices.Delete(r.StaleUnread, i, i+1)
		}
		if i >= 0 && len(r.Results) > 0 { // a scan that read nothing at all must never pass
			r.AcceptedUnread = append(r.AcceptedUnread, notice)
		} else {
			r.Unread = append(r.Unread, notice)
		}
	}
}
