package origin

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

// libraryMatcher weighs the given libraries against each other. SDKs carry copies of the
// same open-source files, so a member in the app does not prove which one was linked.
type libraryMatcher struct {
	*processSymbols
	statics     []*input.Loaded
	states      map[*objc.Image]matchState
	linkedNames map[*objc.Image][]string
	// holders lists the libraries that have each linked name.
	holders map[string][]*objc.Image
	// proven holds the answer of provablyLinked for each library, once it is needed.
	proven map[*objc.Image]bool
}

// linkedNamesOf gives the library's names that the process has: classes, categories and,
// for members with neither, global symbols.
func (l *libraryMatcher) linkedNamesOf(library *objc.Image) []string {
	names, known := l.linkedNames[library]
	if known {
		return names
	}
	for _, member := range library.Objects() {
		switch {
		case !hasMetadata(member) && len(l.readSymbols()) > 0:
			for name := range l.evidence.files[member].open().ReadDefinitions(true) {
				if name != "_main" && l.readSymbols()[name] {
					names = append(names, name)
				}
			}
		case l.states[member] >= mostlySame:
			for _, class := range member.Classes {
				names = append(names, class.Name+"()")
			}
			for _, category := range member.Categories {
				names = append(names, category.Class.Name+"("+category.Name+")")
			}
		}
	}
	slices.Sort(names)
	l.linkedNames[library] = slices.Compact(names)
	return l.linkedNames[library]
}

func hasMetadata(member *objc.Image) bool { return len(member.Classes)+len(member.Categories) > 0 }

func (l *libraryMatcher) holdersOf(name string) []*objc.Image {
	if l.holders == nil {
		l.holders = map[string][]*objc.Image{}
		for _, static := range l.statics {
			for _, name := range l.linkedNamesOf(static.Image) {
				l.holders[name] = append(l.holders[name], static.Image)
			}
		}
	}
	return l.holders[name]
}

// provablyLinked reports whether the process has all of a library's Objective-C, or something that only it has.
func (l *libraryMatcher) provablyLinked(library *objc.Image) bool {
	return !slices.ContainsFunc(library.Objects(), func(member *objc.Image) bool { return hasMetadata(member) && l.states[member] == absent }) ||
		slices.ContainsFunc(l.linkedNamesOf(library), func(name string) bool { return len(l.holdersOf(name)) == 1 })
}

// onlyResembles reports whether all of this library's linked names also belong to libraries that are provably linked.
func (l *libraryMatcher) onlyResembles(library *objc.Image) bool {
	if l.provablyLinked(library) {
		return false
	}
	if l.proven == nil {
		l.proven = map[*objc.Image]bool{}
		for _, static := range l.statics {
			l.proven[static.Image] = l.provablyLinked(static.Image)
		}
	}
	return !slices.ContainsFunc(l.linkedNamesOf(library), func(name string) bool {
		return !slices.ContainsFunc(l.holdersOf(name), func(source *objc.Image) bool { return l.proven[source] })
	})
}
