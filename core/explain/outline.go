package explain

import (
	"slices"

	"catscan/core/check"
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

// Outline gives the whole explanation as lines: each answer first, and then the way to it.
func (e *Explanation) Outline() []Line {
	lines := e.Remarks()
	for _, l := range e.Lookups {
		lines = slices.Concat(lines, []Line{{0, text.Plain(l.Name())}, {1, l.Verdict()}}, l.Steps())
	}
	return lines
}

// Suggestion offers other class names where the one asked about may be mistyped.
func (e *Explanation) Suggestion() text.Message {
	switch {
	case len(e.Classes)+len(e.Libraries)+len(e.Placed) > 0:
		return text.Message{}
	case e.Class == "" && len(e.Lookups)+len(e.Holders)+len(e.Senders)+len(e.Dropped) == 0 && e.Word() != "":
		return DidYouMean(e.Process, e.Word())
	case e.Class == "":
		return text.Message{}
	case e.Selector == "":
		return DidYouMean(e.Process, e.Class)
	case e.Lookups[0].Class.System:
		return text.Message{}
	default:
		return DidYouMean(e.Process, e.Lookups[0].Class.Name)
	}
}

// Remarks gives all that is known of the query, besides the lookups.
func (e *Explanation) Remarks() []Line {
	lines := slices.Concat(e.droppedLines(), e.placeLines, e.libraryLines(), e.classLines())
	add := func(depth int, message text.Message) { lines = append(lines, Line{depth, message}) }
	if len(e.Holders) > 0 {
		add(0, text.New("explain.category", "name", e.Holders[0].Category))
		for _, holder := range e.Holders {
			add(1, holderLine(holder))
		}
	}
	unanswered := e.Selector != "" && !slices.ContainsFunc(e.Lookups, (*Lookup).Answered)
	switch {
	case len(e.Elsewhere) > 0:
		add(0, text.New("explain.elsewhere", "names", names(e.Elsewhere)))
	case e.implemented():
	case unanswered && e.Class == "" && e.Process.SDK().Declared(e.Selector):
		add(0, text.New("answer.systemSelector", "selector", e.Selector))
	case unanswered && e.Process.SDK().Declared(e.Selector):
		add(0, text.New("answer.systemSelectorElsewhere", "selector", e.Selector))
	case len(e.Outside) > 0:
		add(0, text.New("answer.outside", "selector", e.Selector, "senders", names(e.Senders), "names", names(e.Outside), "process", e.Process.Name))
	case len(e.Senders) > 0:
		add(0, text.New("explain.referenced", "selector", e.Selector, "names", names(e.Senders)))
	case len(lines)+len(e.Lookups) > 0:
	case e.Address != nil:
		add(0, text.New("answer.noAddress", "address", *e.Address))
	case e.Place != "":
		add(0, text.New("answer.noPlace", "place", e.Place))
	case e.Class != "":
		add(0, text.New("answer.noClass", "class", e.Class))
	default:
		add(0, text.New("explain.nothing", "selector", e.Selector))
	}
	if suggestion := e.Suggestion(); !suggestion.IsZero() {
		lines = slices.Insert(lines, 0, Line{0, suggestion})
	}
	return lines
}

// droppedLines says once for each object which of its methods are missing, why, and what to do.
func (e *Explanation) droppedLines() (lines []Line) {
	var firsts []*check.Finding
	methods := map[*objc.Image][]string{}
	for _, f := range e.Dropped {
		object := f.Definitions[0].List.Image
		if methods[object] == nil {
			firsts = append(firsts, f)
		}
		methods[object] = append(methods[object], f.Subject())
	}
	for _, f := range firsts {
		lines = append(lines, Line{0, text.New("explain.dropped", "method", methods[f.Definitions[0].List.Image], "why", f.Why(), "fix", f.Fix())})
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
	where := place("", holder.Image)
	if holder.Class == "" {
		return text.New("explain.holderStripped", "place", where)
	}
	return text.New("explain.holder", "place", where, "class", holder.Class, "category", holder.Category)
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
				add(2, text.New("explain.match", "list", listName(list), "entry", stop.Entries[0].Index))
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
		if i == 0 && l.isHooked() {
			role = text.New("hook.roleFound")
		} else if i == 0 {
			role = text.New("report.roleRuns")
		}
		add(1, text.New("report.definition", "role", role, "label", d.Label(), "details", d.Whereabouts()))
	}
	for _, d := range l.Later {
		add(1, text.New("report.definition", "role", text.New("report.roleNotLoaded"), "label", d.Label(), "details", d.Whereabouts()))
	}
	return append(lines, l.hookSteps()...)
}

// searchVerdict says how the search ends, and which of the system's methods the one that it finds takes the place of.
func (l *Lookup) searchVerdict() text.Message {
	last := l.Last()
	switch declarer := attach.Declarer(last.Class, last.Side, l.Selector); {
	case last.Outcome != attach.Found || declarer == nil:
		return l.outcome()
	case declarer == last.Class:
		return text.New("answer.replacesSystem", "verdict", l.outcome(), "class", declarer.Name)
	default:
		return text.New("answer.overridesSystem", "verdict", l.outcome(), "class", declarer.Name)
	}
}

// outcome says what answers, and what the search could not see on the way.
func (l *Lookup) outcome() text.Message {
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
	args := []any{"name", list.ShortName(), "address", list.Address, "count", len(list.Methods), "image", list.Image.Name()}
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
