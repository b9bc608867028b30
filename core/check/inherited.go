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
	var lists []attach.List
	inherited := map[sideKey]*ancestry{}
	for _, class := range c.Process.Classes {
		for _, side := range objc.Sides {
			if lists = attach.AppendAll(lists[:0], class, side); len(lists) == 0 {
				continue
			}
			above := c.ancestryOf(class.Super, side, inherited)
			for _, f := range c.shadowsIn(sideKey{class, side}, lists, above) {
				suspects = append(suspects, f)
				sites = append(sites, Site(class, side, f.Definitions[0].Definition), Site(f.Definitions[1].Class, side, f.Definitions[1].Definition))
			}
		}
	}
	owners := c.evidence.Owners(sites)
	inCategory := func(i int) bool { return owners[i].Category != "" || sites[i].Holder != nil }
	for i, f := range suspects {
		if inCategory(2*i) && inCategory(2*i+1) {
			f.Certainty, f.doubt = c.judgeMethod(definitionsOf(f.Class, attach.Definitions(attach.AppendAll(nil, f.Class, f.Side), f.Selector)...))
			if f.Certainty == Depends { // the rival is not among this finding's definitions
				f.doubt = doubt{code: "finding.dependsCollision"}
			}
			c.add(f)
		}
	}
}

// ancestry is a chain of the superclasses that have methods.
type ancestry struct {
	class   *process.Class
	winners map[string]attach.Definition
	next    *ancestry
}

func (c *checker) ancestryOf(class *process.Class, side objc.Side, known map[sideKey]*ancestry) *ancestry {
	// No real hierarchy comes near this; a made-up one must not cost its depth for every method.
	const maxDepth = 64
	first, ok := known[sideKey{class, side}]
	if ok {
		return first
	}
	last := &first
	for above, depth := class, 0; above != nil && depth < maxDepth; above, depth = above.Super, depth+1 {
		if winners := c.winnersOf(above, side); len(winners) > 0 {
			*last = &ancestry{class: above, winners: winners}
			last = &(*last).next
		}
	}
	known[sideKey{class, side}] = first
	return first
}

func (c *checker) shadowsIn(key sideKey, lists []attach.List, above *ancestry) (found []*Finding) {
	if above == nil {
		return nil
	}
	for _, list := range lists {
		for i := range list.Methods {
			selector, own := list.Methods[i].Selector, attach.Definition{List: list, Index: i}
			for a := above; a != nil; a = a.next {
				hidden, ok := a.winners[selector]
				if !ok {
					continue
				}
				if difference(own, hidden) >= 0 && c.winnersOf(key.class, key.side)[selector] == own {
					found = append(found, &Finding{
						Rule: InheritedShadow, Severity: Error, Class: key.class, Side: key.side, Selector: selector,
						Definitions: []Definition{{Definition: own, Class: key.class}, {Definition: hidden, Class: a.class}},
					})
				}
				break
			}
		}
	}
	return found
}
