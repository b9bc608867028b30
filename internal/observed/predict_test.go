package observed_test

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/internal/observed"
)

// This file writes what the engine expects of a process in the words of a recording.

const pointerSize = 8

func place(image *objc.Image, address uint64) string {
	return fmt.Sprintf("%s:%#x", image.FileName(), address)
}

func placeOf(entry attach.Entry) string { return place(entry.List.Image, entry.Method().IMP) }

func sideName(class *dyld.Class, side objc.Side) string {
	image := "system"
	if class.Def != nil {
		image = class.Def.Image.FileName()
	}
	return class.Name + "@" + image + " " + side.Sign()
}

// observable leaves out Swift's classes, which need their own code to be realized, and __ARCLite__, which is in no class list.
func observable(p *dyld.Process) []*dyld.Class {
	return slices.DeleteFunc(slices.Clone(p.Classes), func(c *dyld.Class) bool {
		return c.Def != nil && (c.Def.Swift || c.Def.Stub || c.Name == "__ARCLite__")
	})
}

// predictCalls gives every call of attachLists. alter may change each trace first.
func predictCalls(p *dyld.Process, runtime attach.Runtime, alter func(*attach.Trace)) observed.Facts {
	facts := observed.Facts{}
	for _, class := range observable(p) {
		for _, side := range objc.Sides {
			for kind, name := range []string{attach.Methods: "methods", attach.Properties: "properties", attach.Protocols: "protocols"} {
				trace := attach.ListArray{Class: class, Side: side, Kind: attach.ArrayKind(kind)}.Trace(runtime)
				alter(trace)
				for i, call := range trace.Calls {
					facts[fmt.Sprintf("attach %s%s %03d", sideName(class, side), name, i+1)] = describeCall(trace, call)
				}
			}
		}
	}
	return facts
}

func describeCall(trace *attach.Trace, call attach.Call) string {
	if call.Branch == attach.Unpack { // the harness has no shared cache, so its system classes hold plain arrays
		call.Branch = attach.Many
	}
	after := describeArray(trace, call)
	if trace.HasUnknownBase() { // a system class has two lists there, which the trace counts as one
		call.Old++
	}
	steps := []string{[...]string{attach.Single: "single", attach.Grow: "grow", attach.Many: "many"}[call.Branch]}
	for _, op := range trace.Ops(call) {
		size, first, last := pointerSize*(1+call.Total()), op.To, op.To+op.Count-1
		copies := func(name string, from, to int) string {
			return fmt.Sprintf("%s %d %d..%d", name, pointerSize*op.Count, from, to)
		}
		count := call.Old
		if trace.Runtime.RecountsOld() {
			count = call.Total()
		}
		if op.Kind != attach.Store {
			steps = append(steps, map[attach.OpKind]string{
				attach.Malloc: fmt.Sprint("malloc ", size), attach.Realloc: fmt.Sprint("realloc ", size), attach.Free: fmt.Sprint("free ", count),
				attach.Memmove: copies("memmove", first, last), attach.Memcpy: copies("memcpy", first, last),
				attach.Keep: copies("old", first, last), attach.ShiftLoop: copies("old", last, first), attach.AddLoop: copies("added", first, last),
			}[op.Kind])
		}
	}
	return strings.Join(steps, ", ") + " [" + after + "]"
}

// describeArray reads the slots that the diagram draws once the call is over.
func describeArray(trace *attach.Trace, call attach.Call) string {
	read := func(done []attach.Op, block attach.Block, count int) (lists []string) {
		for i := range count {
			cell := call.Cell(done, block, i)
			switch slot := trace.Lists[cell.List]; {
			case cell.State != attach.Live && cell.State != attach.Written:
				lists = append(lists, "garbage")
			case slot.Source == attach.FromRuntime:
				lists = append(lists, "runtime")
			case slot.Source == attach.UnknownBaseLists:
				lists = append(lists, "system")
			default:
				lists = append(lists, place(slot.Image, slot.Location()))
			}
		}
		return lists
	}
	before, after := read(nil, attach.Old, call.Old), read(trace.Ops(call), attach.New, call.Total())
	if call.Old > 0 && slices.Equal(after[call.Added:], before) {
		after = append(after[:call.Added], "*")
	}
	return strings.Join(after, " ")
}

