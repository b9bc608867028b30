package library

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
)

// Change is a library that came, went, or does something else than it did. One of Old and New may be nil.
type Change struct {
	Old, New *Library
	// Added are the effects that only New has, and Removed those that only Old has.
	Added, Removed []Effect
}

// Latest gives the new library, or the old one if it went.
func (c Change) Latest() *Library {
	if c.New == nil {
		return c.Old
	}
	return c.New
}

// Status is "came", "went" or "changed".
func (c Change) Status() string {
	switch {
	case c.Old == nil:
		return "came"
	case c.New == nil:
		return "went"
	default:
		return "changed"
	}
}

// Title says what became of the library.
func (c Change) Title() text.Message {
	l := c.Latest()
	return text.New("library."+c.Status(), "name", l.Name, "description", l.Description())
}

// FindChanges compares the libraries of two builds of a process.
// It goes by names, and leaves out the effects for which ignore reports true.
func FindChanges(before, after Subject, ignore func(Effect) bool) (changes []Change) {
	old, recent := findComparable(before, after)
	earlier := byIdentity(old)
	for _, l := range recent {
		changes = append(changes, Change{Old: earlier[l.identity()], New: l})
		delete(earlier, l.identity())
	}
	for _, l := range old {
		if earlier[l.identity()] == l {
			changes = append(changes, Change{Old: l})
		}
	}
	for i, c := range changes {
		changes[i].Added = slices.DeleteFunc(effectsOnlyIn(c.New, c.Old), ignore)
		changes[i].Removed = slices.DeleteFunc(effectsOnlyIn(c.Old, c.New), ignore)
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Old != nil && c.New != nil && len(c.Added)+len(c.Removed) == 0 })
}

// findComparable gives the libraries of both builds. A static library that only one build's evidence
// names, though both hold it, counts in both as the code of its image: it neither came nor went.
func findComparable(before, after Subject) (old, recent []*Library) {
	old, recent = find(before, nil), find(after, nil)
	foldOld, foldRecent := unnamedIn(recent, old), unnamedIn(old, recent)
	if len(foldOld) > 0 {
		old = find(before, foldOld)
	}
	if len(foldRecent) > 0 {
		recent = find(after, foldRecent)
	}
	return old, recent
}

// unnamedIn gives the static libraries of one build whose code the other build has without a name.
func unnamedIn(other, build []*Library) map[source]bool {
	unnamed, others, hosts := map[source]bool{}, byIdentity(other), map[*objc.Image]*Library{}
	for _, l := range build {
		if !l.isLinkedIn() {
			hosts[l.Image] = others[l.identity()]
		}
	}
	held := map[*Library]map[string]bool{}
	for _, l := range build {
		host := hosts[l.Image]
		if !l.isLinkedIn() || others[l.identity()] != nil || host == nil || !host.mixed {
			continue
		}
		if held[host] == nil {
			held[host] = host.contents()
		}
		var shared int
		contents := l.contents()
		for name := range contents {
			if held[host][name] {
				shared++
			}
		}
		if 2*shared > len(contents) {
			unnamed[source{l.Image, l.file}] = true
		}
	}
	return unnamed
}

// contents gives the names of the library's classes, and of the methods that it gives to others.
// A method that it gives to a class of the same image counts as that class, into which a linker may have merged it.
func (l *Library) contents() map[string]bool {
	names := map[string]bool{}
	for _, class := range l.Classes {
		names[class.Name] = true
	}
	for _, effect := range l.Effects {
		switch {
		case effect.Definition == nil:
		case effect.Class.Def == nil || effect.Class.Def.Image != effect.Definition.List.Image:
			names[objc.MethodName(effect.Side, effect.Class.Name, string(effect.Kind), effect.Selector)] = true
		case len(l.Classes) == 0 && effect.Kind == Addition:
			names[effect.Class.Name] = true
		}
	}
	return names
}

// identity pairs a library with its earlier self. An app keeps it when it is renamed.
func (l *Library) identity() string {
	if l.Kind == App {
		return ""
	}
	return l.Name
}

func byIdentity(libraries []*Library) map[string]*Library {
	found := make(map[string]*Library, len(libraries))
	for _, l := range libraries {
		found[l.identity()] = l
	}
	return found
}

// effectsOnlyIn gives the effects of one library that another lacks. Either may be nil.
func effectsOnlyIn(l, other *Library) (effects []Effect) {
	type name struct {
		kind                     EffectKind
		class, selector, variant string
	}
	nameOf := func(e Effect) name { return name{e.Kind, e.ClassName(), e.SignedSelector(), e.variant} }
	if l == nil {
		return nil
	}
	known := map[name]int{}
	if other != nil {
		for _, effect := range other.Effects {
			known[nameOf(effect)]++
		}
	}
	for _, effect := range l.Effects {
		known[nameOf(effect)]--
		if known[nameOf(effect)] < 0 {
			effects = append(effects, effect)
		}
	}
	return effects
}
