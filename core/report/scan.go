// Package report writes findings for people and for programs.
package report

import (
	"slices"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/text"
)

// Scan is all that a scan found.
type Scan struct {
	// Unread is what could not be read, or not wholly. Every output says it first.
	Unread []Notice
	// Skipped are the files for other architectures and platforms.
	Skipped []Notice
	// Refused are the static libraries whose code is not that of the image they resemble.
	Refused []Notice
	// Results has one entry a process.
	Results []*check.Result

	// review is nil unless a filter or a baseline applies.
	review *compare.Review
	// acceptedUnread has left Unread by a baseline's leave. staleUnread are its names for files that are unread no more.
	acceptedUnread []Notice
	staleUnread    []string
}

// Notice says why a file was left out.
type Notice struct {
	Path   string
	Reason text.Message
}

// Options chooses how a report is written.
type Options struct {
	Language text.Language
	// Notes lists the notes, which are otherwise only counted.
	Notes bool
	// Colour and Width are for text on a terminal. With a Width of 0, no line is wrapped.
	Colour bool
	Width  int
}

func (o Options) least() check.Severity {
	if o.Notes {
		return check.Note
	}
	return check.Warning
}

// Baseline accepts all that the scan found and the filter keeps.
func (s *Scan) Baseline(filter compare.Filter) *compare.Baseline {
	return compare.NewBaseline(s.Results, each(s.Unread, func(n Notice) string { return n.Path }), filter)
}

// Narrow leaves out what the filter names and what the baseline, which may be nil, accepts.
func (s *Scan) Narrow(filter compare.Filter, baseline *compare.Baseline) {
	if baseline == nil {
		if !filter.IsZero() {
			s.review = compare.NewReview(s.Results, filter, nil)
		}
		return
	}
	s.review = compare.NewReview(s.Results, filter, baseline.Findings)
	s.staleUnread = slices.Clone(baseline.Unread)
	// A scan that read nothing at all must never pass.
	s.Unread = slices.DeleteFunc(s.Unread, func(n Notice) bool {
		i := slices.Index(s.staleUnread, text.Printable(n.Path))
		if i >= 0 {
			s.staleUnread = slices.Delete(s.staleUnread, i, i+1)
		}
		accepted := i >= 0 && len(s.Results) > 0
		if accepted {
			s.acceptedUnread = append(s.acceptedUnread, n)
		}
		return accepted
	})
}

// Fails reports whether a finding of at least that severity is left.
func (s *Scan) Fails(least check.Severity) bool {
	counts := s.counts()
	return slices.Max(counts[least:]) > 0
}

func (s *Scan) findings(result *check.Result, least check.Severity) []*check.Finding {
	if s.review == nil {
		return result.Findings(least)
	}
	return atLeast(s.review.Open[result], least)
}

func atLeast(sorted []*check.Finding, least check.Severity) []*check.Finding {
	if end := slices.IndexFunc(sorted, func(f *check.Finding) bool { return f.Severity < least }); end >= 0 {
		return sorted[:end]
	}
	return sorted
}

func (s *Scan) counts() (counts [check.Error + 1]int) {
	for _, result := range s.Results {
		if s.review != nil {
			for _, f := range s.review.Open[result] {
				counts[f.Severity]++
			}
			continue
		}
		for severity := range counts {
			counts[severity] += result.Count(check.Severity(severity))
		}
	}
	return counts
}

// change says how a finding differs from its accepted or earlier self, if it has one.
func (s *Scan) change(f *check.Finding) text.Message {
	if s.review == nil {
		return text.Message{}
	}
	return s.review.Changes[f]
}

// list is a heading with its items.
type list struct {
	heading text.Message
	items   []text.Message
}

func notices(heading text.Message, all []Notice) list {
	return list{heading, each(all, func(n Notice) text.Message { return text.New("report.notice", "path", n.Path, "reason", n.Reason) })}
}

// unchecked is what every output says first.
func (s *Scan) unchecked() []list {
	return []list{
		notices(text.New("report.unread", "count", len(s.Unread)), s.Unread),
		notices(text.New("report.acceptedUnread", "count", len(s.acceptedUnread)), s.acceptedUnread),
		notices(text.New("report.refused"), s.Refused),
	}
}

func (s *Scan) skipped() list { return notices(text.New("report.skipped"), s.Skipped) }

func (s *Scan) stale() list {
	items := each(s.staleUnread, func(path string) text.Message { return text.New("report.staleUnread", "path", path) })
	if s.review != nil {
		for _, p := range s.review.Stale {
			items = append(items, text.New("report.staleFinding", "subject", p.Subject, "rule", string(p.Rule), "process", p.Process))
		}
	}
	return list{text.New("report.stale", "count", len(items)), items}
}

// total is a report's last line.
func (s *Scan) total(options Options) text.Message {
	if len(s.Results) == 0 {
		return text.New("report.nothingChecked")
	}
	counts := s.counts()
	total := text.New("report.total", "errors", counts[check.Error], "warnings", counts[check.Warning], "notes", counts[check.Note])
	if counts[check.Note] > 0 && !options.Notes {
		total = text.New("report.totalHidden", "total", total)
	}
	if s.review != nil && s.review.Accepted > 0 {
		total = text.New("report.totalAccepted", "total", total, "count", s.review.Accepted)
	}
	if s.review != nil && s.review.Ignored > 0 {
		total = text.New("report.totalIgnored", "total", total, "count", s.review.Ignored)
	}
	return s.incomplete(total)
}

func (s *Scan) incomplete(total text.Message) text.Message {
	if unread := len(s.Unread) + len(s.acceptedUnread); unread > 0 {
		return text.New("report.incomplete", "total", total, "count", unread)
	}
	return total
}
