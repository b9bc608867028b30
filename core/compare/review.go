package compare

import (
	"catscan/core/check"
	"catscan/core/text"
)

// Review is what remains of a scan's findings after a filter and a baseline.
type Review struct {
	// Open holds the findings that still count, in their order.
	Open map[*check.Result][]*check.Finding
	// Changes says, for an open finding that the baseline has in another form, what is different.
	Changes map[*check.Finding]text.Message
	// Accepted and Ignored count the findings that the baseline and the filter took.
	Accepted, Ignored int
	// Stale are the baseline's entries that no finding has the subject of.
	Stale []Fingerprint
}

type subject struct {
	process string
	rule    check.Rule
	name    string
}

func (p Fingerprint) subject() subject { return subject{p.Process, p.Rule, p.Subject} }

// NewReview holds results against a filter, then against accepted findings.
func NewReview(results []*check.Result, filter Filter, accepted []Fingerprint) *Review {
	var processes []string
	for _, p := range accepted {
		processes = append(processes, p.Process)
	}
	return review(results, earlierNames(processes, results), filter, accepted)
}

func review(results []*check.Result, names map[*check.Result]string, filter Filter, accepted []Fingerprint) *Review {
	r := &Review{Open: map[*check.Result][]*check.Finding{}, Changes: map[*check.Finding]text.Message{}}
	// Two copies of a class can have a finding each with one subject.
	entries, met := map[subject][]Fingerprint{}, map[subject]bool{}
	for _, p := range accepted {
		entries[p.subject()] = append(entries[p.subject()], p)
	}
	for _, result := range results {
		for _, f := range result.Findings(check.Note) {
			today := fingerprint(names[result], f)
			met[today.subject()] = true
			if filter.leavesOut(f) {
				r.Ignored++
			} else if change, covered := nearest(entries[today.subject()], today); covered {
				r.Accepted++
			} else {
				r.Open[result], r.Changes[f] = append(r.Open[result], f), change
			}
		}
	}
	for _, p := range accepted {
		if !met[p.subject()] {
			r.Stale = append(r.Stale, p)
		}
	}
	return r
}

func nearest(entries []Fingerprint, today Fingerprint) (change text.Message, covered bool) {
	for _, entry := range entries {
		if change = entry.change(today); change.IsZero() {
			return change, true
		}
	}
	return change, false
}
