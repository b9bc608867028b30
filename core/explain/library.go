package explain

import (
	"slices"
	"strings"

	"catscan/core/library"
)

// findLibraries finds the libraries that a query may name.
func (e *Explanation) findLibraries(query string) {
	if len(e.Sides) > 1 && !e.Duplicate && e.Address == nil && !strings.HasSuffix(e.Selector, ":") {
		e.Libraries = library.Named(library.Find(e.Result), strings.Trim(query, padding))
	}
	if len(e.Placed) > 0 { // Ads.o does not mean libAds.a then
		e.Libraries = slices.DeleteFunc(e.Libraries, func(l *library.Library) bool { return !strings.Contains(e.Place, l.Name) })
	}
}

func (e *Explanation) libraryLines() (lines []Line) {
	for _, l := range e.Libraries {
		lines = append(lines, Line{0, l.Summary()})
		for _, caveat := range l.Caveats() {
			lines = append(lines, Line{1, caveat})
		}
		for _, section := range library.Sections(l.Effects) {
			lines = append(lines, Line{1, section.Title})
			for _, row := range section.Rows {
				lines = append(lines, Line{2, row.Line()})
			}
		}
	}
	return lines
}
