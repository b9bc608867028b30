package attach

import (
	"slices"

	"catscan/core/objc"
)

// Branch is the way that a call takes through attachLists.
type Branch uint8

// The branches.
const (
	// Single stores the first list's pointer in the field itself.
	Single Branch = iota
	// Grow makes the first array, from no list or one.
	Grow
	// Many makes room in front of an array: the only branch with a memmove.
	Many
	// Unpack turns the shared cache's read-only list of lists into an array.
	Unpack
)

// Call is one call of attachLists. It holds only counts, so a trace of
// thousands of calls stays small: Trace.Ops and Call.Cell work out the rest.
type Call struct {
	Branch Branch
	// Old lists were there, and Added arrive. UnknownBaseLists count as one.
	Old, Added int
	// Batch is set where the categories waited for the class to be realized.
	Batch bool
}

// Total counts the lists after the call.
func (c Call) Total() int { return c.Old + c.Added }

// MakesRoom reports whether the call moves several old lists aside.
func (c Call) MakesRoom() bool { return c.Branch == Many || c.Branch == Unpack }

// Trace is how one runtime builds one array.
type Trace struct {
	Runtime Runtime
	// Lists is in the order of arrival, the reverse of the final one.
	Lists []Slot
	// Calls is empty where the runtime has nothing to attach.
	Calls []Call
}

// Trace simulates launch. A class whose image was not given is assumed to be
// realized already and to hold two or more lists.
func (a ListArray) Trace(runtime Runtime) *Trace { return a.trace(runtime, a.batched(runtime)) }

// batched counts the categories that are found before the class is realized, and so wait for that.
// From 779.1 on, an image that is opened after launch has its categories found before its classes are realized.
func (a ListArray) batched(runtime Runtime) int {
	switch class := a.Class; {
	case class.Def == nil || class.Realized && !runtime.Early:
		return 0
	case class.RealizedByLaunch || class.RealizedByOpened && !runtime.Buffered:
		return len(class.Categories) - class.OpenedCategories
	default:
		return len(class.Categories)
	}
}

// Replay attaches the categories one at a time, as for a class that is already realized.
func (a ListArray) Replay(runtime Runtime) *Trace { return a.trace(runtime, 0) }

func (a ListArray) trace(runtime Runtime, batched int) *Trace {
	trace := &Trace{Runtime: runtime, Lists: make([]Slot, 0, len(a.Class.Categories)+2)}
	if own, ok := a.own(); ok {
		trace.Lists = append(trace.Lists, own)
		if own.Source != UnknownBaseLists && (!runtime.Extended || a.needsExtension()) {
			trace.attach(1, false)
		}
	}
	if a.Kind == Methods && a.needsInitialize() {
		noop := &objc.MethodList{Methods: []objc.Method{{Selector: initializeSelector}}}
		trace.Lists = append(trace.Lists, Slot{List: List{MethodList: noop}, Source: FromRuntime})
		trace.attach(1, false)
	}
	if a.Kind == Protocols && a.Side == objc.Meta && runtime.Buffered {
		return trace
	}
	waiting := 0
	for i, category := range a.Class.Categories {
		if slot, ok := a.slot(&category.Lists, FromCategory, category, category.Image); ok {
			trace.Lists = append(trace.Lists, slot)
			waiting++
		}
		if waiting > 0 && (i+1 >= batched || runtime.Buffered && waiting == BufferSlots) {
			trace.attach(waiting, i < batched)
			waiting = 0
		}
	}
	if runtime.Preattached && a.Class.System && trace.HasUnknownBase() && len(trace.Calls) > 0 {
		trace.Calls[0].Branch = Unpack
	}
	return trace
}

// attach records a call for the lists that arrived last.
func (t *Trace) attach(added int, batch bool) {
	call := Call{Branch: Grow, Old: len(t.Lists) - added, Added: added, Batch: batch}
	switch {
	case call.Old > 1 || t.HasUnknownBase():
		call.Branch = Many
	case call.Total() == 1:
		call.Branch = Single
	}
	t.Calls = append(t.Calls, call)
}

// HasUnknownBase reports whether the array ends in UnknownBaseLists.
func (t *Trace) HasUnknownBase() bool {
	return len(t.Lists) > 0 && t.Lists[0].Source == UnknownBaseLists
}

// Table indexes the finished array. Its lists are in search order, the reverse of Lists.
// A property is looked up as a method is, so its name stands in for a selector.
// Adopting a protocol twice hides nothing, so protocols have no entries.
func (t *Trace) Table(side objc.Side) *Table {
	var lists []List
	for _, slot := range slices.Backward(t.Lists) {
		list := slot.List
		if list.MethodList == nil {
			list.MethodList = &objc.MethodList{}
		}
		for _, property := range slot.Properties.Entries() {
			list.Methods = append(list.Methods, objc.Method{Selector: property.Name})
		}
		lists = append(lists, list)
	}
	return NewTable(lists, side)
}

// Takes reports whether any call takes a branch.
func (t *Trace) Takes(branch Branch) bool {
	return slices.ContainsFunc(t.Calls, func(call Call) bool { return call.Branch == branch })
}
