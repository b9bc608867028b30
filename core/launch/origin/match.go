package origin

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/code"
)

// methodLists yields the first entry of each method list of an image.
func methodLists(image *objc.Image) iter.Seq[methodRef] {
	return func(yield func(methodRef) bool) {
		both := func(class string, holder *objc.Category, lists *objc.Lists) bool {
			for _, side := range objc.Sides {
				if list := lists.Methods[side]; list != nil && !yield(methodRef{Holder: holder, Class: class, Side: side, List: list}) {
					return false
				}
			}
			return true
		}
		for _, class := range image.Classes {
			if !both(class.Name, nil, &class.Lists) {
				return
			}
		}
		for _, category := range image.Categories {
			if !both(category.Class.Name, category, &category.Lists) {
				return
			}
		}
	}
}

func methodRefs(image *objc.Image) (refs []methodRef) {
	for ref := range methodLists(image) {
		for ref.Index = range ref.List.Methods {
			refs = append(refs, ref)
		}
	}
	return refs
}

// classMethods is what a linked image has for one class name.
type classMethods struct {
	defined    bool
	lists      []methodRef
	bySelector map[sideSelector][]methodRef
}

type sideSelector struct {
	side     objc.Side
	selector string
}

func (u *imageFile) class(name string) *classMethods {
	if u.byClass == nil {
		u.byClass = map[string]*classMethods{}
		get := func(name string) *classMethods {
			if u.byClass[name] == nil {
				u.byClass[name] = &classMethods{}
			}
			return u.byClass[name]
		}
		for _, class := range u.image.Classes {
			get(class.Name).defined = true
		}
		for ref := range methodLists(u.image) {
			class := get(ref.Class)
			class.lists = append(class.lists, ref)
		}
	}
	return u.byClass[name]
}

// sameName gives the image's entries with the class, side and selector of a method.
func (u *imageFile) sameName(of *methodRef) []methodRef {
	class := u.class(of.Class)
	if class == nil {
		return nil
	}
	if class.bySelector == nil {
		class.bySelector = map[sideSelector][]methodRef{}
		for _, ref := range class.lists {
			for ref.Index = range ref.List.Methods {
				key := sideSelector{ref.Side, ref.method().Selector}
				class.bySelector[key] = append(class.bySelector[key], ref)
			}
		}
	}
	return class.bySelector[sideSelector{of.Side, of.method().Selector}]
}

// match is an object's method whose code is at an IMP of a linked image.
type match struct {
	object   *imageFile
	ref      methodRef
	category string
	// everywhere is set where the same code is at another IMP of that method too.
	everywhere bool
}

// pairing is an object's method, and a linked image's entry with its name and code.
type pairing struct {
	method int
	entry  methodRef
}

// comparison is an object held against a linked image.
type comparison struct {
	object  *imageFile
	methods []methodRef
	owners  []objc.Owner
	// sameName are all the image's entries that have the name of one of the methods.
	sameName []pairing
	sameCode []code.Sameness
	// ownClass is set where the image defines one of the object's classes.
	ownClass bool
}

// compare holds an object's methods against the image's. It gives nil if their names already rule the object out.
func (u *imageFile) compare(object *imageFile) *comparison {
	c := &comparison{object: object}
	c.ownClass = slices.ContainsFunc(object.image.Classes, func(class *objc.Class) bool {
		return u.class(class.Name) != nil && u.class(class.Name).defined
	})
	if !c.ownClass && (len(object.image.Classes) > 0 || len(object.image.Categories) == 0) {
		return nil
	}
	c.methods = methodRefs(object.image)
	for i := range c.methods {
		found := u.sameName(&c.methods[i])
		if len(found) == 0 && !c.ownClass {
			return nil
		}
		for _, entry := range found {
			c.sameName = append(c.sameName, pairing{i, entry})
		}
	}
	c.owners = object.ownersFromSymbols(c.methods)
	c.sameCode = make([]code.Sameness, len(c.sameName))
	if !code.Supports(u.image.Arch) || !code.Supports(object.image.Arch) {
		return c
	}
	linked, unlinked := u.openCode(), object.code
	if unlinked == nil { // a library has thousands of members, and each is compared once
		unlinked = code.Open(object.image, object.open())
		defer unlinked.Close()
	}
	for n, pair := range c.sameName {
		c.sameCode[n] = code.Match(unlinked.Function(c.methods[pair.method].method().IMP), linked.Function(pair.entry.method().IMP))
	}
	return c
}

