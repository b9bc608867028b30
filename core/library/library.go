// Package library says what each library of a process does to classes that are not its own.
// A library is a framework, a static library or the app's own code, as far as the evidence tells.
package library

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Kind is the way in which a library gets into a process. Its value is its name in JSON.
type Kind string

// The kinds of library.
const (
	App       Kind = "app"
	Framework Kind = "framework"
	Static    Kind = "static"
)

// Library is the code of one origin in one process.
type Library struct {
	// Name is Kit.framework, libAds.a or Shop.app. No other library of the process has it.
	Name string
	Kind Kind
	// Image holds the code. For a static library that is the image that it was linked into, or else the library itself.
	Image *objc.Image
	// Loaded is false where only a dlopen would load the Image.
	Loaded bool
	// Classes are its own.
	Classes []*dyld.Class
	// Effects is sorted by kind, and then by class and selector. Hooks and +load methods are in the order in which they run.
	Effects []Effect

	// file is the Name without the image that tells two copies of one static library apart.
	file string
	// mixed is set where some of the code may be that of static libraries which no evidence names.
	mixed bool
	// unread is set where the Image can swizzle, and its code was not read.
	unread bool
}

// EffectKind is a way to change a class. Its value is its name in JSON, and the key of its heading in the catalogue.
type EffectKind string

// The kinds of effect.
const (
	Won      EffectKind = "won"
	Lost     EffectKind = "lost"
	Override EffectKind = "override"
	Hook     EffectKind = "hook"
	Load     EffectKind = "load"
	Addition EffectKind = "addition"
)

// effectKinds is the order in which effects are listed.
var effectKinds = []EffectKind{Won, Lost, Override, Hook, Load, Addition}

// Effect is one thing that a library does.
type Effect struct {
	Kind EffectKind
	// Class is nil for a swizzle whose arguments could not be followed.
	Class    *dyld.Class
	Side     objc.Side
	Selector string
	// Definition is the library's method. It is nil for a hook.
	Definition *origin.Definition
	// Detail says against whom, or with what. It is zero for an Addition.
	Detail text.Message
	// variant tells apart the hooks of one method, in a way that a rebuild does not change.
	variant string
}

// ClassName is empty for an effect that has no class.
func (e Effect) ClassName() string {
	if e.Class == nil {
		return ""
	}
	return e.Class.Name
}

// SignedSelector is "-left", or empty for an effect that has no class.
func (e Effect) SignedSelector() string {
	if e.Class == nil {
		return ""
	}
	return e.Side.Sign() + e.Selector
}

func sortEffects(effects []Effect) {
	slices.SortStableFunc(effects, func(a, b Effect) int {
		if a.Kind != b.Kind || a.Kind == Hook || a.Kind == Load {
			return cmp.Compare(slices.Index(effectKinds, a.Kind), slices.Index(effectKinds, b.Kind))
		}
		return cmp.Or(cmp.Compare(a.Class.Name, b.Class.Name), cmp.Compare(a.Side, b.Side), cmp.Compare(a.Selector, b.Selector))
	})
}

// Count counts the effects of some kinds.
func (l *Library) Count(kinds ...EffectKind) (count int) {
	for _, effect := range l.Effects {
		if slices.Contains(kinds, effect.Kind) {
			count++
		}
	}
	return count
}

// Named gives the libraries that someone may mean by a name, in any case: Ads, libAds.a, Pods/libAds.a or libAds.a(V2.o).
// If one has exactly that Name, it gives only that one.
func Named(libraries []*Library, name string) []*Library {
	if at := slices.IndexFunc(libraries, func(l *Library) bool { return l.Name == name || text.Printable(l.Name) == name }); at >= 0 {
		return libraries[at : at+1]
	}
	archive, _ := origin.SplitObject(name)
	name = path.Clean(cmp.Or(archive, name))
	matching := func(matches func(*Library) bool) []*Library {
		return slices.DeleteFunc(slices.Clone(libraries), func(l *Library) bool { return !matches(l) })
	}
	if inFolder := matching(func(l *Library) bool {
		return strings.Contains(l.file, "/") && strings.Contains("/"+name+"/", "/"+l.file+"/")
	}); len(inFolder) > 0 {
		return inFolder
	}
	return matching(func(l *Library) bool {
		return slices.ContainsFunc(stems(l.file), func(stem string) bool { return stem == stems(name)[0] })
	})
}

// stems gives a file's name in lower case without its folders and its extension, and then also without "lib".
func stems(file string) []string {
	stem := strings.ToLower(path.Base(file))
	if slices.Contains([]string{".a", ".o", ".dylib", ".framework", ".xcframework", ".app", ".appex", ".bundle", ".xctest"}, path.Ext(stem)) {
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	return []string{stem, strings.TrimPrefix(stem, "lib")}
}
