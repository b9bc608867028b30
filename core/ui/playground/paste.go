package playground

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/scene"
	"catscan/core/text"
)

const (
	interfaceKeyword      = "@interface"
	implementationKeyword = "@implementation"
)

// declareAll adds what a line, a pasted list or an @interface declares. Where only some of it is refused, the rest is
// added, and the refused lines are kept in e.left.
func (e *editor) declareAll(at place, source string) error {
	all := statements(source)
	lines, others := membersAmong(all)
	switch {
	case len(lines) == 0:
		return text.New("edit.badMember", "line", text.Clip(strings.TrimSpace(source)))
	case len(all) == 1:
		return e.declare(at, lines[0])
	}
	declared := map[memberKey]bool{}
	for _, key := range memberKeys(e.body(at), e.categoryName(at)) {
		declared[key] = true
	}
	var reason error
	for _, line := range lines {
		if err := e.declareOnce(at, withoutUnknownTypes(line), declared); err != nil {
			e.left, reason = append(e.left, line), cmp.Or(reason, err)
		}
	}
	if len(e.left) == len(lines) {
		return reason
	}
	if len(others) > 0 {
		e.left, reason = append(e.left, others...), cmp.Or(reason, error(text.New("edit.otherInterface", "line", text.Clip(others[0]))))
	}
	if reason != nil {
		e.leftReason = text.New("edit.left", "reason", reason)
	}
	return nil
}

// declareOnce adds one line of a list, unless it declares again something that is in declared.
func (e *editor) declareOnce(at place, line string, declared map[memberKey]bool) error {
	body := e.body(at)
	before, touched, show := *body, e.touched, e.show
	err := e.declare(at, line)
	added := memberKeys(&scene.Body{
		Methods: body.Methods[len(before.Methods):], Properties: body.Properties[len(before.Properties):],
		Protocols: body.Protocols[len(before.Protocols):], Swizzles: body.Swizzles[len(before.Swizzles):],
	}, "")
	if index := slices.IndexFunc(added, func(key memberKey) bool { return declared[key] }); index >= 0 {
		err = added[index].refusal()
	}
	if err != nil {
		*body, e.touched, e.show = before, touched, show
		return err
	}
	for _, key := range added {
		declared[key] = true
	}
	return nil
}

// withoutUnknownTypes reduces a method to its selector if it names a type that only its own project declares.
func withoutUnknownTypes(line string) string {
	if signed, ok := scene.SelectorOfUntyped(line); ok {
		return signed
	}
	return line
}

// membersAmong picks the statements that declare members. In source code these are inside the first @interface or
// @implementation. others holds any later ones whole, as they belong on other cards.
func membersAmong(statements []string) (members, others []string) {
	opens := func(line string) bool {
		return strings.HasPrefix(line, interfaceKeyword) || strings.HasPrefix(line, implementationKeyword)
	}
	inside, opened := !slices.ContainsFunc(statements, opens), 0
	for _, line := range statements {
		keyword, _, _ := strings.Cut(line, " ")
		if opens(line) {
			inside = true
			opened++
		}
		switch {
		case !inside:
		case opened > 1:
			others = append(others, line)
		case opens(line) && strings.HasSuffix(line, ">") && strings.Contains(line, "<"):
			for name := range strings.SplitSeq(line[strings.LastIndexByte(line, '<')+1:len(line)-1], ",") {
				members = append(members, "<"+strings.TrimSpace(name)+">")
			}
		case opens(line), slices.Contains([]string{"@end", "@optional", "@required", "@synthesize", "@dynamic", "@protocol", "@class"}, keyword):
		default:
			members = append(members, line)
		}
		inside = inside && (keyword != "@end" || opened == 0)
	}
	return members, others
}
