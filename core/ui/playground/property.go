package playground

import (
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

const propertyKeyword = "@property"

// declareProperty reads a line such as @property (class, copy) NSString *name, *title. Only the names and the side are kept.
func (e *editor) declareProperty(at place, line string) error {
	rest, side, sign := strings.TrimSpace(strings.TrimPrefix(line, propertyKeyword)), objc.Instance, ""
	if attributes, after, closed := strings.Cut(rest, ")"); closed && strings.HasPrefix(rest, "(") {
		rest = after
		if slices.Contains(words(attributes), "class") {
			side, sign = objc.Meta, objc.Meta.Sign()
		}
	}
	var declared []scene.Property
	for _, name := range propertyNames(rest) {
		if !scene.IsIdentifier(name) {
			return text.New("edit.badMember", "line", text.Clip(line))
		}
		declared = append(declared, scene.Property{Name: sign + name})
	}
	index, body := e.makeRoom(at, properties), e.body(at)
	body.Properties, e.show = slices.Insert(body.Properties, index, declared...), Show{Side: diagram.SideName(side), Array: "properties"}
	return nil
}

// propertyNames gives the names that follow a property's type. One that is missing is empty.
func propertyNames(declaration string) (names []string) {
	declaration = withoutGroups(declaration, '<', '>')
	_, inParentheses, _ := strings.Cut(declaration, "(")
	if strings.HasPrefix(inParentheses, "^") || strings.HasPrefix(inParentheses, "*") { // a block or a function pointer
		declaration, _, _ = strings.Cut(inParentheses[1:], ")")
	}
	needed := 2 // a type and a name, and after a comma only a name
	for part := range strings.SplitSeq(withoutGroups(declaration, '(', ')'), ",") {
		name := ""
		for i, word := range words(part) {
			if i < needed || !looksLikeMacro(word) {
				name = word
			}
		}
		names, needed = append(names, name), 1
	}
	return names
}

// withoutGroups puts a space in place of each group that two characters enclose.
func withoutGroups(source string, opening, closing rune) string {
	depth := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == opening:
			depth++
		case r == closing && depth > 0:
			depth--
		case depth == 0:
			return r
		}
		return ' '
	}, source)
}

func words(source string) []string {
	return strings.FieldsFunc(source, func(r rune) bool { return strings.ContainsRune(" \t,*(", r) })
}

func propertyLine(property scene.Property) string {
	if name, ofClass := strings.CutPrefix(property.Name, objc.Meta.Sign()); ofClass {
		return propertyKeyword + " (class) " + name
	}
	return propertyKeyword + " " + property.Name
}
