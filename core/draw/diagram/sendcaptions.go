package diagram

import (
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

func (s *search) title() text.Message {
	return text.New("send.title", "method", objc.MethodName(s.side, s.class.Name, "", s.Selector))
}

func (s *search) visitHeading(visit attach.Stop, depth int) text.Message {
	methods := text.New("send.instanceMethods")
	if visit.Side == objc.Meta {
		methods = text.New("send.classMethods")
	}
	switch {
	case depth == 0:
		return text.New("send.receiver", "class", visit.Class.Name, "methods", methods)
	case visit.Side != s.side:
		return text.New("send.root", "class", visit.Class.Name)
	}
	return text.New("send.superclass", "class", visit.Class.Name, "methods", methods)
}

// searchMethod says what a stop holds and, once it is searched, how.
func searchMethod(at searchStop, searched bool) text.Message {
	entries := attach.CountMethods(at.lists)
	switch {
	case at.unknown:
		return text.New("send.unread")
	case !searched || entries == 0:
		return text.New("send.entries", "count", entries)
	case len(at.lists) > 1:
		return text.New("send.each", "count", entries)
	case at.lists[0].Relative:
		return text.New("send.linear", "count", entries, "probes", at.probes())
	}
	return text.New("send.binary", "count", entries)
}

func (s *search) panels() []Panel {
	at := s.stops[s.step]
	const classLine, listLine, searchLine, hitLine, forwardLine = 0, 1, 2, 3, 4
	purpose, why, current := text.New("send.missTitle"), text.New("send.missWhy"), searchLine
	switch {
	case s.HideVerdicts:
		return []Panel{{Title: s.say(text.New("send.hiddenTitle")), Text: s.say(why), Code: []CodeLine{}}}
	case at.declared:
		purpose, why, current = text.New("send.hitTitle"), text.New("send.declaredWhy", "class", at.class.Name), hitLine
	case s.step == s.hit:
		imp := at.found[0].Method().IMP
		purpose, why, current = text.New("send.hitTitle"), text.New("send.binaryWhy", "imp", imp), hitLine
		if at.lists[0].Relative {
			why = text.New("send.linearWhy", "imp", imp)
		}
	case at.unknown:
		purpose, why = text.New("send.maybeTitle"), text.New("send.maybeWhy", "class", at.class.Name)
	case s.step == len(s.stops)-1 && s.certain:
		purpose, why, current = text.New("send.nowhereTitle"), text.New("send.nowhereWhy"), forwardLine
	case len(at.lists) == 0:
		current = listLine
	}
	how := "search"
	if len(at.lists) == 1 {
		how = "binarySearch"
		if at.lists[0].Relative {
			how = "linearSearch"
		}
	}
	const indent = "\u00a0\u00a0" // neither SVG nor HTML collapses these
	code := []CodeLine{
		classLine:   {Text: "for cls = receiver.isa and up:"},
		listLine:    {Text: indent + "for list in cls.methods:"},
		searchLine:  {Text: indent + indent + "m = " + how + "(list, sel)"},
		hitLine:     {Text: indent + indent + "if m: return m.imp"},
		forwardLine: {Text: "resolve, or forward"},
	}
	code[current].Current = true
	return []Panel{{
		Title: s.say(text.New("step.title", "step", s.step+1, "steps", s.steps, "purpose", purpose)), Text: s.say(why),
		CodeTitle: s.say(text.New("send.codeTitle")), Code: code,
	}}
}
