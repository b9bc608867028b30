package view

import (
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/library"
	"catscan/core/text"
)

// LibraryRequest names a library, and bounds the rows of each section.
type LibraryRequest struct {
	Library string
	Count   int
}

// LibrarySheet is what one library does to classes that are not its own.
type LibrarySheet struct {
	Summary  string          `json:"summary"`
	Caveats  []string        `json:"caveats,omitempty"`
	Sections []LaunchSection `json:"sections,omitempty"`
}

// Library describes a library.
func (v *View) Library(request LibraryRequest) LibrarySheet {
	l := v.readLibrary(request.Library)
	if l == nil {
		return LibrarySheet{Summary: v.say(text.New("library.noSuchLibrary", "name", request.Library, "process", v.Result.Process.Name))}
	}
	reply := LibrarySheet{Summary: v.say(l.Summary())}
	for _, caveat := range l.Caveats() {
		reply.Caveats = append(reply.Caveats, v.say(caveat))
	}
	for _, section := range library.Sections(l.Effects) {
		shown := LaunchSection{Title: v.say(section.Title), More: v.more(request.Count, len(section.Rows))}
		for _, row := range head(section.Rows, request.Count) {
			shown.Rows = append(shown.Rows, v.effectRow(row))
		}
		reply.Sections = append(reply.Sections, shown)
	}
	return reply
}

func (v *View) effectRow(row library.Row) LaunchRow {
	shown := LaunchRow{Title: v.say(row.Subject), Detail: v.say(row.Detail)}
	if row.Class == nil {
		return shown
	}
	class := row.Class
	if known := v.Result.Process.Find(class.Name); class.Def == nil && known != nil && known.Def == nil {
		class = known // a hook may have a value of its own for a system class
	}
	target := v.methodDestination(class, row.Side, row.Selector)
	shown.Link, shown.Target = v.say(text.New("view.showClass")), &target
	if f := v.methodFinding(class, row.Side, row.Selector); f != nil && row.Kind != library.Addition {
		shown.Badge = &Badge{f.Severity.String(), v.say(f.Tag()), f.Rule.Name()}
	}
	return shown
}

// readLibraries finds the libraries on first use, as that reads the owner of every method.
func (x *index) readLibraries() []*library.Library {
	if x.libraries == nil {
		x.libraries = library.Find(x.result)
	}
	return x.libraries
}

// readLibrary gives the library that a URL names, or nil.
func (x *index) readLibrary(name string) *library.Library {
	if named := library.Named(x.readLibraries(), name); len(named) > 0 {
		return named[0]
	}
	return nil
}

// librarySections lists the libraries whose names hold a query: those that change other classes, and then the rest.
func (v *View) librarySections(query, chosen string) []section {
	changers, rest := section{kind: "heading", heading: text.New("library.changers")}, section{kind: "heading", heading: text.New("library.others")}
	word, open := strings.ToLower(query), v.readLibrary(chosen)
	named := library.Named(v.readLibraries(), query)
	for _, l := range v.readLibraries() {
		if !containsFold(l.Name, word) && !slices.Contains(named, l) {
			continue
		}
		s := &rest
		if len(l.Effects) > l.Count(library.Load) {
			s = &changers
		}
		s.rows = append(s.rows, func(v *View) ClassRow { return v.libraryRow(l) })
		if l == open {
			s.chosenRow = len(s.rows)
		}
	}
	return withoutEmpty(changers, rest)
}

// libraryRow has a badge for the findings about the methods that the library collides in, overrides or hooks.
func (v *View) libraryRow(l *library.Library) ClassRow {
	name := text.Printable(l.Name)
	row := ClassRow{Kind: "code", Title: name, Detail: v.say(l.Tally()), Target: &Destination{View: "library", Library: name}}
	findings, worst := map[*check.Finding]bool{}, check.Warning
	for _, effect := range l.Effects {
		if f := v.methodFinding(effect.Class, effect.Side, effect.Selector); f != nil && effect.Class != nil {
			findings[f], worst = true, max(worst, f.Severity)
		}
	}
	if len(findings) > 0 {
		row.Badge = v.countBadge(worst, len(findings))
	}
	return row
}
