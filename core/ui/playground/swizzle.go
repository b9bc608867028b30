package playground

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

// skipsOriginal ends the line of a hook that does not call what it replaces.
const skipsOriginal = "skipsOriginal"

func isSwizzle(line string) bool {
	kind, _, _ := strings.Cut(line, " ")
	return slices.Contains(scene.SwizzleKinds, kind)
}

// declareSwizzle reads a line such as "exchange -viewDidAppear: -ads_appear:". Either method may be written with its class.
func (e *editor) declareSwizzle(at place, line string) error {
	parts := fieldsOutsideBrackets(line)
	swizzle := scene.Swizzle{Kind: parts[0], SkipsOriginal: parts[len(parts)-1] == skipsOriginal}
	if swizzle.SkipsOriginal {
		parts = parts[:len(parts)-1]
	}
	if len(parts) < 2 || len(parts) > 3 {
		return text.New("exchange.badLine", "line", text.Clip(line))
	}
	swizzle.Class, swizzle.Method = splitMethod(parts[1])
	if len(parts) > 2 {
		swizzle.WithClass, swizzle.With = splitMethod(parts[2])
	}
	if err := swizzle.Check(); err != nil {
		return err
	}
	index, body := e.makeRoom(at, swizzles), e.body(at)
	body.Swizzles = slices.Insert(body.Swizzles, index, swizzle)
	if at.memberList != swizzles {
		e.completeSwizzle(body, swizzle)
	}
	side := objc.Instance
	if strings.HasPrefix(swizzle.Method, objc.Meta.Sign()) {
		side = objc.Meta
	}
	e.show = Show{Side: diagram.SideName(side), Array: "methods", Track: diagram.TrackHooks}
	return nil
}

// fieldsOutsideBrackets splits a line at its spaces, but keeps -[Class selector] in one piece.
func fieldsOutsideBrackets(line string) []string {
	var fields []string
	for word := range strings.FieldsSeq(line) {
		if last := len(fields) - 1; last >= 0 && strings.Contains(fields[last], "[") && !strings.HasSuffix(fields[last], "]") {
			fields[last] += " " + word
		} else {
			fields = append(fields, word)
		}
	}
	return fields
}

// completeSwizzle adds the +load that makes a body's new swizzle, and the hook's method, where they are missing.
func (e *editor) completeSwizzle(body *scene.Body, swizzle scene.Swizzle) {
	addLoad(body)
	if swizzle.With != "" && swizzle.Class+swizzle.WithClass == "" && !e.defines(swizzle.With) {
		body.Methods = append(body.Methods, scene.Method{Name: swizzle.With})
	}
}

// defines reports whether anything in the scene has a method of that sign and selector.
func (e *editor) defines(signed string) bool {
	matches := func(method scene.Method) bool { return signedSelector(method) == signed }
	return slices.ContainsFunc(e.Images, func(image *scene.Image) bool {
		return slices.ContainsFunc(image.Bodies(), func(body *scene.Body) bool { return slices.ContainsFunc(body.Methods, matches) })
	})
}

// splitMethod takes the class out of -[Class selector], and leaves -selector as it is.
func splitMethod(written string) (class, signed string) {
	if side, class, _, selector, ok := objc.ParseMethodName(written); ok {
		return class, side.Sign() + strings.TrimSpace(selector)
	}
	return "", written
}

// swizzleLine writes a swizzle as declareSwizzle reads it.
func swizzleLine(swizzle scene.Swizzle) string {
	parts := []string{cmp.Or(swizzle.Kind, scene.SwizzleKinds[0])}
	add := func(class, signed string) {
		switch {
		case signed == "":
		case class == "":
			parts = append(parts, signed)
		default:
			parts = append(parts, signed[:1]+"["+class+" "+signed[1:]+"]")
		}
	}
	add(swizzle.Class, swizzle.Method)
	add(swizzle.WithClass, swizzle.With)
	if swizzle.SkipsOriginal {
		parts = append(parts, skipsOriginal)
	}
	return strings.Join(parts, " ")
}

// swizzlesByOwner holds swizzles under the class and the category that wrote their +load, which a merged list may hide.
type swizzlesByOwner map[[2]string][]scene.Swizzle

func (s swizzlesByOwner) add(class, category string, body *scene.Body) {
	if at := slices.IndexFunc(body.Methods, func(m scene.Method) bool { return m.IsLoad() }); at >= 0 && body.Methods[at].Owner != nil {
		category = *body.Methods[at].Owner
	}
	key := [2]string{class, category}
	s[key] = append(s[key], body.Swizzles...)
}

// take gives a rewritten body its swizzles back. Of two categories with one name, the first gets them.
func (s swizzlesByOwner) take(class, category string) []scene.Swizzle {
	key := [2]string{class, category}
	defer delete(s, key)
	return s[key]
}
