package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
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

// mismatchedOverrides finds each winner that hides a superclass's method of another signature.
func (c *checker) mismatchedOverrides() (findings []*Finding) {
	bySuper := map[classSide][]*attach.Table{}
	for s, lists := range c.allSides() {
		ancestors, known := bySuper[classSide{s.class.Super, s.side}]
		if !known {
			ancestors = c.ancestors(s)
			bySuper[classSide{s.class.Super, s.side}] = ancestors
		}
		for _, list := range lists {
			for i, digest := range list.Digests() {
				if !attach.MayDefine(ancestors, digest) {
					continue
				}
				own, selector := attach.Entry{List: list, Index: i}, list.Methods[i].Selector
				super, hidden := c.inherited(s, selector)
				if super != nil && difference(own, hidden) >= 0 && c.table(s.class, s.side).Wins(own) {
					findings = append(findings, &Finding{
						Severity: Error, Class: s.class, Side: s.side, Selector: selector,
						Definitions: []*origin.Definition{{Entry: own, Class: s.class, Side: s.side}, {Entry: hidden, Class: super, Side: s.side}},
					})
				}
			}
		}
	}
	return findings
}

// ancestors gives the table of each superclass that has methods on that side.
func (c *checker) ancestors(s classSide) (tables []*attach.Table) {
	for super := range s.class.Superclasses() {
		if table := c.table(super, s.side); len(table.Lists) > 0 {
			tables = append(tables, table)
		}
	}
	return tables
}

// inherited gives the method that one side of a class inherits, and the superclass that defines it, which is nil if none does.
func (c *checker) inherited(s classSide, selector string) (*dyld.Class, attach.Entry) {
	for super := range s.class.Superclasses() {
		if winner, ok := c.table(super, s.side).Winner(selector); ok {
			return super, winner
		}
	}
	return nil, attach.Entry{}
}
