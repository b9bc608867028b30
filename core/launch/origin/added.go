package origin

import (
	"slices"

	"catscan/core/launch/plan"
)

// AddedIn reports whether a definition is in one of the images that a process adds to an app.
func (d *Definition) AddedIn(graph *plan.Graph) bool {
	return d.List.Image != nil && graph.Added[d.List.Image.Container()]
}

// ArisesOnlyIn reports whether some definitions meet only in a process that extends an app. Those of libraries that the
// app does not link also meet in the libraries' own process, unless one of them is the app's.
func ArisesOnlyIn(graph *plan.Graph, definitions []*Definition) bool {
	added := func(d *Definition) bool { return d.AddedIn(graph) }
	ofApp := func(d *Definition) bool { return d.List.Image != nil && !added(d) }
	return slices.ContainsFunc(definitions, added) && (graph.Role == plan.Tests || slices.ContainsFunc(definitions, ofApp))
}
