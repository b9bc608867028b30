package check

import (
	"iter"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/sdk"
)

func (c *checker) systemOverrides() {
	for key, entry := range c.additionsToSystem() {
		// Most selectors are unknown to the system, which one search settles.
		if !sdk.Declared(key.selector) || !c.tableOf(key.class, key.side).wins(entry) {
			continue
		}
		declarer := declarerOf(key.class, key.side, key.selector)
		if declarer == nil {
			continue
		}
		f := &Finding{Rule: SystemOverride, Class: key.class, Side: key.side, Selector: key.selector}
		f.Definitions = c.tableOf(key.class, key.side).definitions(key.selector)
		f.Certainty, f.doubt = c.judgeMethod(f.Definitions)
		if declarer == key.class {
			f.Severity = Warning
			if certainty, why := c.judgeAgainstSystem(entry.List.Image); certainty > f.Certainty {
				f.Certainty, f.doubt = certainty, why
			}
		}
		c.add(f)
	}
}

// additionsToSystem yields each entry that a category outside the system gives a system class.
func (c *checker) additionsToSystem() iter.Seq2[methodKey, attach.Entry] {
	return func(yield func(methodKey, attach.Entry) bool) {
		for _, class := range c.Process.Classes {
			if !class.System || len(class.Categories)+len(class.DlopenCategories) == 0 {
				continue
			}
			for _, side := range objc.Sides {
				if !yieldAdditions(sideKey{class, side}, yield) {
					return
				}
			}
		}
	}
}

func yieldAdditions(key sideKey, yield func(methodKey, attach.Entry) bool) bool {
	for _, list := range attach.AppendAllLists(nil, key.class, key.side) {
		if list.Category == nil || objc.SystemPath(list.Image.InstallName) {
			continue
		}
		for i := range list.Methods {
			if selector := list.Methods[i].Selector; counts(key.side, selector) && !yield(methodKey{key, selector}, attach.Entry{List: list, Index: i}) {
				return false
			}
		}
	}
	return true
}

// declarerOf gives the class, or its nearest superclass, whose public headers declare a method.
func declarerOf(class *dyld.Class, side objc.Side, selector string) *dyld.Class {
	for class != nil && !attach.Declares(class, side, selector) {
		class = class.Super
	}
	return class
}
