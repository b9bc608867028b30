package view

import (
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// readSelector turns what was typed in place of a selector into a selector and a side. For
// Class(Category) that is the category's first method, and for a class the diagram chooses.
func (d *ClassDiagram) readSelector(view *diagram.View) {
	if view.Selector == "" {
		return
	}
	q := explain.ParseQuery(view.Selector)
	if q.Selector == view.Selector && q.Word() != d.class.Name {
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
	case q.Category != "":
		d.result.Evidence.FindOwners(definitions)
		if at := slices.IndexFunc(definitions, func(def *origin.Definition) bool { return def.InCategory(q.Category) }); at >= 0 {
			view.Side, view.Selector = diagram.SideName(definitions[at].Side), text.Printable(definitions[at].Method().Selector)
		}
	}
}
