package playground

import (
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
)

// declare adds the member that a line of source declares to a class or a category, or replaces a member with it.
func (e *editor) declare(at place, line string) error {
	line = strings.Trim(line, "; \t")
	e.show = Show{Side: diagram.SideName(objc.Instance)}
	switch {
	case strings.HasPrefix(line, propertyKeyword):
		return e.declareProperty(at, line)
	case strings.HasPrefix(line, "<") && strings.HasSuffix(line, ">"):
		return e.declareProtocols(at, line)
	case strings.HasPrefix(line, objc.Instance.Sign()), strings.HasPrefix(line, objc.Meta.Sign()):
		return e.declareMethod(at, line)
	case isSwizzle(line):
		return e.declareSwizzle(at, line)
	default:
		return text.New("edit.badMember", "line", text.Clip(line))
	}
}

// makeRoom removes the member that an edit replaces, if any, and returns the index for the new one in its list.
func (e *editor) makeRoom(at place, memberList int) int {
	if at.member >= 0 {
		e.removeMember(at)
	}
	if at.member < 0 || at.memberList != memberList {
		at.memberList = memberList
		at.member = e.memberCount(at)
	}
	e.touched = at
	return at.member
}

func (e *editor) removeMember(at place) {
	switch body := e.body(at); at.memberList {
	case methods:
		body.Methods = slices.Delete(body.Methods, at.member, at.member+1)
	case properties:
		body.Properties = slices.Delete(body.Properties, at.member, at.member+1)
	case swizzles:
		body.Swizzles = slices.Delete(body.Swizzles, at.member, at.member+1)
	default:
		body.Protocols = slices.Delete(body.Protocols, at.member, at.member+1)
	}
}

func (e *editor) declareMethod(at place, line string) error {
	body, method := e.body(at), scene.Method{Name: line}
	side, _, err := method.Entry()
	if err != nil {
		return err
	}
	if at.memberList == methods {
		old := body.Methods[at.member]
		method.Owner, method.Unknown, method.Object = old.Owner, old.Unknown, old.Object
	}
	index := e.makeRoom(at, methods)
	body.Methods, e.show = slices.Insert(body.Methods, index, method), Show{Side: diagram.SideName(side), Array: "methods"}
	return nil
}

func (e *editor) declareProtocols(at place, line string) error {
	var adopted []scene.Protocol
	for name := range strings.SplitSeq(line[1:len(line)-1], ",") {
		if name = strings.TrimSpace(name); !scene.IsIdentifier(name) {
			return text.New("edit.badName", "name", text.Clip(name))
		}
		adopted = append(adopted, scene.Protocol{Name: name})
	}
	index, body := e.makeRoom(at, protocols), e.body(at)
	body.Protocols, e.show.Array = slices.Insert(body.Protocols, index, adopted...), "protocols"
	return nil
}

// memberLines writes each list of a body as declare reads it.
func memberLines(body *scene.Body) (lines [swizzles + 1][]string) {
	for _, method := range body.Methods {
		lines[methods] = append(lines[methods], method.Name)
	}
	for _, property := range body.Properties {
		lines[properties] = append(lines[properties], propertyLine(property))
	}
	for _, protocol := range body.Protocols {
		lines[protocols] = append(lines[protocols], protocolLine(protocol))
	}
	for _, swizzle := range body.Swizzles {
		lines[swizzles] = append(lines[swizzles], swizzleLine(swizzle))
	}
	return lines
}

func protocolLine(protocol scene.Protocol) string { return "<" + protocol.Name + ">" }
