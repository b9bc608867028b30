package explain

import (
	"slices"

	"catscan/core/launch/hook"
	"catscan/core/text"
)

// hookSteps gives each hook of the message, in the order of installation.
func (l *Lookup) hookSteps() (lines []Line) {
	if l.Chain == nil {
		return nil
	}
	for _, h := range l.Chain.Hooks {
		lines = append(lines, Line{1, h.Line()})
	}
	return lines
}

// Verdict says what answers the message after launch, and what could not be seen on the way.
func (l *Lookup) Verdict() text.Message {
	switch {
	case l.isHooked():
		return text.Paragraph(l.Chain.Summary(), l.caveat)
	case l.Search.Answered():
		return text.Paragraph(l.searchVerdict(), l.Chain.Summary(), l.caveat)
	default:
		return text.Paragraph(l.searchVerdict(), l.Chain.Summary())
	}
}

// Answered reports whether anything answers the message: a method, or a hook that added one.
func (l *Lookup) Answered() bool { return l.Search.Answered() || l.isHooked() }

// isHooked reports whether a +load has swizzled the method.
func (l *Lookup) isHooked() bool { return l.Chain != nil && len(l.Chain.Codes) > 0 }

// hookedClasses gives a lookup for each class in which a selector is hooked, unless the class has one already.
func hookedClasses(hooks *hook.Set, q Query, known []*Lookup) []*Lookup {
	for _, h := range hooks.All {
		same := func(l *Lookup) bool { return l.Side == h.Target.Side && hook.SameClass(l.Class, h.Class) }
		if h.Target.Selector == q.Selector && slices.Contains(q.Sides, h.Target.Side) && !slices.ContainsFunc(known, same) {
			known = append(known, newLookup(h.Class, h.Target.Side, q.Selector))
		}
	}
	return known
}
