// Package explain answers a question about one process: what a message finds, what a class has, where a category is, or what a library does.
package explain

import (
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/library"
	"catscan/core/objc"
	"catscan/core/text"
)

// Explanation answers one query about one process.
type Explanation struct {
	*check.Result
	Query
	// Libraries are those that have the name asked for.
	Libraries []*library.Library
	// Classes are those that the query names without a method: one, or the copies of a duplicate.
	Classes []*Class
	// Lookups has the one asked for or, for a bare selector, one for each class that implements it.
	Lookups []*Lookup
	// Holders define a category that has the name asked for.
	Holders []origin.Holder
	// Placed are the methods in the file asked for, or at the address, and placeLines says what becomes of each.
	Placed     []*origin.Definition
	placeLines []Line

	// Where nothing answers: other classes that would, the images that send the selector, the
	// libraries' categories that the link left out, and the files outside the process that have the method.
	Elsewhere []*Lookup
	Senders   []*objc.Image
	Dropped   []*check.Finding
	Outside   []*objc.Image
}

// Lookup is one message's search, with the owners of what it finds.
type Lookup struct {
	attach.Search
	Class *dyld.Class
	Side  objc.Side
	// Found are the definitions where the search ends; the first one runs.
	// Later are those on its way that only a dlopen would add.
	Found, Later []*origin.Definition
	// Chain is what runs once the hooks are installed. It is nil if none concerns the message.
	Chain *hook.Chain
	// caveat says that there may be hooks besides.
	caveat text.Message
}

// Name is -[Class selector].
func (l *Lookup) Name() string { return objc.MethodName(l.Side, l.Class.Name, "", l.Selector) }

// All explains a query in each process that has something to say of it or, if none has, in one.
func All(results []*check.Result, query string) []*Explanation {
	var told, silent []*Explanation
	for _, result := range results {
		e := Explain(result, query)
		if len(told) > 0 {
			e.Holders = nil // they are those of all the files
		}
		if e.HasNews() {
			told = append(told, e)
		} else {
			silent = append(silent, e)
		}
	}
	if len(told) > 0 || len(silent) == 0 {
		return told
	}
	suggesting := slices.IndexFunc(silent, func(e *Explanation) bool { return !e.Suggestion().IsZero() })
	return []*Explanation{silent[max(suggesting, 0)]}
}

// HasNews reports whether the process's own files bear on the query.
func (e *Explanation) HasNews() bool {
	if e.Process.Role != plan.Ordinary {
		return e.concernsAdded()
	}
	return len(e.Libraries)+len(e.Placed)+len(e.Holders)+len(e.Elsewhere)+len(e.Senders)+len(e.Dropped) > 0 ||
		slices.ContainsFunc(e.Classes, (*Class).hasNews) || slices.ContainsFunc(e.Lookups, (*Lookup).hasNews)
}

func (l *Lookup) hasNews() bool {
	return l.Class.Def != nil || len(l.Found)+len(l.Later) > 0 || l.Chain != nil
}

// Explain answers a query, in any form that ParseQuery reads, in one process.
func Explain(result *check.Result, query string) *Explanation {
	e := &Explanation{Result: result, Query: ParseQuery(query)}
	e.findPlace()
	e.findLibraries(query)
	switch word := e.Word(); {
	case len(e.Placed) > 0:
	case e.Place != "" && e.Class == "":
		e.findDroppedFrom(e.Place)
	case word != "":
		e.findClasses(word)
		e.findCategory(word)
		e.findDroppedFrom(word)
	case e.Selector == "":
		e.findClasses(e.Class)
		e.findCategory(e.Category)
	}
	if e.Selector != "" {
		e.findMethod()
	}
	return e
}

// findCategory finds the files that define a category, and its methods that the link left out.
func (e *Explanation) findCategory(name string) {
	if name == "" {
		return
	}
	otherClass := func(class string) bool { return e.Class != "" && class != "" && class != e.Class }
	e.Holders = slices.DeleteFunc(slices.Clone(e.Evidence.FindHolders(name)), func(h origin.Holder) bool { return otherClass(h.Class) })
	e.findDropped(func(f *check.Finding) bool {
		return !otherClass(f.ClassName()) && strings.EqualFold(f.Definitions[0].List.Name(), name)
	})
}

// findDroppedFrom finds the methods of a library, an object or a source file that the link left out.
func (e *Explanation) findDroppedFrom(name string) {
	e.findDropped(func(f *check.Finding) bool { return isFrom(f.Definitions[0], name) })
}

func (e *Explanation) findDropped(wanted func(*check.Finding) bool) {
	for _, f := range e.ReadFindings(check.Warning) {
		if f.Rule == (check.DroppedCategory{}) && wanted(f) && !slices.Contains(e.Dropped, f) {
			e.Dropped = append(e.Dropped, f)
		}
	}
}

func (e *Explanation) findMethod() {
	p := e.Process
	if e.Class != "" {
		e.Lookups = []*Lookup{newLookup(receiver(p, e.Class), e.Sides[0], e.Selector)}
	} else {
		e.Lookups = hookedClasses(e.Hooks, e.Query, implementers(p, e.Sides, e.Selector))
	}
	var definitions []*origin.Definition
	for _, l := range e.Lookups {
		definitions = append(append(definitions, l.Found...), l.Later...)
		l.Chain, l.caveat = e.Hooks.ReadChain(l.Class, l.Side, l.Selector), e.Hooks.Caveat()
	}
	e.Evidence.FindOwners(definitions)
	if slices.ContainsFunc(e.Lookups, (*Lookup).Answered) {
		return
	}
	if e.Class != "" || len(e.Lookups) == 0 {
		e.Elsewhere = implementers(p, objc.Sides[:], e.Selector)
	}
	e.Senders = e.Evidence.FindSenders(p.Images, e.Selector)
	e.findDropped(func(f *check.Finding) bool { return f.Selector == e.Selector })
	if len(e.Senders) > 0 && !e.implemented() {
		e.Outside = e.Evidence.FindImplementers(e.Selector)
	}
}

// implemented reports whether the process, or a library that it was built from, is known to have the selector.
func (e *Explanation) implemented() bool {
	return len(e.Elsewhere)+len(e.Dropped) > 0 || e.Class == "" && len(e.Lookups) > 0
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
