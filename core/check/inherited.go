package check

import (
	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/origin"
	"catscan/core/process"
)

// inheritedShadows looks at the classes' own lists too, since the linker may
// have merged either category into its class. Their owners then tell.
func (c *checker) inheritedShadows() {
	var suspects []*Finding
	var sites []origin.Site
	for _, side := range objc.Sides {
		for _, f := range c.mismatchedOverrides(side) {
			suspects = append(suspects, f)
			for _, d := range f.Definitions {
				sites = append(sites, Site(d.Class, side, d.Definition))
			}
		}
	}
	owners := c.evidence.Owners(sites)
	inCategory := func(i int) bool { return owners[i].Category != "" || sites[i].Holder != nil }
	for i, f := range suspects {
		if inCategory(2*i) && inCategory(2*i+1) {
			if !c.Process.Loaded(f.Definitions[0].List.Image) {
				f.Certainty, f.doubt = Depends, doubt{code: "finding.dependsLoaded"}
			} else if f.Certainty, _ = c.judgeMethod(c.tableOf(f.Class, f.Side).definitions(f.Selector)); f.Certainty == Depends {
				f.doubt = doubt{code: "finding.dependsCollision"} // the rival is not among this finding's definitions
			}
			c.add(f)
		}
	}
}

// mismatchedOverrides finds each winner that hides a superclass's method of another signature.
func (c *checker) mismatchedOverrides(side objc.Side) (found []*Finding) {
	var lists []attach.List
	var selectors []attach.Digest
	inherited := c.inheritedDigests(side)
	for _, class := range c.Process.Classes {
		if class.Super == nil {
			continue
		}
		lists = attach.AppendAll(lists[:0], class, side)
		selectors = attach.AppendDigests(selectors[:0], lists)
		rest := selectors
		for _, list := range lists {
			for i, digest := range rest[:len(list.Methods)] {
				if !inherited.Has(digest) {
					continue
				}
				own, selector := attach.Definition{List: list, Index: i}, list.Methods[i].Selector
				hidden, ok := c.nearest(class.Super, side, selector)
				if ok && difference(own, hidden.Definition) >= 0 && c.tableOf(class, side).wins(own) {
					found = append(found, &Finding{
						Rule: InheritedShadow, Severity: Error, Class: class, Side: side, Selector: selector,
						Definitions: []Definition{{Definition: own, Class: class}, hidden},
					})
				}
			}
			rest = rest[len(list.Methods):]
		}
	}
	return found
}

// inheritedDigests holds the selectors of every class that has a subclass.
func (c *checker) inheritedDigests(side objc.Side) *attach.DigestSet {
	var set attach.DigestSet
	done := map[*process.Class]bool{nil: true}
	for _, class := range c.Process.Classes {
		if !done[class.Super] {
			done[class.Super] = true
			for _, digest := range attach.AppendDigests(nil, attach.AppendAll(nil, class.Super, side)) {
				set.Add(digest)
			}
		}
	}
	return &set
}

// nearest gives the definition that a class has or inherits.
func (c *checker) nearest(class *process.Class, side objc.Side, selector string) (Definition, bool) {
	// No real hierarchy comes near this; a made-up one must not cost its depth for every method.
	const maxDepth = 256
	for depth := 0; class != nil && depth < maxDepth; class, depth = class.Super, depth+1 {
		if winner, ok := c.tableOf(class, side).winner(selector); ok {
			return Definition{Definition: winner, Class: class}, true
		}
	}
	return Definition{}, false
}
