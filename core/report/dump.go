package report

import (
	"io"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/compare"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// Dump writes each process's image order, its +load order, and every class
// with its lists in search order.
func Dump(w io.Writer, scan compare.Build, options Options) error {
	p := newTerminal(w, options)
	writeUnchecked(p, &compare.Review{Build: scan})
	for _, result := range scan.Results {
		p.dumpOrders(result)
		writeHooks(p, result.Hooks)
		classes := slices.Clone(result.Process.Classes)
		slices.SortStableFunc(classes, func(a, b *dyld.Class) int { return strings.Compare(a.Name, b.Name) })
		for _, class := range classes {
			if class.Def != nil || len(class.Categories)+len(class.DlopenCategories) > 0 {
				p.dumpClass(class)
			}
		}
	}
	p.list(skipped(&compare.Review{Build: scan, Policy: compare.Policy{Notes: true}}))
	return p.Flush()
}

func (p *terminal) dumpOrders(result *check.Result) {
	process := result.Process
	p.heading(Heading(process), Caveats(result))
	p.heading(text.New("dump.images"), nil)
	for _, image := range process.Images {
		counts := image.Counts()
		line := text.New("dump.image", "path", image.Path, "classes", counts.Classes, "categories", counts.Categories, "methods", counts.Methods)
		if !process.Loaded(image) {
			line = text.New("dump.notLoaded", "what", line)
		}
		p.say(1, line)
	}
	if loads := attach.Loads(process); len(loads) > 0 {
		p.heading(text.New("dump.loads"), nil)
		for _, load := range loads {
			p.say(1, text.New("dump.load", "name", load.Name(), "image", load.List.Image.Name()))
		}
	}
}

func (p *terminal) dumpClass(class *dyld.Class) {
	p.beginBlock()
	name := class.Name
	if class.Super != nil {
		name += " : " + class.Super.Name
	}
	if class.Def == nil {
		p.say(0, text.New("dump.outsideClass", "name", name))
	} else {
		p.say(0, text.New("dump.class", "name", name, "image", class.Def.Image.Name()))
	}
	for _, category := range slices.Backward(class.Categories) {
		p.say(1, categoryHeading(category))
		p.dumpLists(&category.Lists)
	}
	if class.Def != nil {
		p.say(1, text.New("dump.own", "address", class.Def.Address[objc.Instance]))
		p.dumpLists(&class.Def.Lists)
		for _, ivar := range class.Def.Ivars {
			p.say(2, text.New("dump.ivar", "name", ivar.Name, "type", ivar.Type, "size", int(ivar.Size)))
		}
	}
	for _, category := range slices.Backward(class.DlopenCategories) {
		p.say(1, text.New("dump.notLoaded", "what", categoryHeading(category)))
		p.dumpLists(&category.Lists)
	}
}

func categoryHeading(category *objc.Category) text.Message {
	return text.New("dump.category", "name", category.Name, "image", category.Image.Name(), "address", category.Address)
}

func (p *terminal) dumpLists(lists *objc.Lists) {
	for _, side := range objc.Sides {
		if list := lists.Methods[side]; list != nil {
			p.say(2, text.New("dump.methods", "sign", side.Sign(), "address", list.Address, "count", len(list.Methods)))
			for _, method := range list.Methods {
				p.line(3, side.Sign()+text.Printable(method.Selector)+"  "+text.Address(method.IMP)+"  "+text.Printable(method.Types))
			}
		}
	}
	for _, property := range lists.Properties[objc.Instance].Entries() {
		p.say(2, text.New("dump.property", "name", property.Name, "attributes", property.Attributes))
	}
	for _, property := range lists.Properties[objc.Meta].Entries() {
		p.say(2, text.New("dump.classProperty", "name", property.Name, "attributes", property.Attributes))
	}
	for _, protocol := range lists.Protocols.Entries() {
		p.say(2, text.New("dump.protocol", "name", protocol.Name))
	}
}
