package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// inheritedShadows looks at the classes' own lists too, since the linker may
// have merged either category into its class. Their owners then tell.
func (c *checker) inheritedShadows() {
	var sites []origin.MethodRef
	suspects := c.mismatchedOverrides()
	for _, f := range suspects {
		for _, d := range f.Definitions {
			sites = append(sites, Site(d.Class, f.Side, d.Entry))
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
func (c *checker) mismatchedOverrides() (found []*Finding) {
	inherited := c.inheritedDigests()
	for t := range c.sweep() {
		rest := t.digests
		for _, list := range t.lists {
			for i, digest := range rest[:len(list.Methods)] {
				if t.class.Super == nil || !inherited.Has(digest) {
					continue
				}
				own, selector := attach.Entry{List: list, Index: i}, list.Methods[i].Selector
				hidden, ok := c.nearest(t.class.Super, t.side, selector)
				if ok && difference(own, hidden.Entry) >= 0 && c.tableOf(t.class, t.side).wins(own) {
					found = append(found, &Finding{
						Rule: InheritedShadow, Severity: Error, Class: t.class, Side: t.side, Selector: selector,
						Definitions: []Definition{{Entry: own, Class: t.class}, hidden},
					})
				}
			}
			rest = rest[len(list.Methods):]
		}
	}
	return found
}

// inheritedDigests holds the selectors of every class that has a subclass.
func (c *checker) inheritedDigests() attach.DigestSet {
	var digests []attach.Digest
	done := map[*dyld.Class]bool{nil: true}
	for _, class := range c.Process.Classes {
		if !done[class.Super] {
			done[class.Super] = true
			for _, side := range objc.Sides {
				digests = attach.AppendDigests(digests, attach.AppendAllLists(nil, class.Super, side))
			}
		}
	}
	set := attach.NewDigestSet(len(digests))
	for _, digest := range digests {
		set.Add(digest)
	}
	return set
}

// nearest gives the definition that a class has or inherits.
func (c *checker) nearest(class *dyld.Class, side objc.Side, selector string) (Definition, bool) {
	// No real hierarchy comes near this; a made-up one must not cost its depth for every method.
	const maxDepth = 256
	for depth := 0; class != nil && depth < maxDepth; class, depth = class.Super, depth+1 {
		if winner, ok := c.tableOf(class, side).winner(selector); ok {
			return Definition{Entry: winner, Class: class}, true
		}
	}
	return Definition{}, false
}
