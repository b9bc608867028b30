// Package explain answers a question about one process: what a message finds, or where a category is.
package explain

import (
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Explanation answers one query about one process.
type Explanation struct {
	Process *dyld.Process
	// Class is empty for a bare selector.
	Class, Selector string
	// Lookups has the one asked for or, for a bare selector, one for each class that implements it.
	Lookups []*Lookup
	// Holders define a category that has the bare word as its name.
	Holders []origin.Holder

	// Where nothing answers: other classes that would, the images that send the
	// selector, and the libraries' categories that the link left out.
	Elsewhere []*Lookup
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
	Found, Later []*origin.Definition
}

// Name is -[Class selector].
func (l *Lookup) Name() string { return objc.MethodName(l.Side, l.Class.Name, "", l.Selector) }

// Explain looks a message up in one process. The query is a method, a bare
// selector, a category's name, or a pasted line that holds -[Class selector].
func Explain(result *check.Result, query string) *Explanation {
	p, q := result.Process, ParseQuery(query)
	e := &Explanation{Process: p, Class: q.Class, Selector: q.Selector}
	if q.Class != "" {
		e.Lookups = []*Lookup{newLookup(receiver(p, q.Class), q.Sides[0], q.Selector)}
	} else {
		e.Lookups = implementers(p, q.Sides, q.Selector)
		if len(q.Sides) > 1 && !strings.Contains(q.Selector, ":") {
			e.Holders = result.Evidence.FindHolders(q.Selector)
		}
	}
	var definitions []*origin.Definition
	for _, l := range e.Lookups {
		definitions = append(append(definitions, l.Found...), l.Later...)
	}
	result.Evidence.FindOwners(definitions)
	if slices.ContainsFunc(e.Lookups, (*Lookup).Answered) {
		return e
	}
	if q.Class != "" {
		e.Elsewhere = implementers(p, objc.Sides[:], q.Selector)
	}
	e.Senders = result.Evidence.FindSenders(p.Images, q.Selector)
	e.Dropped = slices.DeleteFunc(result.ReadFindings(check.Warning), func(f *check.Finding) bool {
		return f.Rule != check.DroppedCategory{} || f.Selector != q.Selector
	})
	return e
}

func newLookup(class *dyld.Class, side objc.Side, selector string) *Lookup {
	l := &Lookup{Class: class, Side: side, Search: attach.Lookup(class, side, selector)}
	for _, stop := range l.Stops {
		later := attach.AppendAllLists(nil, stop.Class, stop.Side)[len(stop.Lists):]
		l.Found = append(l.Found, origin.NewDefinitions(stop.Class, stop.Side, stop.Entries...)...)
		l.Later = append(l.Later, origin.NewDefinitions(stop.Class, stop.Side, attach.EntriesFor(later, selector)...)...)
	}
	return l
}

// implementers gives the lookup in each class that has a method of that name, loaded or not.
func implementers(p *dyld.Process, sides []objc.Side, selector string) []*Lookup {
	var lookups []*Lookup
	var lists []attach.List
	for _, class := range p.Classes {
		for _, side := range sides {
			lists = attach.AppendAllLists(lists[:0], class, side)
			if len(attach.EntriesFor(lists, selector)) > 0 {
				lookups = append(lookups, newLookup(class, side, selector))
			}
		}
	}
	slices.SortStableFunc(lookups, func(a, b *Lookup) int { return strings.Compare(a.Class.Name, b.Class.Name) })
	return lookups
}
