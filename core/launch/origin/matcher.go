package origin

import (
	"slices"
	"sync"

	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/read/input"
)

// objectMatcher holds objects against one linked image, by names and then by code.
type objectMatcher struct {
	*imageFile
	classes map[string]*classMethods
	// classNames are the strings of __objc_classname, which stripping leaves.
	classNames map[string]bool
}

// classMethods is what the image has for one class name.
type classMethods struct {
	defined bool
	lists   []methodRef
	// methods is made when an object first names the class.
	methods map[sideSelector]*namesakes
}

type sideSelector struct {
	side     objc.Side
	selector string
}

// namesakes are the image's entries with one class, side and selector. Thousands of
// objects may define it too, so each looks only at the entries that could be its own.
type namesakes struct {
	entries []*linkedEntry
	// wanted is set once an object has the method.
	wanted bool
	// byName holds an entry for each name that its owner or its list has, and unnamed an entry of
	// unknown owner from the class's list and one from a category's. If any entry fits an object, one of these does.
	byName  map[string][]*linkedEntry
	unnamed [2]*linkedEntry
	// byShape holds the entries by their instructions. The shape of code that cannot be read is empty.
	byShape map[string][]*linkedEntry
}

type linkedEntry struct {
	methodRef
	// owner is what the image's symbols say.
	owner objc.Owner
	// listNames holds the names of the categories that were merged into the entry's list.
	listNames map[string]bool
}

// matchObjects says how each object relates to the image, and keeps the methods with equal code as evidence.
func (file *imageFile) matchObjects(statics []*input.Loaded) map[*objc.Image]matchState {
	m := &objectMatcher{imageFile: file, classes: map[string]*classMethods{}}
	for _, class := range file.image.Classes {
		m.class(class.Name).defined = true
	}
	for ref := range methodLists(file.image) {
		m.class(ref.Class).lists = append(m.class(ref.Class).lists, ref)
	}
	var objects []*imageFile
	var wanted []*namesakes
	for _, static := range statics {
		for _, object := range static.Image.Objects() {
			groups, possible := m.namesakesOf(object)
			if possible {
				objects = append(objects, file.evidence.files[object])
			}
			for _, group := range groups {
				if group != nil && !group.wanted {
					group.wanted, wanted = true, append(wanted, group)
				}
			}
		}
	}
	if len(objects) == 0 {
		return nil
	}
	// The image's code is read between the members of a library, which must stay open.
	defer file.input.Release()
	defer file.evidence.trimCode()
	m.index(wanted)
	file.matches = map[uint64][]match{} // an image of two processes is compared twice
	states := map[*objc.Image]matchState{}
	for _, object := range objects {
		states[object.image] = m.compare(object)
	}
	return states
}

func (m *objectMatcher) class(name string) *classMethods {
	if m.classes[name] == nil {
		m.classes[name] = &classMethods{}
	}
	return m.classes[name]
}

func (m *objectMatcher) definesClassOf(object *objc.Image) bool {
	return slices.ContainsFunc(object.Classes, func(class *objc.Class) bool { return m.class(class.Name).defined })
}

// namesakesOf gives the namesakes of each of an object's methods, or nil where it has none. It reports whether the names allow that the object was linked.
func (m *objectMatcher) namesakesOf(object *objc.Image) (groups []*namesakes, possible bool) {
	ownClass := m.definesClassOf(object)
	if !ownClass && (len(object.Classes) > 0 || len(object.Categories) == 0) {
		return nil, false
	}
	for _, method := range methodRefs(object) {
		group := m.class(method.Class).find(sideSelector{method.Side, method.method().Selector})
		if group == nil && !ownClass {
			return nil, false
		}
		groups = append(groups, group)
	}
	return groups, true
}

func (c *classMethods) find(method sideSelector) *namesakes {
	if c.methods == nil {
		c.methods = map[sideSelector]*namesakes{}
		for _, ref := range c.lists {
			listNames := map[string]bool{}
			for _, name := range mergedNames(ref.holderName()) {
				listNames[name] = true
			}
			for ref.Index = range ref.List.Methods {
				key := sideSelector{ref.Side, ref.method().Selector}
				if c.methods[key] == nil {
					c.methods[key] = &namesakes{}
				}
				c.methods[key].entries = append(c.methods[key].entries, &linkedEntry{methodRef: ref, listNames: listNames})
			}
		}
	}
	return c.methods[method]
}

// index reads all that is needed of the image: its entries' owners, in one pass over the symbols, and its names.
func (m *objectMatcher) index(groups []*namesakes) {
	var refs []methodRef
	for _, group := range groups {
		for _, entry := range group.entries {
			refs = append(refs, entry.methodRef)
		}
	}
	owners, reader := m.ownersFromSymbols(refs), m.openCode()
	m.classNames = m.readClassNames()
	for _, group := range groups {
		for i, entry := range group.entries {
			entry.owner = owners[i]
		}
		owners = owners[len(group.entries):]
		if len(group.entries) > 1 {
			group.index(reader)
		}
	}
}

