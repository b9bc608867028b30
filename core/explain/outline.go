package explain

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Line is a line of an outline.
type Line struct {
	Depth int
	Text  text.Message
}

// Outline gives the whole explanation as lines.
func (e *Explanation) Outline() []Line {
	var lines []Line
	if suggestion := e.Suggestion(); !suggestion.IsZero() {
		lines = append(lines, Line{0, suggestion})
	}
	for _, l := range e.Lookups {
		lines = slices.Concat(lines, []Line{{0, text.Plain(l.Name())}}, l.Steps(), []Line{{1, l.Verdict()}})
	}
	return append(lines, e.Remarks()...)
}

// Suggestion offers other class names where the one asked about may be mistyped.
func (e *Explanation) Suggestion() text.Message {
	if e.Class == "" || e.Lookups[0].Class.System {
		return text.Message{}
	}
	return DidYouMean(e.Process, e.Lookups[0].Class.Name)
}

// Remarks gives what else is known of the name, besides the lookups.
func (e *Explanation) Remarks() (lines []Line) {
	add := func(depth int, message text.Message) { lines = append(lines, Line{depth, message}) }
	if len(e.Holders) > 0 {
		add(0, text.New("explain.category", "name", e.Holders[0].Category))
		for _, holder := range e.Holders {
			add(1, holderLine(holder))
		}
	}
	if len(e.Elsewhere) > 0 {
		add(0, text.New("explain.elsewhere", "names", names(e.Elsewhere)))
	}
	implemented := len(e.Elsewhere) > 0 || e.Class == "" && len(e.Lookups) > 0
	switch {
	case len(e.Senders) > 0 && !implemented:
		add(0, text.New("explain.referenced", "selector", e.Selector, "names", names(e.Senders)))
	case len(lines)+len(e.Lookups)+len(e.Dropped) == 0:
		add(0, text.New("explain.nothing", "selector", e.Selector))
	}
	for _, f := range e.Dropped {
		add(0, text.New("explain.dropped", "method", f.Subject(), "why", f.Why(), "fix", f.Fix()))
	}
	return lines
}

func names[T interface{ Name() string }](values []T) (names []string) {
	for _, value := range values {
		names = append(names, value.Name())
	}
	return names
}

// holderLine says where a category is defined.
func holderLine(holder origin.Holder) text.Message {
	place := holder.Image.Path
	if holder.Image.Library != nil {
		place += "(" + holder.Image.Member + ")"
	}
	if holder.Class == "" {
		return text.New("explain.holderStripped", "place", place)
	}
	return text.New("explain.holder", "place", place, "class", holder.Class, "category", holder.Category)
}

// Steps gives the lists searched, in order, and the definitions found.
func (l *Lookup) Steps() (lines []Line) {
	add := func(depth int, message text.Message) { lines = append(lines, Line{depth, message}) }
	for _, stop := range l.Stops {
		if stop.Side == objc.Meta {
			add(1, text.New("explain.metaclass", "class", stop.Class.Name))
		} else {
			add(1, text.New("explain.class", "class", stop.Class.Name))
		}
		for i, list := range stop.Lists[:stop.Searched] {
			if i == stop.Searched-1 && stop.Outcome == attach.Found {
				add(2, text.New("explain.match", "list", listName(list), "entry", stop.Entries[0].Index+1))
			} else {
				add(2, text.New("explain.miss", "list", listName(list)))
			}
		}
		switch {
		case stop.Outcome == attach.Declared:
			add(2, text.New("explain.declared"))
		case stop.Outcome == attach.Unknown && stop.Class.System:
			add(2, text.New("explain.opaqueSystem"))
		case stop.Outcome == attach.Unknown:
			add(2, text.New("explain.opaque"))
		case len(stop.Lists) == 0:
			add(2, text.New("explain.noLists"))
		}
	}
	for i, d := range l.Found {
		role := text.New("report.roleShadowed")
		if i == 0 {
			role = text.New("report.roleRuns")
		}
		add(1, text.New("report.definition", "role", role, "label", d.Label(), "details", d.Whereabouts()))
	}
	for _, d := range l.Later {
		add(1, text.New("report.definition", "role", text.New("report.roleNotLoaded"), "label", d.Label(), "details", d.Whereabouts()))
	}
	return lines
}

// Verdict says how the search ends, and what it could not see on the way.
func (l *Lookup) Verdict() text.Message {
	opaque := slices.ContainsFunc(l.Stops, func(stop attach.Stop) bool { return stop.Outcome == attach.Unknown })
	switch outcome := l.Last().Outcome; {
	case outcome == attach.Found && opaque:
		return text.New("explain.foundUnlessPrivate", "winner", l.Found[0].Label())
	case outcome == attach.Found:
		return text.New("explain.found", "winner", l.Found[0].Label())
	case outcome == attach.Declared:
		return text.New("explain.system", "class", l.Last().Class.Name)
	case !l.Complete:
		return text.New("explain.unknownSuper", "class", l.Last().Class.Name)
	case opaque:
		return text.New("explain.notFoundUnlessPrivate")
	default:
		return text.New("explain.notFound")
	}
}

func listName(list attach.List) text.Message {
	args := []any{"name", list.Name(), "address", list.Address, "count", len(list.Methods), "image", list.Image.Name()}
	if list.Category == nil {
		return text.New("explain.ownList", args...)
	}
	return text.New("explain.categoryList", args...)
}

// DidYouMean offers the classes that a name may be a slip for. It is zero if there are none, or the class exists.
func DidYouMean(p *dyld.Process, class string) text.Message {
	if p.Find(class) != nil {
		return text.Message{}
	}
	if names := p.Similar(class); len(names) > 0 {
		return text.New("report.didYouMean", "class", class, "names", names)
	}
	return text.Message{}
}
