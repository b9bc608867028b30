package playground

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

const (
	interfaceKeyword      = "@interface"
	implementationKeyword = "@implementation"
)

// declaresNoMember holds the first words of the statements that a paste passes over.
var declaresNoMember = []string{"@end", "@optional", "@required", "@synthesize", "@dynamic", "@protocol", "@class", "static", "extern", "typedef"}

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
	// Source code may name a member twice, as in an @interface and its @implementation. A plain list may not.
	isCode := slices.ContainsFunc(all, func(line string) bool { return blockName(line) != "" })
	mayRepeat := map[memberKey]bool{}
	for _, key := range memberKeys(e.body(at), e.categoryName(at)) {
		mayRepeat[key] = false
	}
	var reason error
	for _, line := range lines {
		if err := e.declareOnce(at, withoutUnknownTypes(line), mayRepeat, isCode); err != nil {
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

// declareOnce adds one line of a list, unless it declares a member again. mayRepeat has a key for each member so far,
// and says whether a repeat of it is passed over or refused.
func (e *editor) declareOnce(at place, line string, mayRepeat map[memberKey]bool, isCode bool) error {
	body := e.body(at)
	before, touched, show := *body, e.touched, e.show
	err := e.declare(at, line)
	added := memberKeys(&scene.Body{
		Methods: body.Methods[len(before.Methods):], Properties: body.Properties[len(before.Properties):],
		Protocols: body.Protocols[len(before.Protocols):], Swizzles: body.Swizzles[len(before.Swizzles):],
	}, "")
	repeated := false
	for _, key := range added {
		allowed, declared := mayRepeat[key]
		repeated = repeated || declared
		if declared && !allowed {
			err = key.refusal()
		}
	}
	if err != nil || repeated {
		*body, e.touched, e.show = before, touched, show
		return err
	}
	for _, key := range added {
		mayRepeat[key] = isCode
	}
	return nil
}

// withoutUnknownTypes reduces a method to its selector if it names a type that only its own project declares.
func withoutUnknownTypes(line string) string {
	if signed, ok := scene.SelectorDespiteUnknownType(line); ok {
		return signed
	}
	return line
}

// blockName gives the class or category that an @interface or an @implementation is about, or "" for any other statement.
// A class extension counts as its class.
func blockName(line string) string {
	keyword, rest, _ := strings.Cut(line, " ")
	if keyword != interfaceKeyword && keyword != implementationKeyword {
		return ""
	}
	class, _, _ := strings.Cut(strings.NewReplacer(":", " ", "(", " ", "<", " ").Replace(rest), " ")
	_, category, _ := strings.Cut(rest, "(")
	category, _, _ = strings.Cut(category, ")")
	return objc.CategoryName(class, strings.TrimSpace(category))
}

// membersAmong picks the statements that declare members. In source code these are inside the blocks of the first class
// or category. others holds the first lines of any other blocks, which belong on other cards.
func membersAmong(statements []string) (members, others []string) {
	first := ""
	for _, line := range statements {
		first = cmp.Or(first, blockName(line))
	}
	inside := first == ""
	for _, line := range statements {
		switch keyword, _, _ := strings.Cut(line, " "); {
		case blockName(line) == "":
			inside = inside && (keyword != "@end" || first == "")
			if inside && !slices.Contains(declaresNoMember, keyword) {
				members = append(members, line)
			}
		case blockName(line) == first:
			inside, members = true, append(members, protocolLinesOf(line)...)
		default:
			inside, others = false, append(others, line)
		}
	}
	return members, others
}

// protocolLinesOf gives a line for each protocol at the end of an @interface's first line. Pointers there are the type
// arguments of its superclass.
func protocolLinesOf(header string) (lines []string) {
	start := strings.LastIndexByte(header, '<')
	if start < 0 || !strings.HasSuffix(header, ">") || strings.Contains(header[start:], "*") {
		return nil
	}
	for name := range strings.SplitSeq(header[start+1:len(header)-1], ",") {
		lines = append(lines, protocolLine(scene.Protocol{Name: strings.TrimSpace(name)}))
	}
	return lines
}
