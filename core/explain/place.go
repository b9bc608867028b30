package explain

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// FindPlaced gives those of a process's definitions that are in the query's Place, or at its Address, with their owners.
func (q Query) FindPlaced(result *check.Result, definitions []*origin.Definition) []*origin.Definition {
	keep := func(wanted func(*origin.Definition) bool) []*origin.Definition {
		return slices.DeleteFunc(slices.Clone(definitions), func(d *origin.Definition) bool { return !wanted(d) })
	}
	if slices.Contains(sourceExtensions, path.Ext(q.Place)) {
		result.Evidence.FindOwnersAndLines(definitions)
	} else {
		result.Evidence.FindOwners(definitions)
	}
	if q.Address == nil {
		return keep(func(d *origin.Definition) bool { return isFrom(d, q.Place) })
	}
	// The addresses of every framework start at zero, so a file that the line names counts too.
	words := strings.FieldsFunc(q.Place, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;`、，；：", r) })
	files := slices.DeleteFunc(words, func(word string) bool {
		return len(path.Ext(word)) <= 1 && !slices.ContainsFunc(result.Process.Images, func(image *objc.Image) bool { return slices.Contains(namesOf(image), word) })
	})
	return keep(func(d *origin.Definition) bool {
		return isAt(d, *q.Address) && (len(files) == 0 || slices.ContainsFunc(files, func(file string) bool { return isFrom(d, file) }))
	})
}

func namesOf(image *objc.Image) []string {
	return []string{image.Path, image.Name(), origin.ProductName(image)}
}

// isFrom reports whether a name, with more or fewer of its folders, is that of a definition's object, source file, library or image.
func isFrom(d *origin.Definition, name string) bool {
	_, member := origin.SplitObject(d.Owner.Object)
	places := append(namesOf(d.List.Image.Container()), d.Owner.Place(), member, d.Owner.File, d.Library())
	return slices.ContainsFunc(places, func(place string) bool {
		return place != "" && name != "" && (strings.HasSuffix("/"+place, "/"+name) || strings.HasSuffix(name, "/"+place))
	})
}

// isAt reports whether an address is that of a definition's code, of its list, or of the category or class that has the list.
func isAt(d *origin.Definition, address uint64) bool {
	switch {
	case address == d.Address(), address == d.List.Address:
		return true
	case d.List.Category != nil:
		return address == d.List.Category.Address
	default:
		return address == d.Class.Def.Address[d.Side]
	}
}

// findPlace finds the methods in the object or source file asked for, or at the address.
func (e *Explanation) findPlace() {
	if e.Place == "" {
		return
	}
	var classes []*Class
	var all []*origin.Definition
	for _, class := range e.Process.Classes {
		c := &Class{Class: class, Definitions: origin.ClassDefinitions(class)}
		classes, all = append(classes, c), append(all, c.Definitions...)
	}
	e.Placed = e.FindPlaced(e.Result, all)
	placed := map[*origin.Definition]bool{}
	for _, d := range e.Placed {
		placed[d] = true
	}
	isPlaced := func(d *origin.Definition) bool { return placed[d] }
	for _, c := range classes {
		if slices.ContainsFunc(c.Definitions, isPlaced) {
			e.placeLines = append(e.placeLines, e.fateLines(c, isPlaced)...)
		}
	}
	switch {
	case len(e.Placed) == 0:
	case e.Address != nil:
		e.placeLines = slices.Insert(e.placeLines, 0, Line{0, text.New("answer.address", "address", *e.Address)})
	default:
		e.placeLines = slices.Insert(e.placeLines, 0, Line{0, text.New("answer.category", "category", e.Place, "count", len(e.Placed))})
	}
}
