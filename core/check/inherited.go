package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/parallel"
	"catscan/core/text"
)

// InheritedShadow is a method that hides one of another signature in a superclass's category.
type InheritedShadow struct {
	lookupRoles
	debuggerConfirmation
	groupedByRivals
}

// Name implements Rule.
func (InheritedShadow) Name() string { return "inherited-shadow" }

func (InheritedShadow) tag(*Finding) text.Message { return text.New("view.tagInherited") }

func (InheritedShadow) fix(f *Finding) text.Message {
	if !inCategory(f.Definitions[0]) {
		return text.New("rules.fixShadow", "class", f.Class.Name)
	}
	return fixClash(f)
}

func (InheritedShadow) why(f *Finding) text.Message {
	return text.New("finding.whyInherited", "winner", f.Definitions[0].Label(), "loser", f.Definitions[1].Label(), "class", f.Class.Name)
}

func (InheritedShadow) title(g *Group, _ PathShortener) text.Message {
	first := g.Findings[0]
	return text.New("finding.groupInherited", "count", len(g.Findings), "class", first.Class.Name, "super", first.Definitions[1].Class.Name)
}

// find looks at the superclasses' own lists too, since the linker may have merged
// the category into its class. The owner then tells.
func (InheritedShadow) find(c *checker) []*Finding {
	findings := c.mismatchedOverrides()
	var definitions []*origin.Definition
	for _, f := range findings {
		definitions = append(definitions, f.Definitions...)
	}
	c.evidence.FindOwners(definitions)
	findings = slices.DeleteFunc(findings, func(f *Finding) bool { return !inCategory(f.Definitions[1]) })
	for _, f := range findings {
		// The rivals in the subclass itself are not among this finding's definitions.
		rivals := c.newFinding(methodKey{classSide{f.Class, f.Side}, f.Selector}).Definitions
		f.Certainty, _ = c.judgeMethod(rivals)
		if !c.Loaded(f.Definitions[0].List.Image) {
			f.Certainty, f.uncertainty = Depends, uncertainty{cause: dependsLoaded}
		} else if f.Certainty == Depends {
			f.uncertainty = uncertainty{cause: dependsCollision}
		}
	}
	return findings
}

func inCategory(d *origin.Definition) bool { return d.Owner.Category != "" || d.List.Category != nil }

// ancestor is a superclass with its methods of one side.
type ancestor struct {
	class *dyld.Class
	*attach.Table
}

// mismatchedOverrides finds each winner that hides a superclass's method of another signature. It looks at every method, on every core.
func (c *checker) mismatchedOverrides() []*Finding {
	const batchSize = 512
	bySuper := map[*dyld.Class]*[2][]ancestor{}
	for _, class := range c.Classes {
		if bySuper[class.Super] == nil {
			bySuper[class.Super] = &[2][]ancestor{c.ancestors(class, objc.Instance), c.ancestors(class, objc.Meta)}
		}
	}
	batches := slices.Collect(slices.Chunk(c.Classes, batchSize))
	found := make([][]*Finding, len(batches))
	parallel.For(len(batches), func(_, i int) {
		for s, lists := range sidesOf(batches[i]) {
			for _, list := range lists {
				found[i] = appendMismatches(found[i], s, list, bySuper[s.class.Super][s.side])
			}
		}
	})
	return slices.DeleteFunc(slices.Concat(found...), func(f *Finding) bool { return !c.table(f.Class, f.Side).Wins(f.Definitions[0].Entry) })
}

// ancestors gives the superclasses that have methods on one side, the nearest first.
func (c *checker) ancestors(class *dyld.Class, side objc.Side) (found []ancestor) {
	for super := range class.Superclasses() {
		if table := c.table(super, side); len(table.Lists) > 0 {
			found = append(found, ancestor{super, table})
		}
	}
	return found
}

// appendMismatches appends a finding for each entry of a list whose signature differs from that of the method which it hides.
func appendMismatches(findings []*Finding, s classSide, list attach.List, ancestors []ancestor) []*Finding {
	for i, digest := range list.Digests() {
		for _, super := range ancestors {
			if !super.MayDefine(digest) {
				continue
			}
			own, selector := attach.Entry{List: list, Index: i}, list.Methods[i].Selector
			hidden, defined := super.WinnerByDigest(selector, digest)
			if !defined {
				continue
			}
			if difference(own, hidden) >= 0 {
				findings = append(findings, &Finding{
					Severity: Error, Class: s.class, Side: s.side, Selector: selector,
					Definitions: []*origin.Definition{{Entry: own, Class: s.class, Side: s.side}, {Entry: hidden, Class: super.class, Side: s.side}},
				})
			}
			break
		}
	}
	return findings
}
