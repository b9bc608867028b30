package view

import (
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/explain"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// maxMethods bounds the methods listed for a query: a letter or two matches nearly all.
const maxMethods = 300

// search finds the classes, categories and methods that a query may mean, and offers to look it up as a message.
func (v *View) search(query string) []section {
	q := explain.ParseQuery(query)
	lookUp := section{kind: "action", heading: text.New("view.lookUp", "name", q.Name()), target: &Destination{View: "lookup", Message: query}}
	var found []section
	switch {
	case q.Selector == "":
		found = withoutEmpty(v.searchClasses(q.Class))
		if q.Category != "" {
			found = append(withoutEmpty(v.searchCategories(q.Class, q.Category)), found...)
		}
	case q.Class != "":
		found = withoutEmpty(v.searchMethods(q))
	default:
		lookUp.detail = text.New("view.lookUpDetail")
		found = withoutEmpty(v.searchClasses(q.Word()), v.searchCategories("", q.Word()), v.searchMethods(q))
	}
	// Enter takes the first row, so that is the class where one matches.
	if len(found) > 0 && found[0].classes != nil && q.Category == "" {
		return slices.Insert(found, 1, lookUp)
	}
	return slices.Insert(found, 0, lookUp)
}

func (v *View) searchClasses(query string) section {
	word := strings.ToLower(query)
	var exact, rest []*dyld.Class
	for _, classes := range [][]*dyld.Class{v.flagged, v.extended, v.hooked, v.sortedOthers()} {
		for _, class := range classes {
			switch {
			case word == "" || !containsFold(class.Name, word):
			case len(class.Name) == len(word):
				exact = append(exact, class)
			default:
				rest = append(rest, class)
			}
		}
	}
	classes := slices.Concat(exact, rest)
	return section{kind: "heading", heading: text.New("view.classes", "count", len(classes)), classes: classes}
}

// searchCategories knows only those that are attached. The lookup finds the
// merged ones and every file that defines one, but needs a pass over all symbols.
func (v *View) searchCategories(className, name string) section {
	found, word, className := section{kind: "heading"}, strings.ToLower(name), strings.ToLower(className)
	for _, class := range slices.Concat(v.flagged, v.extended) {
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			if word != "" && containsFold(category.Name, word) && containsFold(class.Name, className) {
				found.rows = append(found.rows, func(v *View) ClassRow {
					return ClassRow{
						Kind: "code", Title: text.Printable(class.Name + " (" + category.Name + ")"),
						Detail: text.Printable(category.Image.Container().Name()), Target: &Destination{Class: v.ClassKey(class)},
					}
				})
			}
		}
	}
	found.heading = text.New("view.categories", "count", len(found.rows))
	return found
}

func (v *View) searchMethods(q explain.Query) section {
	found := section{kind: "heading", heading: text.New("view.firstMethods", "count", maxMethods)}
	word := strings.ToLower(q.Selector)
	var lists []attach.List
	var selectors []string
	for _, classes := range [][]*dyld.Class{v.flagged, v.extended, v.hooked, v.sortedOthers()} {
		for _, class := range classes {
			for _, side := range q.Sides {
				lists, selectors = attach.AppendAllLists(lists[:0], class, side), selectors[:0]
				for _, list := range lists {
					for i := range list.Methods {
						selector := list.Methods[i].Selector
						if !containsFold(selector, word) || slices.Contains(selectors, selector) {
							continue
						}
						if len(found.rows) == maxMethods {
							return found
						}
						selectors, found.rows = append(selectors, selector), append(found.rows, methodRow(class, side, selector, list.Image))
					}
				}
			}
		}
	}
	found.heading = text.New("view.methods", "count", len(found.rows))
	return found
}

func methodRow(class *dyld.Class, side objc.Side, selector string, image *objc.Image) func(*View) ClassRow {
	return func(v *View) ClassRow {
		target := v.methodDestination(class, side, selector)
		return ClassRow{Kind: "code", Title: text.Printable(objc.MethodName(side, class.Name, "", selector)), Detail: text.Printable(image.Container().Name()), Target: &target}
	}
}

// methodDestination opens a class with a selector marked, and with its finding if it has one.
func (v *View) methodDestination(class *dyld.Class, side objc.Side, selector string) Destination {
	if f := v.methodFinding(class, side, selector); f != nil {
		return v.destinationOf(f)
	}
	return Destination{Class: v.ClassKey(class), Side: diagram.SideName(side), Selector: text.Printable(selector)}
}

// containsFold reports whether a name holds a lower-case word, in any case. It
// runs on every selector for every key pressed, and in WebAssembly IndexByte is
// several times as fast as a loop.
func containsFold(name, word string) bool {
	if len(name) < len(word) || word == "" {
		return word == ""
	}
	const caseBit = 'a' - 'A'
	starts := name[:len(name)-len(word)+1]
	for _, first := range [...]byte{word[0], word[0] ^ caseBit} {
		for at := 0; ; at++ {
			skipped := strings.IndexByte(starts[at:], first)
			if skipped < 0 {
				break
			}
			at += skipped
			if strings.EqualFold(name[at:at+len(word)], word) {
				return true
			}
		}
	}
	return false
}
