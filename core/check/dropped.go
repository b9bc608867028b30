package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

func (c *checker) droppedCategories(dropped []*objc.Category) {
	found, absent := map[methodKey]*Finding{}, map[string]*dyld.Class{}
	for _, category := range dropped {
		name := category.Class.Name
		class := c.Process.Find(name)
		if class == nil { // nothing that was linked mentions it
			if absent[name] == nil {
				absent[name] = c.Process.Outside(name)
			}
			class = absent[name]
		}
		for _, side := range objc.Sides {
			list := attach.List{MethodList: category.Methods[side], Category: category, Image: category.Image}
			for i, method := range list.Entries() {
				key := methodKey{sideKey{class, side}, method.Selector}
				if !counts(side, method.Selector) {
					continue
				}
				if found[key] == nil {
					found[key] = &Finding{Rule: DroppedCategory, Severity: Warning, Class: class, Side: side, Selector: method.Selector}
					c.add(found[key])
				}
				found[key].Definitions = append(found[key].Definitions, definitionsOf(class, attach.Entry{List: list, Index: i})...)
			}
		}
	}
}
