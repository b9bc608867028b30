package check

import (
	"iter"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// checker is what the rules share while they look at one process.
type checker struct {
	*dyld.Process
	evidence *origin.Evidence
	readCode bool
	dropped  []origin.Dropped
	hooks    *hook.Set
	prefixes prefixes
	logs     []*Log
	// reported holds the entries of system classes that a finding already names.
	reported map[*objc.Method]bool
	// systemLists is made by additionsToSystem.
	systemLists []systemList
	tables      map[classSide]*attach.Table
	// superclasses holds the classes that have a subclass. It is made on first use.
	superclasses map[*dyld.Class]bool
}

// classSide is a class or its metaclass.
type classSide struct {
	class *dyld.Class
	side  objc.Side
}

type methodKey struct {
	classSide
	selector string
}

func newChecker(p *dyld.Process, evidence *origin.Evidence, dropped []origin.Dropped) *checker {
	return &checker{Process: p, evidence: evidence, dropped: dropped, reported: map[*objc.Method]bool{}, tables: map[classSide]*attach.Table{}}
}

func (c *checker) markReported(f *Finding) {
	for _, d := range f.Definitions {
		if f.Class.System && d.Class == f.Class && d.IsMethod() {
			c.reported[&d.List.Methods[d.Index]] = true
		}
	}
}

// table indexes all the lists of one side of a class, those that a dlopen would add included.
func (c *checker) table(class *dyld.Class, side objc.Side) *attach.Table {
	key := classSide{class, side}
	if c.tables[key] == nil {
		c.tables[key] = attach.NewTable(attach.AppendAllLists(nil, class, side), side)
	}
	return c.tables[key]
}

// newFinding makes a finding about a method, with all its definitions in that class.
func (c *checker) newFinding(key methodKey) *Finding {
	entries := c.table(key.class, key.side).Entries(key.selector)
	return &Finding{Class: key.class, Side: key.side, Selector: key.selector, Definitions: origin.NewDefinitions(key.class, key.side, entries...)}
}

// sidesOf yields each side of some classes that has method lists, with all of them. The slice lasts until the next one.
func sidesOf(classes []*dyld.Class) iter.Seq2[classSide, []attach.List] {
	return func(yield func(classSide, []attach.List) bool) {
		var lists []attach.List
		for _, class := range classes {
			for _, side := range objc.Sides {
				lists = attach.AppendAllLists(lists[:0], class, side)
				if len(lists) > 0 && !yield(classSide{class, side}, lists) {
					return
				}
			}
		}
	}
}

// sidesDefining yields a side and a selector for each entry whose selector is a key of wanted.
func sidesDefining[V any](c *checker, wanted map[string]V) iter.Seq2[classSide, string] {
	return func(yield func(classSide, string) bool) {
		if len(wanted) == 0 {
			return
		}
		filter := attach.NewDigestSet(len(wanted))
		for selector := range wanted {
			filter.Add(objc.DigestOf(selector))
		}
		for side, lists := range sidesOf(c.Classes) {
			for _, list := range lists {
				for i, digest := range list.Digests() {
					if !filter.Has(digest) {
						continue
					}
					selector := list.Methods[i].Selector
					if _, isWanted := wanted[selector]; isWanted && !yield(side, selector) {
						return
					}
				}
			}
		}
	}
}
