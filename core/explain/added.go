package explain

import (
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/library"
	"catscan/core/objc"
)

// concernsAdded reports whether the answer for a process that extends an app says what no other process does.
func (e *Explanation) concernsAdded() bool {
	if slices.ContainsFunc(e.Libraries, func(l *library.Library) bool { return e.Process.Added[l.Image] }) {
		return true
	}
	var answers [][]*origin.Definition
	for _, l := range e.Lookups {
		answers = append(answers, slices.Concat(l.Found, l.Later))
	}
	images := slices.Clone(e.Senders)
	for _, d := range e.Placed {
		images = append(images, d.List.Image)
	}
	for _, class := range e.Classes {
		answers = append(answers, class.Definitions)
		if class.Def != nil {
			images = append(images, class.Def.Image)
		}
	}
	added := func(image *objc.Image) bool { return e.Process.Added[image.Container()] }
	if e.Process.Role == plan.Tests && slices.ContainsFunc(images, added) {
		return true
	}
	return slices.ContainsFunc(answers, func(definitions []*origin.Definition) bool { return origin.ArisesOnlyIn(e.Process.Graph, definitions) })
}
