// Package compare tells today's findings from earlier ones: those of a baseline or of another
// build. It knows a definition by its owner, source file and code, since a rebuild changes addresses and paths.
package compare

import (
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/text"
)

// Entry is a finding as a baseline keeps it. Its names are Printable.
type Entry struct {
	Process  string `json:"process"`
	Rule     string `json:"rule"`
	Subject  string `json:"subject"`
	Severity string `json:"severity"`
	// Reason is a person's word on why the finding was accepted.
	Reason string `json:"reason,omitempty"`
	// Definitions has the winner first.
	Definitions []Identity `json:"definitions,omitempty"`
}

// subject is what a finding is about, whoever wins.
type subject struct{ process, rule, name string }

func (e Entry) subject() subject { return subject{e.Process, e.Rule, e.Subject} }

// entryIndex holds entries by subject. Two copies of a class can each have a finding with the same one.
type entryIndex map[subject][]Entry

// inAnyLibraries leaves out which process of libraries a subject is in. Their numbers change as builds come and go.
func (s subject) inAnyLibraries() (subject, bool) {
	return subject{"", s.rule, s.name}, strings.HasPrefix(s.process, strings.TrimSuffix(plan.LibrariesName, ")"))
}

func indexEntries(entries []Entry) entryIndex {
	index := entryIndex{}
	for _, e := range entries {
		index[e.subject()] = append(index[e.subject()], e)
		if wider, inLibraries := e.subject().inAnyLibraries(); inLibraries {
			index[wider] = append(index[wider], e)
		}
	}
	return index
}

// about gives a subject's entries. A process of libraries that has none takes those of the others.
func (index entryIndex) about(s subject) []Entry {
	if wider, inLibraries := s.inAnyLibraries(); inLibraries && len(index[s]) == 0 {
		return index[wider]
	}
	return index[s]
}

func subjectOf(process string, f *check.Finding) subject {
	name := f.Subject()
	if f.Class == nil && f.Selector == "" {
		name = imageName(f.Image)
	}
	return subject{text.Printable(process), f.Rule.Name(), text.Printable(name)}
}

// newEntry holds the fingerprints that have been read.
func newEntry(process string, f *check.Finding) Entry {
	about := subjectOf(process, f)
	return Entry{Process: about.process, Rule: about.rule, Subject: about.name, Severity: f.Severity.String(), Definitions: identities(f.Definitions, f.Severity)}
}

// readFingerprints reads the code of some findings' definitions, in one pass over each image.
func readFingerprints(result *check.Result, findings []*check.Finding) {
	var definitions []*origin.Definition
	for _, f := range findings {
		definitions = append(definitions, f.Definitions...)
	}
	result.Evidence.ReadIdentities(definitions)
}

func (e Entry) hasCode() bool {
	return slices.ContainsFunc(e.Definitions, func(id Identity) bool { return id.Code+id.Build != "" })
}

// change says why an accepted finding does not cover today's of the same subject.
// It is zero if it does. Losers may leave, or change places.
func (e Entry) change(today Entry) text.Message {
	if change := definitionChange(e.Definitions, today.Definitions); !change.IsZero() {
		return change
	}
	if e.lessSevereThan(today) {
		return text.New("compare.worse")
	}
	return text.Message{}
}

func (e Entry) lessSevereThan(today Entry) bool {
	was, _ := check.ParseSeverity(e.Severity)
	is, _ := check.ParseSeverity(today.Severity)
	return was < is
}

func definitionChange(accepted, today []Identity) text.Message {
	if len(accepted) == 0 || len(today) == 0 {
		return text.Message{}
	}
	pairs := pairDefinitions(accepted, today)
	if change := pairs.winnerChange(); !change.IsZero() {
		return change
	}
	for i, earlier := range pairs.earlier {
		switch {
		case earlier != unpaired:
		case len(today) <= len(accepted) && (today[i].Owner == "" || pairs.lost().Owner == ""):
			return withEvidence(text.New("compare.otherLoserCode"), pairs.lost(), today[i])
		default:
			return text.New("compare.furtherDefinition")
		}
	}
	return text.Message{}
}