// eachLookup visits every message that one of the process's own methods answers.
func eachLookup(p *dyld.Process, visit func(class *dyld.Class, side objc.Side, selector string, found attach.Entry)) {
	for _, class := range observable(p) {
		selectors := map[string]bool{}
		for above := class; above != nil; above = above.Super {
			for _, list := range slices.Concat(attach.SearchOrder(above, objc.Instance), attach.SearchOrder(above, objc.Meta)) {
				for _, method := range list.Methods {
					selectors[method.Selector] = true
				}
			}
		}
		for selector := range selectors {
			for _, side := range objc.Sides {
				if last := attach.Lookup(class, side, selector).Last(); last.Outcome == attach.Found {
					visit(class, side, selector, last.Entries[0])
				}
			}
		}
	}
}

// dropUndecidable removes the lookups that a harness cannot decide. Its stand-ins for the system's classes
// have none of the system's methods, may have a +load, and need not have the superclasses between them and NSObject.
func dropUndecidable(p *dyld.Process, facts observed.Facts) {
	classes := map[string]*dyld.Class{}
	for _, class := range p.Classes {
		classes[strings.TrimSuffix(sideName(class, objc.Instance), " -")] = class
	}
	maps.DeleteFunc(facts, func(key, _ string) bool {
		words := strings.Fields(key)
		if words[0] != "lookup" && words[0] != "exchanged" {
			return false
		}
		class, side := classes[words[1]], objc.Side(strings.Index("-+", words[2][:1]))
		if strings.HasSuffix(words[1], "@system") && (class == nil || len(class.Categories) == 0) {
			return true
		}
		if class == nil {
			return false
		}
		search := attach.Lookup(class, side, words[2][1:])
		stops := search.Stops
		last, firstStandIn := stops[len(stops)-1], slices.IndexFunc(stops, func(stop attach.Stop) bool { return stop.Class.Def == nil })
		between := firstStandIn >= 0 && last.Class != stops[firstStandIn].Class && !attach.IsRoot(last.Class)
		pastOwnLoad := objc.IsLoad(side, words[2][1:]) && firstStandIn >= 0 && firstStandIn < len(stops)-1
		return !search.Complete || pastOwnLoad || last.Outcome == attach.Declared || last.Outcome == attach.Found && between
	})
}

// predictLaunch gives the facts that are the same in every version.
func predictLaunch(result *check.Result) observed.Facts {
	p, facts := result.Process, observed.Facts{}
	eachLookup(p, func(class *dyld.Class, side objc.Side, selector string, found attach.Entry) {
		facts["lookup "+sideName(class, side)+selector] = placeOf(found)
	})
	var loads []string
	for _, load := range attach.Loads(p) {
		loads = append(loads, placeOf(load.Entry))
	}
	facts["loads"] = cmp.Or(strings.Join(loads, " "), "none")
	for _, class := range observable(p) {
		if first := p.Find(class.Name); first != class && class.Def != nil {
			facts["name "+class.Name] = first.Def.Image.FileName()
		}
	}
	dropUndecidable(p, facts)
	return facts
}

// predictExchanges gives what each lookup finds once the +load methods have made their exchanges.
func predictExchanges(result *check.Result) observed.Facts {
	facts := observed.Facts{}
	eachLookup(result.Process, func(class *dyld.Class, side objc.Side, selector string, found attach.Entry) {
		if chain := result.Hooks.ReadChain(class, side, selector); chain != nil {
			found = chain.Codes[0].Definition.Entry
		}
		facts["exchanged "+sideName(class, side)+selector] = placeOf(found)
	})
	dropUndecidable(result.Process, facts)
	return facts
}
