package view

import (
	"slices"
	"strings"
	"unicode"

	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// readSelector turns what was typed in place of a selector into a selector and a side. For a category, a
// file or an address that is the first of the class's methods there, and for a class the diagram chooses.
func (d *ClassDiagram) readSelector(view *diagram.View) {
	if view.Selector == "" {
		return
	}
	q := explain.ParseQuery(view.Selector)
	// A bare name that does not look like a selector may be that of a category or a library.
	if word := q.Word(); word != "" && word != d.class.Name &&
		(strings.ContainsAny(word, "./|") || unicode.IsUpper(rune(word[0])) && !d.class.SDK.Declared(word)) {
		q.Place, q.Category = word, word
	}
	if q.Selector == view.Selector && q.Place == "" && q.Word() != d.class.Name {
		return
	}
	definitions := origin.ClassDefinitions(d.class)
	// A binary can have a selector that looks like anything else.
	if slices.ContainsFunc(definitions, func(def *origin.Definition) bool { return text.Printable(def.Method().Selector) == view.Selector }) {
		return
	}
	view.Selector = q.Selector
	switch {
	case q.Word() == d.class.Name:
		view.Selector = ""
	case len(q.Sides) == 1:
		view.Side = diagram.SideName(q.Sides[0])
	case q.Category != "" || q.Place != "":
		inCategory := func(def *origin.Definition) bool { return q.Category != "" && def.InCategory(q.Category) }
		found := q.FindPlaced(d.result, definitions)
		if at := slices.IndexFunc(definitions, inCategory); at >= 0 {
			found = append(found, definitions[at])
		}
		if len(found) > 0 {
			view.Side, view.Selector = diagram.SideName(found[0].Side), text.Printable(found[0].Method().Selector)
		}
	}
}
