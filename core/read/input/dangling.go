package input

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/text"
)

// Dangles reports whether a location is a symbolic link that leads nowhere.
func (s *Set) Dangles(location string) bool { return s.dangling[location] }

// doubtfulLink is a link whose target is not on disk, though an archive may have it.
type doubtfulLink struct{ location, target string }

// noteArchiveEntry records that an archive has a location, and so the folders around it.
func (w *walker) noteArchiveEntry(location string) {
	w.noteFrameworks(location)
	for ; !w.archived[location]; location = path.Dir(location) {
		w.archived[location] = true
	}
}

// refuseDanglingLinks records the source's links that lead nowhere, and reports those that are named like code. A
// library of the system is on no disk, and is not missed.
func (w *walker) refuseDanglingLinks() {
	// With the longest first, a framework is reported once, at Versions/A/Kit.
	slices.SortFunc(w.doubtful, func(a, b doubtfulLink) int {
		return cmp.Or(len(b.location)-len(a.location), cmp.Compare(a.location, b.location))
	})
	for _, link := range w.doubtful {
		if w.archived[w.resolve(link.location)] || objc.SystemPath(link.target) || strings.Contains(link.location, "Index.noindex/") {
			continue
		}
		w.dangling[link.location] = true
		file := w.newFile(link.location)
		if file.atTop() && file.namedAfterBundle() {
			b := w.bundleAt(file.Bundle)
			if b.hasExecutable || isProgram(file.Bundle) { // it is there in another version, or refuseHollowBundles reports it
				continue
			}
			b.hasExecutable = namedLikeCode(file)
		}
		if namedLikeCode(file) || slices.Contains([]string{frameworkExtension, ".xcframework", ".o"}, path.Ext(link.location)) {
			w.refuse(link.location, text.New("archive.danglingLink"))
		}
	}
}
