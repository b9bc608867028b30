package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// DroppedCategory is a method of a static library's category that the link left out.
type DroppedCategory struct {
	noConfirmation
}

// Name implements Rule.
func (DroppedCategory) Name() string { return "dropped-category" }

func (DroppedCategory) tag(*Finding) text.Message { return text.New("view.tagDropped") }
func (DroppedCategory) fix(*Finding) text.Message { return text.New("finding.fixDropped") }

func (DroppedCategory) role(*Finding, int) Role { return Role{Label: text.New("report.roleDropped")} }

func (DroppedCategory) why(f *Finding) text.Message {
	return text.New("finding.whyDropped", "object", f.Definitions[0].List.Image.Name())
}

func (DroppedCategory) groupKey(f *Finding) groupKey {
	return groupKey{first: f.Definitions[0].List.Image.Name()}
}

func (DroppedCategory) title(g *Group, short PathShortener) text.Message {
	return text.New("finding.groupDropped", "count", len(g.Findings), "first", short(g.first))
}

func (DroppedCategory) find(c *checker) (findings []*Finding) {
	found, absent := map[methodKey]*Finding{}, map[string]*dyld.Class{}
	for _, category := range c.dropped {
		name := category.Class.Name
		class := c.Find(name)
		if class == nil { // nothing that was linked mentions it
			if absent[name] == nil {
				absent[name] = c.NewExternalClass(name)
			}
			class = absent[name]
		}
		for _, side := range objc.Sides {
			list := attach.List{MethodList: category.Methods[side], Category: category, Image: category.Image}
			for i, method := range list.Entries() {
				key := methodKey{classSide{class, side}, method.Selector}
				if objc.IsLoad(side, method.Selector) {
					continue
				}
				if found[key] == nil {
					found[key] = &Finding{Severity: Warning, Class: class, Side: side, Selector: method.Selector}
					findings = append(findings, found[key])
				}
				found[key].Definitions = append(found[key].Definitions, origin.NewDefinitions(class, side, attach.Entry{List: list, Index: i})...)
			}
		}
	}
	return findings
}
