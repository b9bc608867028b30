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
	digests  []attach.Digest
	tables   map[classSide]*attach.Table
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

// digestedSide is one side of a class, with a digest for each entry of its lists.
type digestedSide struct {
	classSide
	lists   []attach.List
	digests []attach.Digest
}

// allSides yields each side of each class that has methods. The slices last until the
// next one. Selectors lie all over memory, so only the first call reads them.
func (c *checker) allSides() iter.Seq[*digestedSide] {
	return func(yield func(*digestedSide) bool) {
		if c.digests == nil {
			c.digests = make([]attach.Digest, 0, objc.TotalCounts(c.Images).Methods)
		}
		var s digestedSide
		var start int
		for _, s.class = range c.Classes {
			for _, s.side = range objc.Sides {
				s.lists = attach.AppendAllLists(s.lists[:0], s.class, s.side)
				end := start + attach.CountMethods(s.lists)
				if end > len(c.digests) {
					c.digests = attach.AppendDigests(c.digests, s.lists)
				}
				s.digests, start = c.digests[start:end], end
				if len(s.digests) > 0 && !yield(&s) {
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
			filter.Add(attach.DigestOf(selector))
		}
		for s := range c.allSides() {
			digests := s.digests
			for _, list := range s.lists {
				for i := range list.Methods {
					if !filter.Has(digests[i]) {
						continue
					}
					selector := list.Methods[i].Selector
					if _, isWanted := wanted[selector]; isWanted && !yield(s.classSide, selector) {
						return
					}
				}
				digests = digests[len(list.Methods):]
			}
		}
	}
}

// additionsToSystem calls visit with each entry that a category outside the system gives a system class.
func (c *checker) additionsToSystem(visit func(methodKey, attach.Entry)) {
	c.additions(func(class *dyld.Class) bool { return class.System }, visit)
}

// additions calls visit with each entry that a category outside the system gives one of the chosen classes.
func (c *checker) additions(chosen func(*dyld.Class) bool, visit func(methodKey, attach.Entry)) {
	for _, class := range c.Classes {
		if !chosen(class) {
			continue
		}
		for _, side := range objc.Sides {
			for _, list := range attach.AppendAllLists(nil, class, side) {
				if list.Category == nil || objc.SystemPath(list.Image.InstallName) {
					continue
				}
				for entry := range attach.Contenders(side, list) {
					visit(methodKey{classSide{class, side}, entry.Method().Selector}, entry)
				}
			}
		}
	}
}
