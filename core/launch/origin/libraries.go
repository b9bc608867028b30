package origin

import (
	"slices"
	"strings"
	"sync"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/read/sdk"
)

// LinkStatus says whether a process was built from a static library or an object.
type LinkStatus struct {
	Library *input.Loaded
	// Linked is set where the process was built from it, whatever was left out.
	Linked bool
	// Dropped are its categories that the process should have, and lacks.
	Dropped []Dropped
	// Changed are its objects that have the names of an image's methods, but other code.
	Changed []*objc.Image
	// ChangedIn is that image.
	ChangedIn *objc.Image
}

// Dropped is a static library's category that the link left out.
type Dropped struct {
	*objc.Category
	// NeverLinked is set where no member of its library can be seen in the process.
	NeverLinked bool
}

// MatchLibraries holds static libraries and objects against the linked images of one
// process, by names and then by code, and keeps the matches as evidence.
func (e *Evidence) MatchLibraries(linked []*objc.Image, statics []*input.Loaded) []LinkStatus {
	statuses := make([]LinkStatus, len(statics))
	for i, static := range statics {
		statuses[i].Library = static
	}
	if len(linked) == 0 || len(statics) == 0 {
		return statuses
	}
	e.readAliasedNames(linked, statics)
	best, against := map[*objc.Image]matchState{}, map[*objc.Image]*objc.Image{}
	for _, image := range linked {
		for object, state := range e.files[image].matchObjects(statics) {
			if state > best[object] {
				best[object], against[object] = state, image
			}
		}
	}
	matcher := libraryMatcher{processSymbols: newProcessSymbols(e, linked), statics: statics, states: best, linkedNames: map[*objc.Image][]string{}}
	for i, static := range statics {
		status := &statuses[i]
		for _, object := range static.Image.Objects() {
			status.Linked = status.Linked || best[object] >= mostlySame
			if best[object] == namesOnly || best[object] == mostlySame {
				status.Changed, status.ChangedIn = append(status.Changed, object), against[object]
			}
		}
		if static.Image.Kind == objc.Archive {
			status.Linked = status.Linked && !matcher.onlyResembles(static.Image)
			matcher.findDropped(static.Image, status)
		}
	}
	return statuses
}

// processSymbols answers questions about all the images of a process, each worked out when first asked.
type processSymbols struct {
	evidence *Evidence
	// unimplemented are the selectors that the app sends and that nothing is known to implement.
	unimplemented func() map[string]bool
	readSymbols   func() map[string]bool
	classes       func() map[string]bool
}

func newProcessSymbols(e *Evidence, linked []*objc.Image) *processSymbols {
	app := slices.DeleteFunc(slices.Clone(linked), func(image *objc.Image) bool {
		return image.Kind != objc.Executable && !strings.HasSuffix(e.files[image].input.Location, objc.DebugDylibSuffix)
	})
	collect := func(images []*objc.Image, add func(file *imageFile, set map[string]bool)) map[string]bool {
		set := map[string]bool{}
		for _, image := range images {
			add(e.files[image], set)
		}
		return set
	}
	return &processSymbols{
		evidence: e,
		unimplemented: sync.OnceValue(func() map[string]bool {
			wanted := collect(app, func(file *imageFile, set map[string]bool) {
				for _, selector := range file.open().ReadSelectorReferences() {
					set[selector] = true
				}
			})
			for _, image := range linked {
				for ref := range methodLists(image) {
					for _, method := range ref.List.Methods {
						delete(wanted, method.Selector)
					}
				}
			}
			return wanted
		}),
		readSymbols: sync.OnceValue(func() map[string]bool {
			return collect(app, func(file *imageFile, set map[string]bool) {
				for name := range file.open().ReadDefinitions(false) {
					set[name] = true
				}
			})
		}),
		classes: sync.OnceValue(func() map[string]bool {
			return collect(linked, func(file *imageFile, set map[string]bool) {
				for _, class := range file.image.Classes {
					set[class.Name] = true
				}
			})
		}),
	}
}

// findDropped lists the library's categories that the link left out. With no other sign that
// the library was linked, only those count that have a method which the app sends.
func (l *libraryMatcher) findDropped(library *objc.Image, status *LinkStatus) {
	var missing []*objc.Category
	own := map[string]bool{}
	for _, member := range library.Members {
		for _, class := range member.Classes {
			own[class.Name] = true
		}
		if l.states[member] == absent {
			missing = append(missing, member.Categories...)
		}
	}
	// A category is no loss where its class was left out with it.
	missing = slices.DeleteFunc(missing, func(c *objc.Category) bool { return own[c.Class.Name] && !l.classes()[c.Class.Name] })
	if len(missing) == 0 {
		return
	}
	noTrace := !status.Linked && (len(l.linkedNamesOf(library)) == 0 || l.onlyResembles(library))
	if noTrace || !status.Linked && len(status.Changed) > 0 {
		missing = slices.DeleteFunc(missing, func(c *objc.Category) bool { return !l.sends(c) })
	}
	for _, category := range missing {
		status.Dropped = append(status.Dropped, Dropped{category, noTrace && len(status.Changed) == 0})
	}
	status.Linked = status.Linked || len(missing) > 0
}

func (p *processSymbols) sends(category *objc.Category) bool {
	return slices.ContainsFunc(category.Methods[:], func(list *objc.MethodList) bool {
		return slices.ContainsFunc(list.Entries(), func(m objc.Method) bool {
			return p.unimplemented()[m.Selector] && !sdk.For(category.Image.Platform).Declared(m.Selector)
		})
	})
}
