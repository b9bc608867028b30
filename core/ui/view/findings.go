package view

import (
	"slices"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/report"
	"catscan/core/text"
)

// FindingsRequest says what is open in the list of findings.
type FindingsRequest struct {
	// Finding is the key of the chosen one.
	Finding string
	Notes   bool
	// SameCode lists the collisions that were set aside, even without Notes.
	SameCode bool
	// Opened has, by key, the groups that the reader has opened or closed.
	Opened map[string]bool
	// Longer names a list once for each further page of it: a group by its key, the groups by "", and those set aside by "sameCode".
	Longer []string
}

// Findings is the findings pane.
type Findings struct {
	Badges []Badge `json:"badges,omitempty"`
	// About says how the process relates to an app, or to the libraries beside it.
	About   []string       `json:"about,omitempty"`
	Verdict *Verdict       `json:"verdict,omitempty"`
	Groups  []FindingGroup `json:"groups,omitempty"`
	More    string         `json:"more,omitempty"`
	// Reading says that the findings are not complete yet.
	Reading string `json:"reading,omitempty"`
	// SameCode labels the button that lists or hides the collisions that were set aside, and SameCodeGroups lists them.
	SameCode       string         `json:"sameCode,omitempty"`
	SameCodeGroups []FindingGroup `json:"sameCodeGroups,omitempty"`
	MoreSameCode   string         `json:"moreSameCode,omitempty"`
	// Notes labels the button that lists or hides them.
	Notes   string   `json:"notes,omitempty"`
	Caveats []string `json:"caveats,omitempty"`
}

// Verdict stands in for errors and warnings where there are none.
type Verdict struct {
	Text string `json:"text"`
	// Clean is set only if nothing went unchecked.
	Clean bool `json:"clean"`
}

// FindingGroup is the findings between one pair of owners. It has no Title where there is only one.
type FindingGroup struct {
	Key   string `json:"key"`
	Title string `json:"title,omitempty"`
	Badge Badge  `json:"badge"`
	// Preview names the first few while the group is closed, and Findings is nil.
	Preview  []string      `json:"preview,omitempty"`
	Findings []FindingCard `json:"findings,omitempty"`
	More     string        `json:"more,omitempty"`
}

const (
	groupsInPage, findingsInPage = 20, 10
	// smallGroup is the largest that starts open.
	smallGroup = 2
)

// Findings gives the first groups, and always the chosen finding.
func (v *View) Findings(request FindingsRequest) Findings {
	least := leastSeverity(request.Notes)
	groups, chosen := v.readGroups(least), v.finding(request.Finding, least)
	reply := Findings{Badges: v.badges(), Verdict: v.verdict(), Notes: v.notesLabel(request.Notes)}
	if v.Scan.CodePostponed() {
		reply.Reading = v.say(text.New("sender.reading"))
	}
	holdsChosen := func(group *check.Group) bool { return slices.Contains(group.Findings, chosen) }
	shown := pages(groups, groupsInPage, request.Longer, "", holdsChosen)
	if firstNote := slices.IndexFunc(groups, isNotes); firstNote >= len(shown) {
		// Notes come last, and asking for them must show some.
		shown = slices.Concat(shown, slices.DeleteFunc(slices.Clone(head(groups[firstNote:], groupsInPage)), holdsChosen))
	}
	reply.Groups, reply.More = v.groups(shown, chosen, request), v.more(len(shown), len(groups))
	if count := len(v.Result.SameCode()); count > 0 && !request.Notes {
		reply.SameCode = v.say(text.New("sender.sameCode", "count", count))
		if request.SameCode || chosen != nil && chosen.SetAside() {
			setAside := v.readSameCodeGroups()
			shown := pages(setAside, groupsInPage, request.Longer, "sameCode", holdsChosen)
			reply.SameCodeGroups, reply.MoreSameCode = v.groups(shown, chosen, request), v.more(len(shown), len(setAside))
		}
	}
	for _, result := range v.Scan.Results {
		if other := result.Process; result == v.Result || other.Beside != nil && other.Beside == v.Result.Process.Main && v.Result.Process.Role == plan.Ordinary {
			for _, sentence := range report.RoleCaveats(other) {
				reply.About = append(reply.About, v.say(sentence))
			}
		}
	}
	for _, caveat := range report.Omissions(v.Result) {
		reply.Caveats = append(reply.Caveats, v.say(caveat))
	}
	return reply
}

