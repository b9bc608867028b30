package diagram

import (
	"math/bits"
	"slices"
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// stop is one row of a search: a list, a fold of lists, or the lists that cannot be read.
type stop struct {
	class *dyld.Class
	side  objc.Side
	// slot is that of the first of lists, which is empty for an opaque stop and for a class with none.
	slot  int
	lists []attach.List
	// opaque lists may hold anything, but surely hold what the class has declared in public.
	opaque, declared bool
	found            []attach.Entry
	// heading is set on a class's first stop.
	heading text.Message
}

// search is a message on its way through the lists.
type search struct {
	stops []stop
	// hit is the stop that answers, or -1.
	hit int
	// certain is set where every list on the way could be read.
	certain bool
}

// In one class, so many lists are shown one by one, and as many more that define the selector.
const plainStops = 5

func (d *drawing) startSearch() error {
	if d.Selector == "" {
		return text.New("send.noSelector")
	}
	lookup := attach.Lookup(d.class, d.side, d.Selector)
	s := &search{hit: -1, certain: lookup.Complete}
	for i, visit := range lookup.Stops {
		start := len(s.stops)
		s.addClass(visit)
		s.stops[start].heading = d.visitHeading(visit, i)
		s.certain = s.certain && visit.Outcome != attach.Unknown
	}
	d.search, d.steps = s, len(s.stops)
	if lookup.Answered() {
		s.hit = slices.IndexFunc(s.stops, func(at stop) bool { return len(at.found) > 0 || at.declared })
		d.steps = s.hit + 1
	}
	if d.HideVerdicts {
		d.steps = 1
	}
	d.goTo(clamp(d.Step, d.steps, d.steps) - 1)

	f := d.figure
	for _, at := range s.stops[:d.steps] {
		f.Steps = append(f.Steps, d.say(text.New("send.stop", "class", at.class.Name, "lists", at.slots())))
	}
	f.At, f.First = Position{trackReal, 1, d.step + 1}, Position{trackReal, 1, 1}
	if d.step > 0 {
		f.Previous = &Position{trackReal, 1, d.step}
	}
	if d.step+1 < d.steps {
		f.Next = &Position{trackReal, 1, d.step + 2}
	}
	return nil
}

func (d *drawing) visitHeading(visit attach.Stop, depth int) text.Message {
	methods := text.New("send.instanceMethods")
	if visit.Side == objc.Meta {
		methods = text.New("send.classMethods")
	}
	switch {
	case depth == 0:
		return text.New("send.receiver", "class", visit.Class.Name, "methods", methods)
	case visit.Side != d.side:
		return text.New("send.root", "class", visit.Class.Name)
	}
	return text.New("send.superclass", "class", visit.Class.Name, "methods", methods)
}

// addClass adds a class's stops. Long stretches without the selector fold into one.
func (s *search) addClass(visit attach.Stop) {
	byList := map[*objc.MethodList][]attach.Entry{}
	for _, definition := range visit.Entries {
		byList[definition.List.MethodList] = append(byList[definition.List.MethodList], definition)
	}
	defining, folding := 0, false
	for slot, list := range visit.Lists {
		found := byList[list.MethodList]
		if found != nil {
			defining++
		}
		alone := len(visit.Lists) <= plainStops || slot == 0 || slot == len(visit.Lists)-1 || found != nil && defining <= plainStops
		if alone || !folding {
			s.stops = append(s.stops, stop{class: visit.Class, side: visit.Side, slot: slot})
		}
		last := &s.stops[len(s.stops)-1]
		last.lists, last.found, folding = visit.Lists[last.slot:slot+1], append(last.found, found...), !alone
	}
	if opaque := visit.Class.Def == nil || visit.Class.Def.Stub; opaque || len(visit.Lists) == 0 {
		s.stops = append(s.stops, stop{class: visit.Class, side: visit.Side, slot: len(visit.Lists), opaque: opaque, declared: visit.Outcome == attach.Declared})
	}
}

// slots writes the stop's place in its array.
func (at stop) slots() string {
	switch {
	case at.opaque:
		return "[" + strconv.Itoa(at.slot) + "…]"
	case len(at.lists) == 0:
		return ""
	case len(at.lists) > 1:
		return "[" + strconv.Itoa(at.slot) + "…" + strconv.Itoa(at.slot+len(at.lists)-1) + "]"
	}
	return "[" + strconv.Itoa(at.slot) + "]"
}

// probes counts the comparisons in a single list: exactly if it is relative, roughly if it is sorted.
func (at stop) probes() int {
	switch list := at.lists[0]; {
	case !list.Relative:
		return bits.Len(uint(len(list.Methods)))
	case len(at.found) > 0:
		return at.found[0].Index + 1
	default:
		return len(list.Methods)
	}
}

func (d *drawing) searchPanel() Panel {
	at := d.search.stops[d.step]
	const classLine, listLine, searchLine, hitLine, forwardLine = 0, 1, 2, 3, 4
	purpose, why, current := text.New("send.missTitle"), text.New("send.missWhy"), searchLine
	switch {
	case d.HideVerdicts:
		return Panel{Title: d.say(text.New("send.hiddenTitle")), Text: d.say(why), Code: []CodeLine{}}
	case at.declared:
		purpose, why, current = text.New("send.hitTitle"), text.New("send.declaredWhy", "class", at.class.Name), hitLine
	case d.step == d.search.hit:
		imp := at.found[0].Method().IMP
		purpose, why, current = text.New("send.hitTitle"), text.New("send.binaryWhy", "imp", imp), hitLine
		if at.lists[0].Relative {
			why = text.New("send.linearWhy", "imp", imp)
		}
	case at.opaque:
		purpose, why = text.New("send.maybeTitle"), text.New("send.maybeWhy", "class", at.class.Name)
	case d.step == len(d.search.stops)-1 && d.search.certain:
		purpose, why, current = text.New("send.nowhereTitle"), text.New("send.nowhereWhy"), forwardLine
	case len(at.lists) == 0:
		current = listLine
	}
	how := "search"
	if len(at.lists) == 1 {
		if how = "binarySearch"; at.lists[0].Relative {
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
	return Panel{
		Title: d.say(text.New("step.title", "step", d.step+1, "steps", d.steps, "purpose", purpose)), Text: d.say(why),
		CodeTitle: d.say(text.New("send.codeTitle")), Code: code,
	}
}
