package report

import (
	"io"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Explanation answers one query about one process.
type Explanation struct {
	Process *dyld.Process
	// Class is empty for a bare selector.
	Class, Selector string
	// Lookups has the one asked for or, for a bare selector, one for each class that implements it.
	Lookups []Lookup
	// Holders define a category that has the bare word as its name.
	Holders []origin.Holder

	// Where nothing answers: other classes that would, the images that send the
	// selector, and the libraries' categories that the link left out.
	Elsewhere []Lookup
	Senders   []*objc.Image
	Dropped   []*check.Finding
}

// Lookup is one message's search, with the owners of what it finds.
type Lookup struct {
	attach.Search
	Class *dyld.Class
	Side  objc.Side
	// Found are the definitions where the search ends; the first one runs.
	// Later are those on its way that only a dlopen would add.
	Found, Later []*check.Definition
}

// Name is -[Class selector].
func (l *Lookup) Name() string { return objc.MethodName(l.Side, l.Class.Name, "", l.Selector) }

// Line is a line of an outline.
type Line struct {
	Depth int
	Text  text.Message
}

// Outline gives the explanation as lines, for the terminal and the page alike.
func (e *Explanation) Outline() []Line {
	var lines []Line
	add := func(depth int, message text.Message) { lines = append(lines, Line{depth, message}) }
	if e.Class != "" && !e.Lookups[0].Class.System {
		if suggestion := DidYouMean(e.Process, e.Lookups[0].Class.Name); !suggestion.IsZero() {
			add(0, suggestion)
		}
	}
	for i := range e.Lookups {
		lines = append(lines, e.Lookups[i].Outline()...)
	}
	if len(e.Holders) > 0 {
		add(0, text.New("explain.category", "name", e.Holders[0].Category))
		for _, holder := range e.Holders {
			add(1, HolderLine(holder))
		}
	}
	if len(e.Elsewhere) > 0 {
		add(0, text.New("explain.elsewhere", "names", each(e.Elsewhere, func(l Lookup) string { return l.Name() })))
	}
	implemented := len(e.Elsewhere) > 0 || e.Class == "" && len(e.Lookups) > 0
	switch {
	case len(e.Senders) > 0 && !implemented:
		add(0, text.New("explain.referenced", "selector", e.Selector, "names", each(e.Senders, (*objc.Image).Name)))
	case len(lines) == 0 && len(e.Dropped) == 0:
		add(0, text.New("explain.nothing", "selector", e.Selector))
	}
	for _, f := range e.Dropped {
		add(0, text.New("explain.dropped", "method", f.Subject(), "why", f.Why(), "fix", f.Fix()))
	}
	return lines
}

// HolderLine says where a category is defined.
func HolderLine(holder origin.Holder) text.Message {
	place := holder.Image.Path
	if holder.Image.Library != nil {
		place += "(" + holder.Image.Member + ")"
	}
	if holder.Class == "" {
		return text.New("explain.holderStripped", "place", place)
	}
	return text.New("explain.holder", "place", place, "class", holder.Class, "category", holder.Category)
}

// Outline gives the lists searched, in order, and the verdict.
func (l *Lookup) Outline() []Line {
	lines := []Line{{0, text.New("report.plain", "value", l.Name())}}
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
		add(1, text.New("report.definition", "role", role, "label", d.Label(), "details", Whereabouts(d)))
	}
	for _, d := range l.Later {
		add(1, text.New("report.definition", "role", text.New("report.roleNotLoaded"), "label", d.Label(), "details", Whereabouts(d)))
	}
	add(1, l.Verdict())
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

// Explain writes the explanations of a query, one a process.
func Explain(w io.Writer, scan *Scan, explanations []*Explanation, options Options) error {
	p := newTerminal(w, options)
	writeUnchecked(p, scan)
	for _, e := range explanations {
		p.heading(Heading(e.Process), nil)
		for _, line := range e.Outline() {
			if line.Depth == 0 {
				p.beginBlock()
			}
			p.say(line.Depth, line.Text)
		}
	}
	return p.Flush()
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