func (n *namesakes) index(reader *code.Reader) {
	n.byName, n.byShape = map[string][]*linkedEntry{}, map[string][]*linkedEntry{}
	listed := map[*objc.Category]bool{}
	for _, entry := range n.entries {
		shapes := []string{""}
		if reader != nil { // the linker may have made a thunk of the function
			function := reader.Function(entry.method().IMP)
			shapes = slices.Compact([]string{function.Shape(), function.Body().Shape()})
		}
		for _, shape := range shapes {
			n.byShape[shape] = append(n.byShape[shape], entry)
		}
		switch {
		case entry.owner.Known:
			n.byName[entry.owner.Category] = append(n.byName[entry.owner.Category], entry)
		case entry.Holder == nil:
			n.unnamed[0] = entry
		case !listed[entry.Holder]:
			n.unnamed[1], listed[entry.Holder] = entry, true
			for name := range entry.listNames {
				n.byName[name] = append(n.byName[name], entry)
			}
		}
	}
}

// compare holds one object's methods against their namesakes.
func (m *objectMatcher) compare(object *imageFile) matchState {
	methods, ownClass := methodRefs(object.image), m.definesClassOf(object.image)
	groups, _ := m.namesakesOf(object.image)
	owners, objectNames := object.ownersFromSymbols(methods), sync.OnceValue(object.readClassNames)
	reader := object.code
	if reader == nil && m.code != nil { // a library has thousands of members, so none stays open
		reader = code.Open(object.image, object.open())
		defer reader.Close()
	}
	var found []foundMatch
	unchanged := 0
	for i, group := range groups {
		fits := func(entry *linkedEntry) bool {
			return entry != nil && m.couldBe(entry, &methods[i], owners[i], objectNames)
		}
		if group == nil || !slices.ContainsFunc(group.named(owners[i].Category, methods[i].holderName()), fits) {
			if !ownClass {
				return absent
			}
			continue
		}
		imps, possible := m.findCode(reader, &methods[i], group, fits)
		if possible {
			unchanged++
		}
		for _, imp := range imps {
			found = append(found, foundMatch{imp, match{object: object, ref: methods[i], category: owners[i].Category, everywhere: len(imps) > 1}})
		}
	}
	switch {
	case !ownClass && len(methods) == 0:
		return absent
	case 2*unchanged <= len(methods) && len(methods) > 0:
		return namesOnly
	}
	for _, f := range found {
		m.matches[f.imp] = append(m.matches[f.imp], f.match)
	}
	if unchanged < len(methods) {
		return mostlySame
	}
	return identical
}

type foundMatch struct {
	imp uint64
	match
}

// named gives some of the entries. If any entry fits a method of that category and list, one of these does.
func (n *namesakes) named(category, list string) []*linkedEntry {
	if n.byName == nil {
		return n.entries
	}
	return slices.Concat(n.unnamed[:], n.byName[category], n.byName[list])
}

// findCode gives the IMPs that are proved to have a method's code, and reports whether any may have it.
// Code that cannot be read shows no change, but proves no owner either.
func (m *objectMatcher) findCode(reader *code.Reader, method *methodRef, group *namesakes, fits func(*linkedEntry) bool) (imps []uint64, possible bool) {
	if reader == nil {
		return nil, true
	}
	function := reader.Function(method.method().IMP)
	shape, entries := function.Shape(), group.entries
	if shape == "" {
		return nil, true
	}
	if group.byShape != nil {
		entries, possible = group.byShape[shape], slices.ContainsFunc(group.byShape[""], fits)
	}
	for _, entry := range entries {
		if !fits(entry) {
			continue
		}
		sameness := code.Match(function, m.code.Function(entry.method().IMP))
		possible = possible || sameness != code.Different
		if sameness == code.Same {
			imps = append(imps, entry.method().IMP)
		}
	}
	return imps, possible
}

// couldBe reports whether an entry could be an object's method, by its symbols or else by the
// names that stripping leaves. Categories are often copied and renamed, so equal code is not enough.
func (m *objectMatcher) couldBe(entry *linkedEntry, method *methodRef, owner objc.Owner, objectNames func() map[string]bool) bool {
	switch {
	case entry.owner.Known:
		return entry.owner.Category == owner.Category
	case method.Holder == nil:
		return entry.Holder == nil
	case entry.Holder == nil && !m.macho.AppleLinked: // lld keeps no trace of a category that it merges into its class
		return true
	case entry.listNames[method.Holder.Name] || m.classNames[method.Holder.Name]:
		return true
	default: // Swift keeps its names elsewhere
		return !objectNames()[method.Holder.Name]
	}
}
