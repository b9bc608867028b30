package origin

import (
	"slices"
	"strings"
	"sync"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/read/sdk"
)

// LinkStatus is what a static library or an object has to do with a process.
type LinkStatus struct {
	// Linked is set where the process was built from it, whatever was left out.
	Linked bool
	// Dropped are its categories that the process should have, and lacks.
	Dropped []*objc.Category
	// Changed are its objects that have the names of an image's methods, but other code.
	Changed []*objc.Image
	// ChangedIn is that image.
	ChangedIn *objc.Image
}

// Compare holds static libraries and objects against the linked images of one
// process, by names and then by code, and keeps the matches as evidence.
func (e *Evidence) Compare(linked []*objc.Image, statics []*input.Loaded) []LinkStatus {
	if len(linked) == 0 || len(statics) == 0 {
		return make([]LinkStatus, len(statics))
	}
	parts, best := make([]LinkStatus, len(statics)), map[*objc.Image]standing{}
	against := map[*objc.Image]*objc.Image{}
	for _, image := range linked {
		for object, standing := range e.units[image].standings(e, statics) {
			if standing > best[object] {
				best[object], against[object] = standing, image
			}
		}
	}
	lineup := lineup{whole: newWhole(e, linked), statics: statics, standings: best, traces: map[*objc.Image][]string{}}
	for i, static := range statics {
		part := &parts[i]
		for _, object := range static.Image.Objects() {
			part.Linked = part.Linked || best[object] >= altered
			if best[object] == stale || best[object] == altered {
				part.Changed, part.ChangedIn = append(part.Changed, object), against[object]
			}
		}
		if static.Image.Kind == objc.Archive {
			part.Linked = part.Linked && !lineup.onlyResembles(static.Image)
			lineup.findDropped(static.Image, part)
		}
	}
	return parts
}

func (u *unit) standings(e *Evidence, statics []*input.Loaded) map[*objc.Image]standing {
	defer func() { u.byClass = nil }()
	// The image is read between the members of a library, which must stay open.
	defer u.source.Release()
	code := sync.OnceValue(u.file.Code)
	var comparisons []*comparison
	var namesakes []MethodRef
	for _, static := range statics {
		for _, object := range static.Image.Objects() {
			if c := u.compare(e.units[object], code); c != nil {
				comparisons = append(comparisons, c)
				for _, pair := range c.namesakes {
					namesakes = append(namesakes, pair.entry)
				}
			}
		}
	}
	if len(comparisons) == 0 {
		return nil
	}
	named, names := u.name(namesakes), sync.OnceValue(u.classNames)
	u.matches = nil // an image of two processes is compared twice
	standings := map[*objc.Image]standing{}
	for _, c := range comparisons {
		standings[c.object.image], named = u.settle(c, named, names), named[len(c.namesakes):]
	}
	return standings
}

// whole answers questions about all the images of a process, each worked out when first asked.
type whole struct {
	evidence *Evidence
	// wanted are the selectors that the app sends and that nothing is known to implement.
	wanted  func() map[string]bool
	symbols func() map[string]bool
	classes func() map[string]bool
}

func newWhole(e *Evidence, linked []*objc.Image) *whole {
	app := slices.DeleteFunc(slices.Clone(linked), func(image *objc.Image) bool {
		return image.Kind != objc.Executable && !strings.HasSuffix(e.units[image].source.Location, ".debug.dylib")
	})
	collect := func(images []*objc.Image, add func(u *unit, set map[string]bool)) map[string]bool {
		set := map[string]bool{}
		for _, image := range images {
			add(e.units[image], set)
		}
		return set
	}
	return &whole{
		evidence: e,
		wanted: sync.OnceValue(func() map[string]bool {
			wanted := collect(app, func(u *unit, set map[string]bool) {
				for _, selector := range u.selectorReferences() {
					set[selector] = true
				}
			})
			for _, image := range linked {
				for site := range lists(image) {
					for _, method := range site.List.Methods {
						delete(wanted, method.Selector)
					}
				}
			}
			return wanted
		}),
		symbols: sync.OnceValue(func() map[string]bool {
			return collect(app, func(u *unit, set map[string]bool) {
				for name := range u.open().Definitions(false) {
					set[name] = true
				}
			})
		}),
		classes: sync.OnceValue(func() map[string]bool {
			return collect(linked, func(u *unit, set map[string]bool) {
				for _, class := range u.image.Classes {
					set[class.Name] = true
				}
			})
		}),
	}
}

func (l *lineup) findDropped(library *objc.Image, part *LinkStatus) {
	var missing []*objc.Category
	own := map[string]bool{}
	for _, member := range library.Members {
		for _, class := range member.Classes {
			own[class.Name] = true
		}
		if l.standings[member] == absent {
			missing = append(missing, member.Categories...)
		}
	}
	// A category is no loss where its class was left out with it.
	missing = slices.DeleteFunc(missing, func(c *objc.Category) bool { return own[c.Class.Name] && !l.classes()[c.Class.Name] })
	if len(missing) == 0 {
		return
	}
	if !part.Linked && (len(part.Changed) > 0 || len(l.tracesOf(library)) == 0 || l.onlyResembles(library)) {
		missing = slices.DeleteFunc(missing, func(c *objc.Category) bool { return !l.sends(c) })
	}
	part.Dropped, part.Linked = missing, part.Linked || len(missing) > 0
}

func (w *whole) sends(category *objc.Category) bool {
	return slices.ContainsFunc(category.Methods[:], func(list *objc.MethodList) bool {
		return slices.ContainsFunc(list.Entries(), func(m objc.Method) bool { return w.wanted()[m.Selector] && !sdk.Declared(m.Selector) })
	})
}

// Senders gives the images, of those given, whose code may send a selector.
func (e *Evidence) Senders(images []*objc.Image, selector string) []*objc.Image {
	var senders []*objc.Image
	for _, image := range images {
		for _, part := range image.Objects() {
			if u := e.units[part]; u != nil && slices.Contains(u.selectorReferences(), selector) {
				senders = append(senders, part)
			}
		}
	}
	return senders
}

func (u *unit) selectorReferences() []string {
	if !u.referencesRead {
		u.references, u.referencesRead = u.open().SelectorReferences(), true
	}
	return u.references
}
