package origin

import (
	"slices"
	"strings"

	"catscan/core/objc"
)

// Holder is a given file, or a member of one, that defines a category.
type Holder struct {
	Image    *objc.Image
	Category string
	// Class is empty where a stripped image has only the category's name left.
	Class string
}

// FindHolders gives everything read that defines a category of that name, in any case.
func (e *Evidence) FindHolders(category string) []Holder {
	if e.holders == nil {
		e.holders = map[string][]Holder{}
		for _, file := range e.all {
			file.listCategories(e.holders)
		}
	}
	return e.holders[strings.ToLower(category)]
}

func (file *imageFile) listCategories(holders map[string][]Holder) {
	seen, names := map[Holder]bool{}, map[string]bool{}
	add := func(category, class string) {
		if holder := (Holder{file.image, category, class}); category != "" && !seen[holder] {
			key := strings.ToLower(category)
			seen[holder], names[category], holders[key] = true, true, append(holders[key], holder)
		}
	}
	for _, category := range file.image.Categories {
		for _, name := range append(mergedNames(category.Name), category.Name) {
			add(name, category.Class.Name)
		}
	}
	if file.image.Kind.Static() {
		return
	}
	refs := methodRefs(file.image)
	owners := file.ownersFromSymbols(refs)
	for i, owner := range owners {
		add(owner.Category, refs[i].Class)
	}
	if slices.ContainsFunc(owners, func(owner objc.Owner) bool { return !owner.Known }) {
		for _, name := range file.leftoverNames(names) {
			add(name, "")
		}
	}
}

// mergedNames splits the name of a category that a linker named after all its parts.
func mergedNames(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return r == '|' || r == ',' })
}

// IsMergedName reports whether a category is named after several that the linker merged.
func IsMergedName(name string) bool { return len(mergedNames(name)) > 1 }

// readClassNames gives the strings of __objc_classname, where Apple's linkers leave the names of the categories that they merge.
func (file *imageFile) readClassNames() map[string]bool {
	set := map[string]bool{}
	if file.macho.HasSection("__objc_classname") {
		_, names := file.open().ReadClassNames()
		for name := range strings.SplitSeq(string(names), "\x00") {
			set[name] = true
		}
	}
	return set
}

// leftoverNames gives the strings of __objc_classname that nothing in use accounts for.
func (file *imageFile) leftoverNames(used map[string]bool) []string {
	var protocols func(*objc.ProtocolList)
	protocols = func(list *objc.ProtocolList) {
		for _, protocol := range list.Entries() {
			if !used[protocol.Name] {
				used[protocol.Name] = true
				protocols(protocol.Adopted)
			}
		}
	}
	for _, class := range file.image.Classes {
		protocols(class.Protocols)
	}
	for _, category := range file.image.Categories {
		protocols(category.Protocols)
	}
	for _, class := range file.image.Classes {
		used[class.RuntimeName] = true
	}
	var leftover []string
	for name := range file.readClassNames() {
		if len(name) > 1 && isIdentifier([]byte(name)) && !used[name] {
			leftover = append(leftover, name)
		}
	}
	slices.Sort(leftover)
	return leftover
}

// FindImplementers gives everything read, in any process or in none, that has a method of that name.
func (e *Evidence) FindImplementers(selector string) (images []*objc.Image) {
	for _, file := range e.all {
		for ref := range methodLists(file.image) {
			if countIn(ref.List, selector) > 0 {
				images = append(images, file.image)
				break
			}
		}
	}
	return images
}
