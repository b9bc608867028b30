package library

import (
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Section is the effects of one kind, as they are shown.
type Section struct {
	Title text.Message
	Rows  []Row
}

// Row is one effect, or all the additions to one class. Its Effect is the first of them.
type Row struct {
	Effect
	Subject text.Message
}

// Line gives the row as one line.
func (r Row) Line() text.Message {
	return text.New("library.row", "subject", r.Subject, "detail", r.Detail)
}

// Sections arranges sorted effects for a reader.
func Sections(effects []Effect) (sections []Section) {
	for _, kind := range effectKinds {
		ofKind := slices.DeleteFunc(slices.Clone(effects), func(e Effect) bool { return e.Kind != kind })
		if len(ofKind) == 0 {
			continue
		}
		section := Section{Title: text.New("library."+string(kind), "count", len(ofKind))}
		if kind == Addition {
			section.Rows = additionRows(ofKind)
		} else {
			for _, effect := range ofKind {
				section.Rows = append(section.Rows, Row{effect, effect.subject()})
			}
		}
		sections = append(sections, section)
	}
	return sections
}

func (e Effect) subject() text.Message {
	switch {
	case e.Class == nil:
		return text.New("library.unknownMethod")
	case e.Definition == nil:
		return text.Plain(objc.MethodName(e.Side, e.Class.Name, "", e.Selector))
	default:
		return text.Plain(objc.MethodName(e.Side, e.Class.Name, e.Definition.Owner.Category, e.Selector))
	}
}

func additionRows(additions []Effect) (rows []Row) {
	for len(additions) > 0 {
		first := additions[0]
		var selectors []string
		for ; len(additions) > 0 && additions[0].Class == first.Class; additions = additions[1:] {
			selectors = append(selectors, additions[0].SignedSelector())
		}
		first.Detail = text.Plain(selectors)
		rows = append(rows, Row{first, text.Plain(first.Class.Name)})
	}
	return rows
}

// Tally counts the library's effects in a few words.
func (l *Library) Tally() text.Message {
	var counts []text.Message
	for _, kind := range effectKinds {
		if count := l.Count(kind); count > 0 {
			counts = append(counts, text.New("library."+string(kind)+"Count", "count", count))
		}
	}
	if len(counts) == 0 {
		return text.New("library.noEffects")
	}
	return text.Plain(counts)
}

// Description says what kind of library it is, and where.
func (l *Library) Description() text.Message {
	switch {
	case l.isLinkedIn():
		return text.New("library.linkedIn", "image", origin.ProductName(l.Image))
	case l.Kind == Static && l.Image.Kind == objc.Object:
		return text.New("library.object")
	default:
		return text.New("library." + string(l.Kind))
	}
}

// Summary says in a sentence what the library is, and how much it does.
func (l *Library) Summary() text.Message {
	args := []any{"name", l.Name, "description", l.Description(), "count", len(l.Classes), "tally", l.Tally()}
	if len(l.Effects) == 0 {
		return text.New("library.summaryNothing", args...)
	}
	return text.New("library.summary", args...)
}

// Caveats says what the effects leave out, or take in wrongly.
func (l *Library) Caveats() (caveats []text.Message) {
	if !l.Loaded {
		caveats = append(caveats, text.New("library.notLoaded"))
	}
	if l.mixed && l.Kind == App {
		caveats = append(caveats, text.New("library.mixed", "name", l.Name))
	}
	if l.unread {
		caveats = append(caveats, text.New("library.unread"))
	}
	return caveats
}