func (v *View) groups(groups []*check.Group, chosen *check.Finding, request FindingsRequest) (listed []FindingGroup) {
	for _, group := range groups {
		listed = append(listed, v.group(group, chosen, request))
	}
	return listed
}

func leastSeverity(notes bool) check.Severity { return compare.Policy{Notes: notes}.Least() }

func isNotes(group *check.Group) bool { return group.Severity() == check.Note }

// pages gives the pages asked for, and after them the one value that must be seen.
func pages[T any](values []T, size int, longer []string, key string, needed func(T) bool) []T {
	count := size
	for _, asked := range longer {
		if asked == key {
			count += 3 * size
		}
	}
	shown := slices.Clip(head(values, count))
	if at := slices.IndexFunc(values, needed); at >= len(shown) {
		shown = append(shown, values[at])
	}
	return shown
}

func (v *View) group(group *check.Group, chosen *check.Finding, request FindingsRequest) FindingGroup {
	findings := group.Findings
	reply := FindingGroup{Key: text.Printable(group.Key()), Badge: Badge{Severity: group.Severity().String(), Text: text.Count(len(findings))}}
	if len(findings) > 1 {
		reply.Title = v.say(group.Title(v.shortName))
		open, asked := request.Opened[reply.Key]
		if !asked {
			open = len(findings) <= smallGroup || slices.Contains(findings, chosen)
		}
		if !open {
			for _, f := range head(findings, smallGroup) {
				reply.Preview = append(reply.Preview, text.Printable(f.Subject()))
			}
			return reply
		}
	}
	for _, f := range pages(findings, findingsInPage, request.Longer, reply.Key, func(f *check.Finding) bool { return f == chosen }) {
		reply.Findings = append(reply.Findings, v.card(f, f == chosen))
	}
	reply.More = v.more(len(reply.Findings), len(findings))
	return reply
}

func (v *View) badges() []Badge {
	var badges []Badge
	if count := v.Result.Counts[check.Error]; count > 0 {
		badges = append(badges, Badge{Severity: check.Error.String(), Text: v.say(text.New("view.errors", "count", count))})
	}
	if count := v.Result.Counts[check.Warning]; count > 0 {
		badges = append(badges, Badge{Severity: check.Warning.String(), Text: v.say(text.New("view.warnings", "count", count))})
	}
	return badges
}

func (v *View) verdict() *Verdict {
	p := v.Result.Process
	flagged := func(r *check.Result) bool { return r.Counts[check.Error]+r.Counts[check.Warning] > 0 }
	elsewhere := slices.IndexFunc(v.Scan.Results, flagged)
	switch {
	case flagged(v.Result):
		return nil
	case v.Scan.CodePostponed():
		return nil // the code may yet show a fault
	case len(v.Scan.Unread) > 0:
		return &Verdict{Text: v.say(text.New("view.noneButUnread"))}
	case elsewhere >= 0:
		return &Verdict{Text: v.say(text.New("view.noneButElsewhere", "name", p.Name, "other", v.Scan.Results[elsewhere].Process.Name))}
	case len(p.Missing) > 0:
		return &Verdict{Text: v.say(text.New("view.noneButMissing", "count", len(p.Missing)))}
	case len(p.MissingClasses()) > 0:
		return &Verdict{Text: v.say(text.New("process.noneButMissingClasses", "count", len(p.MissingClasses())))}
	case objc.TotalCounts(p.Images) == objc.Counts{}:
		return &Verdict{Text: v.say(text.New("view.noObjC", "name", p.Name)), Clean: true}
	default:
		return &Verdict{Text: v.say(text.New("view.none")), Clean: true}
	}
}

func (v *View) notesLabel(listed bool) string {
	switch count := v.Result.Counts[check.Note]; {
	case count == 0 || !listed && count == len(v.Result.SameCode()): // those have a button of their own
		return ""
	case listed:
		return v.say(text.New("view.hideNotes", "count", count))
	default:
		return v.say(text.New("view.showNotes", "count", count))
	}
}
