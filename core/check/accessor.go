package check

import (
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// MissingAccessor is a category's property whose getter nothing implements.
type MissingAccessor struct {
	lookupRoles
	noConfirmation
	groupedByLibrary
}

// Name implements Rule.
func (MissingAccessor) Name() string { return "missing-accessor" }

func (MissingAccessor) tag(*Finding) text.Message { return text.New("view.tagAccessor") }
func (MissingAccessor) fix(*Finding) text.Message { return text.New("finding.fixAccessor") }

func (MissingAccessor) why(f *Finding) text.Message {
	return text.New("finding.whyAccessor", "list", f.Category.Name, "image", f.Image.Name())
}

func (MissingAccessor) title(g *Group, short PathShortener) text.Message {
	return text.New("finding.groupAccessor", "count", len(g.Findings), "first", short(g.first))
}

func (MissingAccessor) find(c *checker) (findings []*Finding) {
	found := map[methodKey]bool{}
	for _, class := range c.Classes {
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			for _, side := range objc.Sides {
				for _, property := range category.Properties[side].Entries() {
					getter, dynamic := getterOf(property)
					key := methodKey{classSide{class, side}, getter}
					if dynamic || getter == "" || found[key] || c.mayAnswer(class, side, getter) ||
						declares(category.Protocols, side, property.Name) {
						continue
					}
					found[key] = true
					findings = append(findings, &Finding{Class: class, Side: side, Selector: getter, Image: category.Image, Category: category})
				}
			}
		}
	}
	return findings
}

// getterOf reads the attributes that follow the type, which may hold commas of its own.
func getterOf(property objc.Property) (getter string, dynamic bool) {
	getter = property.Name
	for attribute := range strings.SplitSeq(property.Attributes[strings.LastIndexAny(property.Attributes, `"})`)+1:], ",") {
		if name, custom := strings.CutPrefix(attribute, "G"); custom {
			getter = name
		}
		dynamic = dynamic || attribute == "D"
	}
	return getter, dynamic
}

// mayAnswer reports whether a class or a superclass may have a method. A class whose
// image was not given may have any; a system class has those that its headers declare.
func (c *checker) mayAnswer(class *dyld.Class, side objc.Side, selector string) bool {
	for ; class != nil; class = class.Super {
		_, defined := c.table(class, side).Winner(selector)
		unknown := !class.System && (class.Def == nil || class.Def.Stub)
		if defined || unknown || attach.Declares(class, side, selector) {
			return true
		}
	}
	return false
}

// declares reports whether a property comes from a protocol: clang copies those into the category.
func declares(protocols *objc.ProtocolList, side objc.Side, name string) bool {
	seen, waiting := map[*objc.Protocol]bool{}, slices.Clone(protocols.Entries())
	for i := 0; i < len(waiting); i++ {
		if protocol := waiting[i]; !seen[protocol] {
			if slices.ContainsFunc(protocol.Properties[side].Entries(), func(p objc.Property) bool { return p.Name == name }) {
				return true
			}
			seen[protocol], waiting = true, append(waiting, protocol.Adopted.Entries()...)
		}
	}
	return false
}