// matchState is how an object relates to a linked image.
type matchState uint8

const (
	// absent objects have left no trace in the image.
	absent matchState = iota
	// namesOnly objects have the image's names, but other code.
	namesOnly
	// mostlySame objects are in the image, though some of their methods have changed.
	mostlySame
	// identical objects are in the image as they are.
	identical
)

// couldBe reports whether an entry that no symbol names could be an object's
// method, by the names that stripping leaves. Categories are often copied and
// renamed, so equal code is not enough.
func (u *imageFile) couldBe(entry, method *methodRef, object *imageFile, names func() map[string]bool) bool {
	switch {
	case method.Holder == nil:
		return entry.Holder == nil
	case entry.Holder == nil && !u.macho.AppleLinked: // lld keeps no trace of a category that it merges into its class
		return true
	case slices.Contains(mergedNames(entry.holderName()), method.Holder.Name) || names()[method.Holder.Name]:
		return true
	default: // Swift keeps its names elsewhere
		return !object.readClassNames()[method.Holder.Name]
	}
}

// recordMatches keeps the matches that neither the image's symbols nor its leftover names
// contradict. named holds the owner, by symbols, of each entry of c.sameName.
func (u *imageFile) recordMatches(c *comparison, named []objc.Owner, names func() map[string]bool) matchState {
	matches, plausible := make([][]uint64, len(c.methods)), make([]bool, len(c.methods))
	// Code that cannot be read shows no change, but proves no owner either.
	unchanged := map[int]bool{}
	for n, pair := range c.sameName {
		if named[n].Known && named[n].Category != c.owners[pair.method].Category ||
			!named[n].Known && !u.couldBe(&pair.entry, &c.methods[pair.method], c.object, names) {
			continue
		}
		plausible[pair.method] = true
		if c.sameCode[n] != code.Different {
			unchanged[pair.method] = true
		}
		if c.sameCode[n] == code.Same {
			matches[pair.method] = append(matches[pair.method], pair.entry.method().IMP)
		}
	}
	matched := len(unchanged)
	switch {
	case !c.ownClass && (len(c.methods) == 0 || slices.Contains(plausible, false)):
		return absent
	case 2*matched <= len(c.methods) && len(c.methods) > 0:
		return namesOnly
	}
	if u.matches == nil {
		u.matches = map[uint64][]match{}
	}
	for i, imps := range matches {
		for _, imp := range imps {
			u.matches[imp] = append(u.matches[imp], match{object: c.object, ref: c.methods[i], category: c.owners[i].Category, everywhere: len(imps) > 1})
		}
	}
	if matched < len(c.methods) {
		return mostlySame
	}
	return identical
}

func (u *imageFile) matchesOf(ref *methodRef) []match {
	return slices.DeleteFunc(slices.Clone(u.matches[ref.method().IMP]), func(m match) bool {
		return m.ref.method().Selector != ref.method().Selector || m.ref.Class != ref.Class || m.ref.Side != ref.Side
	})
}

func (u *imageFile) onlyMatch(ref *methodRef) (match, bool) {
	matches := u.matchesOf(ref)
	if len(matches) != 1 || matches[0].everywhere {
		return match{}, false
	}
	return matches[0], true
}

// nameFromLibraries adds what the given libraries prove. Where several hold the
// same code, or one's code is in the image twice, it lists them and names none.
func (u *imageFile) nameFromLibraries(ref *methodRef, owner *objc.Owner) {
	m, ok := u.onlyMatch(ref)
	if !ok {
		if owner.Object == "" && owner.Candidates == nil {
			for _, m := range u.matchesOf(ref) {
				owner.Candidates = append(owner.Candidates, m.object.image.Name())
			}
		}
		return
	}
	if !owner.Known {
		owner.Known, owner.Category, owner.Candidates = true, m.category, nil
	}
	// For a prelinked member, a debug map names the object that went into it, and the library's
	// name is more useful. If the debug map names this very object, it knows which copy was linked.
	object := m.object.image
	name := cmp.Or(object.Member, object.FileName())
	sameObject := owner.Object == name || strings.HasSuffix(owner.Object, "("+name+")")
	fromLinker := slices.ContainsFunc(u.sources, func(s *source) bool { return s != nil && s.fromLinker })
	if owner.Object == "" || !fromLinker && !sameObject {
		owner.Folder, owner.Object = object.Folder(), object.FileName()
	}
}
