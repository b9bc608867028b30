package attach

import (
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Outcome is how the search of one class ends.
type Outcome uint8

// The outcomes.
const (
	// Absent means that the class has no such method.
	Absent Outcome = iota
	// Found means that a list that we can read has it.
	Found
	// Declared means that the system's own lists have it, going by the public headers.
	Declared
	// Unknown means that the lists that we can read lack it, but the class has others.
	Unknown
)

// Stop is one class or metaclass on a message's way.
type Stop struct {
	Class *dyld.Class
	Side  objc.Side
	// Lists is all of SearchOrder. Searched is how many of them the search looks at.
	Lists    []List
	Searched int
	Outcome  Outcome
	// Entries are the class's entries for the selector. The first one runs.
	Entries []Entry
}

// Search is the lookup of one message.
type Search struct {
	Selector string
	Stops    []Stop
	// Complete is false where the chain leads to a class whose superclass is unknown.
	Complete bool
}

// Last is the stop where the search ends.
func (s Search) Last() Stop { return s.Stops[len(s.Stops)-1] }

// Answered reports whether a method was found, in our lists or the system's.
func (s Search) Answered() bool { return s.Last().Outcome == Found || s.Last().Outcome == Declared }

// Lookup sends a message at launch: list by list, up the superclasses, and from
// the root metaclass on to the root class, to the first match.
func Lookup(class *dyld.Class, side objc.Side, selector string) Search {
	search := Search{Selector: selector, Complete: true}
	for class != nil {
		search.Stops = append(search.Stops, searchClass(class, side, selector))
		switch {
		case search.Answered():
			return search
		case class.Super != nil:
			class = class.Super
		case IsRoot(class) && side == objc.Meta:
			side = objc.Instance
		default:
			search.Complete, class = IsRoot(class), nil
		}
	}
	return search
}

func searchClass(class *dyld.Class, side objc.Side, selector string) Stop {
	stop := Stop{Class: class, Side: side, Lists: SearchOrder(class, side)}
	stop.Entries, stop.Searched = EntriesFor(stop.Lists, selector), len(stop.Lists)
	switch {
	case len(stop.Entries) > 0:
		stop.Outcome = Found
		for stop.Searched = 1; stop.Lists[stop.Searched-1] != stop.Entries[0].List; {
			stop.Searched++
		}
	case class.Def != nil && !class.Def.Stub:
	case Declares(class, side, selector):
		stop.Outcome = Declared
	default:
		stop.Outcome = Unknown
	}
	return stop
}

// Declares reports whether the public headers of a system class declare a method.
func Declares(class *dyld.Class, side objc.Side, selector string) bool {
	if !class.System {
		return false
	}
	declared, public := class.SDK.Lookup(class.Name)
	return public && declared.Declares(side, selector)
}

// IsRoot tells a class with no superclass from one whose superclass is unknown.
func IsRoot(class *dyld.Class) bool {
	if class.Def != nil {
		return class.Def.Root
	}
	declared, public := class.SDK.Lookup(class.Name)
	return class.System && public && declared.Super() == ""
}

// Declarer gives the class, or its nearest superclass, whose public headers declare a method. It is nil if none does,
// and for +load, which overrides nothing.
func Declarer(class *dyld.Class, side objc.Side, selector string) *dyld.Class {
	if !isLookedUp(side, selector) {
		return nil
	}
	for class != nil && !Declares(class, side, selector) {
		class = class.Super
	}
	return class
}
