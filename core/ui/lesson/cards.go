package lesson

import (
	"path"
	"strconv"
	"strings"

	"catscan/core/draw/sketch"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// toneOf gives each class, category and file one colour throughout the course.
func toneOf(name string) sketch.Tone {
	switch strings.TrimSuffix(name, path.Ext(name)) {
	case "Animal", "Goods", "TestObject", "Crowded":
		return sketch.OfClass
	case "Eat", "V1", "Test":
		return sketch.OfCategory
	case "Play", "V2":
		return sketch.OfCategory + 1
	case "Common", "Zoo", "Food", "Strings":
		return sketch.OfCategory + 2
	case "Toy":
		return sketch.OfCategory + 3
	case "Dog":
		return sketch.OfCategory + 4
	}
	return sketch.Neutral
}

// questionCard stands where the answer to a question will be drawn.
func questionCard(title string) sketch.Card {
	return sketch.Card{Title: title, Dashed: true, Rows: []sketch.CardRow{{Name: unknown, Mark: sketch.Highlighted}}}
}

func methodRows(side objc.Side, list *objc.MethodList) []sketch.CardRow {
	var rows []sketch.CardRow
	for _, method := range list.Entries() {
		rows = append(rows, sketch.CardRow{Name: side.Sign() + method.Selector})
	}
	return rows
}

// verdict marks one of a selector's definitions, which are in lookup order.
func verdict(definitions []*origin.Definition, index int) sketch.Mark {
	switch {
	case len(definitions) < 2:
		return sketch.Unmarked
	case index == 0:
		return sketch.Runs
	}
	return sketch.Shadowed
}

// listCard shows an instance method list under the name of its class or category.
func (p program) listCard(list attach.List) sketch.Card {
	return sketch.Card{Title: qualifiedName(p.class.Name, list.Name()), Tone: toneOf(p.holder(list)), Rows: methodRows(objc.Instance, list.MethodList)}
}

// qualifiedName writes Class or Class (Category).
func qualifiedName(class, category string) string {
	if category == "" {
		return class
	}
	return class + " (" + category + ")"
}

func subscript(i int) string { return "[" + strconv.Itoa(i) + "]" }
