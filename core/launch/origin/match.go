package origin

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"catscan/core/objc"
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

func methodRefs(image *objc.Image) []methodRef { return entriesOf(methodLists(image)) }

// entriesOf turns one methodRef for each list into one for each entry.
func entriesOf(lists iter.Seq[methodRef]) []methodRef {
	count := 0
	for ref := range lists {
		count += len(ref.List.Methods)
	}
	refs := make([]methodRef, 0, count)
	for ref := range lists {
		for ref.Index = range ref.List.Methods {
			refs = append(refs, ref)
		}
	}
	return refs
}

// match is an object's method whose code is at an IMP of a linked image.
type match struct {
	object   *imageFile
	ref      methodRef
	category string
	// everywhere is set where the same code is at another IMP of that method too.
	everywhere bool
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

func (file *imageFile) matchesOf(ref *methodRef) []match {
	return slices.DeleteFunc(slices.Clone(file.matches[ref.method().IMP]), func(m match) bool {
		return m.ref.method().Selector != ref.method().Selector || m.ref.Class != ref.Class || m.ref.Side != ref.Side
	})
}

func (file *imageFile) onlyMatch(ref *methodRef) (match, bool) {
	matches := file.matchesOf(ref)
	if len(matches) != 1 || matches[0].everywhere {
		return match{}, false
	}
	return matches[0], true
}

// nameFromLibraries adds what the given libraries prove. Where several hold the
// same code, or one's code is in the image twice, it lists them and names none.
func (file *imageFile) nameFromLibraries(ref *methodRef, owner *objc.Owner) {
	m, ok := file.onlyMatch(ref)
	if !ok {
		if owner.Object == "" && owner.Candidates == nil {
			for _, m := range file.matchesOf(ref) {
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
	fromLinker := slices.ContainsFunc(file.sources, func(s *source) bool { return s != nil && s.fromLinker })
	if owner.Object == "" || !fromLinker && !sameObject {
		owner.Folder, owner.Object = object.Folder(), object.FileName()
	}
}
