package report

import (
	"catscan/core/library"
	"catscan/core/text"
)

// writeLibraryChanges says of each library what it now does, and what it no longer does.
func writeLibraryChanges(out layout, changes []library.Change) {
	for _, change := range changes {
		var caveats []text.Message
		if len(change.Latest().Effects) == 0 && change.Status() != "changed" {
			caveats = append(caveats, text.New("library.unseen"))
		}
		if change.New != nil {
			caveats = append(caveats, change.New.Caveats()...)
		}
		out.heading(change.Title(), caveats)
		for _, section := range library.Sections(change.Added) {
			out.sublist(list{text.New("library.added", "title", section.Title), each(section.Rows, library.Row.Line)})
		}
		for _, section := range library.Sections(change.Removed) {
			out.sublist(list{text.New("library.removed", "title", section.Title), each(section.Rows, library.Row.Line)})
		}
	}
}

type jsonLibraryChange struct {
	Name    string       `json:"name"`
	Kind    library.Kind `json:"kind"`
	Image   string       `json:"image"`
	Change  string       `json:"change"`
	Added   []jsonEffect `json:"added"`
	Removed []jsonEffect `json:"removed"`
}

type jsonEffect struct {
	Effect   library.EffectKind `json:"effect"`
	Class    string             `json:"class,omitempty"`
	Selector string             `json:"selector,omitempty"`
	Detail   string             `json:"detail,omitempty"`
}

func libraryChangeJSON(change library.Change) jsonLibraryChange {
	l := change.Latest()
	return jsonLibraryChange{l.Name, l.Kind, l.Image.Path, change.Status(), each(change.Added, effectJSON), each(change.Removed, effectJSON)}
}

func effectJSON(e library.Effect) jsonEffect {
	return jsonEffect{e.Kind, e.ClassName(), e.SignedSelector(), e.Detail.Error()}
}
