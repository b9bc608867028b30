package origin

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// lists yields a site for the start of each method list of an image.
func lists(image *objc.Image) iter.Seq[MethodRef] {
	return func(yield func(MethodRef) bool) {
		both := func(class string, holder *objc.Category, lists *objc.Lists) bool {
			for _, side := range objc.Sides {
				if list := lists.Methods[side]; list != nil && !yield(MethodRef{Image: image, Holder: holder, Class: class, Side: side, List: list}) {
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

func entries(image *objc.Image) (sites []MethodRef) {
	for site := range lists(image) {
		for site.Index = range site.List.Methods {
			sites = append(sites, site)
		}
	}
	return sites
}

// classMethods is what a linked image has for one class name.
type classMethods struct {
	defined    bool
	lists      []MethodRef
	bySelector map[sideSelector][]MethodRef
}

type sideSelector struct {
	side     objc.Side
	selector string
}

func (u *unit) class(name string) *classMethods {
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
		for site := range lists(u.image) {
			class := get(site.Class)
			class.lists = append(class.lists, site)
		}
	}
	return u.byClass[name]
}

// namesakes gives the image's entries with the class, side and selector of a site.
func (u *unit) namesakes(of *MethodRef) []MethodRef {
	class := u.class(of.Class)
	if class == nil {
		return nil
	}
	if class.bySelector == nil {
		class.bySelector = map[sideSelector][]MethodRef{}
		for _, site := range class.lists {
			for site.Index = range site.List.Methods {
				key := sideSelector{site.Side, site.method().Selector}
				class.bySelector[key] = append(class.bySelector[key], site)
			}
		}
	}
	return class.bySelector[sideSelector{of.Side, of.method().Selector}]
}

// match is an object's method whose code is at an IMP of a linked image.
type match struct {
	object   *unit
	site     MethodRef
	category string
	// everywhere is set where the same code is at another IMP of that method too.
	everywhere bool
}

// pairing is an object's method, and a linked image's entry with its name and code.
type pairing struct {
	method int
	entry  MethodRef
}

// comparison is an object held against a linked image.
type comparison struct {
	object  *unit
	methods []MethodRef
	owners  []objc.Owner
	// namesakes are all the image's entries that have the name of one of the methods.
	namesakes []pairing
	sameCode  []bool
	// ownClass is set where the image defines one of the object's classes.
	ownClass bool
}

// compare gives nil at once where the names rule the object out.
func (u *unit) compare(object *unit, code func() *macho.Code) *comparison {
	c := &comparison{object: object}
	c.ownClass = slices.ContainsFunc(object.image.Classes, func(class *objc.Class) bool {
		return u.class(class.Name) != nil && u.class(class.Name).defined
	})
	if !c.ownClass && (len(object.image.Classes) > 0 || len(object.image.Categories) == 0) {
		return nil
	}
	c.methods = entries(object.image)
	imps := make([]uint64, len(c.methods))
	for i := range c.methods {
		found := u.namesakes(&c.methods[i])
		if len(found) == 0 && !c.ownClass {
			return nil
		}
		for _, entry := range found {
			c.namesakes = append(c.namesakes, pairing{i, entry})
		}
		imps[i] = c.methods[i].method().IMP
	}
	c.owners = object.name(c.methods)
	objectCode := object.open().Code()
	for _, pair := range c.namesakes {
		function, ok := objectCode.Function(imps[pair.method], imps)
		c.sameCode = append(c.sameCode, ok && code().Holds(pair.entry.method().IMP, function))
	}
	return c
}

// standing is how an object relates to a linked image.
type standing uint8

const (
	absent standing = iota
	// stale objects have the image's names, but other code.
	stale
	// altered objects are held, though some of their methods have changed.
	altered
	held
)

// couldBe reports whether an entry that no symbol names could be an object's
// method, by the names that stripping leaves. Categories are often copied and
// renamed, so equal code is not enough.
func (u *unit) couldBe(entry, method *MethodRef, object *unit, names func() map[string]bool) bool {
	switch {
	case method.Holder == nil:
		return entry.Holder == nil
	case entry.Holder == nil && !u.file.AppleLinked: // lld keeps no trace of a category that it merges into its class
		return true
	case slices.Contains(mergedNames(entry.holderName()), method.Holder.Name) || names()[method.Holder.Name]:
		return true
	default: // Swift keeps its names elsewhere
		return !object.classNames()[method.Holder.Name]
	}
}

// settle records the matches that the image's symbols, given for each of the namesakes, and its names do not contradict.
func (u *unit) settle(c *comparison, named []objc.Owner, names func() map[string]bool) standing {
	matches, plausible := make([][]uint64, len(c.methods)), make([]bool, len(c.methods))
	for n, pair := range c.namesakes {
		if named[n].Known && named[n].Category != c.owners[pair.method].Category ||
			!named[n].Known && !u.couldBe(&pair.entry, &c.methods[pair.method], c.object, names) {
			continue
		}
		if plausible[pair.method] = true; c.sameCode[n] {
			matches[pair.method] = append(matches[pair.method], pair.entry.method().IMP)
		}
	}
	var matched int
	for _, imps := range matches {
		matched += min(len(imps), 1)
	}
	switch {
	case !c.ownClass && (len(c.methods) == 0 || slices.Contains(plausible, false)):
		return absent
	case 2*matched <= len(c.methods) && len(c.methods) > 0:
		return stale
	}
	if u.matches == nil {
		u.matches = map[uint64][]match{}
	}
	for i, imps := range matches {
		for _, imp := range imps {
			u.matches[imp] = append(u.matches[imp], match{object: c.object, site: c.methods[i], category: c.owners[i].Category, everywhere: len(imps) > 1})
		}
	}
	if matched < len(c.methods) {
		return altered
	}
	return held
}

func (u *unit) matchesOf(site *MethodRef) []match {
	return slices.DeleteFunc(slices.Clone(u.matches[site.method().IMP]), func(m match) bool {
		return m.site.method().Selector != site.method().Selector || m.site.Class != site.Class || m.site.Side != site.Side
	})
}

func (u *unit) onlyMatch(site *MethodRef) (match, bool) {
	matches := u.matchesOf(site)
	if len(matches) != 1 || matches[0].everywhere {
		return match{}, false
	}
	return matches[0], true
}

// nameFromLibraries adds what the given libraries prove. Where several hold the
// same code, or one's code is in the image twice, it lists them and names none.
func (u *unit) nameFromLibraries(site *MethodRef, owner *objc.Owner) {
	m, ok := u.onlyMatch(site)
	if !ok {
		if owner.Object == "" && owner.Candidates == nil {
			for _, m := range u.matchesOf(site) {
				owner.Candidates = append(owner.Candidates, m.object.image.Name())
			}
		}
		return
	}
	if !owner.Known {
		owner.Known, owner.Category, owner.Candidates = true, m.category, nil
	}
	// A debug map sees through a prelinked member, whose library says more. Where
	// it has the object's own name, it knows which of its copies was linked.
	object := m.object.image
	name := cmp.Or(object.Member, object.Name())
	sameObject := owner.Object == name || strings.HasSuffix(owner.Object, "("+name+")")
	if owner.Object == "" || u.linkMap == nil && !sameObject {
		owner.Object = object.Name()
	}
}
