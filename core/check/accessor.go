package check

import (
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

func (c *checker) missingAccessors() {
	found := map[methodKey]bool{}
	for _, class := range c.Process.Classes {
		for _, category := range slices.Concat(class.Categories, class.DlopenCategories) {
			for _, side := range objc.Sides {
				for _, property := range category.Properties[side].Entries() {
					getter, dynamic := getterOf(property)
					key := methodKey{sideKey{class, side}, getter}
					if dynamic || getter == "" || found[key] || c.mayAnswer(class, side, getter) ||
						declares(category.Protocols, side, property.Name) {
						continue
					}
					found[key] = true
					c.add(&Finding{Rule: MissingAccessor, Class: class, Side: side, Selector: getter, Image: category.Image, Category: category})
				}
			}
		}
	}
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

// mayAnswer gives a class of an image that was not given the benefit of the doubt.
// A system class gets it only for what its headers declare.
func (c *checker) mayAnswer(class *dyld.Class, side objc.Side, selector string) bool {
	for ; class != nil; class = class.Super {
		_, defined := c.tableOf(class, side).winner(selector)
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
