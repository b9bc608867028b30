package origin

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// lineup weighs the given libraries against each other. SDKs carry copies of the
// same open-source files, so a member in the app does not prove which one was linked.
type lineup struct {
	*whole
	statics   []*input.Loaded
	standings map[*objc.Image]standing
	traces    map[*objc.Image][]string
	// sources holds the libraries that have each trace.
	sources map[string][]*objc.Image
}

// tracesOf names what the process has of a library: classes, categories and,
// for members with neither, global symbols.
func (l *lineup) tracesOf(library *objc.Image) []string {
	traces, known := l.traces[library]
	if known {
		return traces
	}
	for _, member := range library.Objects() {
		switch {
		case !hasMetadata(member) && len(l.symbols()) > 0:
			for name := range l.evidence.units[member].open().Definitions(true) {
				if name != "_main" && l.symbols()[name] {
					traces = append(traces, name)
				}
			}
		case l.standings[member] >= altered:
			for _, class := range member.Classes {
				traces = append(traces, class.Name+"()")
			}
			for _, category := range member.Categories {
				traces = append(traces, category.Class.Name+"("+category.Name+")")
			}
		}
	}
	slices.Sort(traces)
	l.traces[library] = slices.Compact(traces)
	return l.traces[library]
}

func hasMetadata(member *objc.Image) bool { return len(member.Classes)+len(member.Categories) > 0 }

func (l *lineup) sourcesOf(trace string) []*objc.Image {
	if l.sources == nil {
		l.sources = map[string][]*objc.Image{}
		for _, static := range l.statics {
			for _, trace := range l.tracesOf(static.Image) {
				l.sources[trace] = append(l.sources[trace], static.Image)
			}
		}
	}
	return l.sources[trace]
}

// proven reports whether the process has all of a library's Objective-C, or something that only it has.
func (l *lineup) proven(library *objc.Image) bool {
	return !slices.ContainsFunc(library.Objects(), func(member *objc.Image) bool { return hasMetadata(member) && l.standings[member] == absent }) ||
		slices.ContainsFunc(l.tracesOf(library), func(trace string) bool { return len(l.sourcesOf(trace)) == 1 })
}

// onlyResembles reports whether proven libraries account for all that the process has of this one.
func (l *lineup) onlyResembles(library *objc.Image) bool {
	if l.proven(library) {
		return false
	}
	proven := map[*objc.Image]bool{}
	for _, static := range l.statics {
		proven[static.Image] = l.proven(static.Image)
	}
	return !slices.ContainsFunc(l.tracesOf(library), func(trace string) bool {
		return !slices.ContainsFunc(l.sourcesOf(trace), func(source *objc.Image) bool { return proven[source] })
	})
}
