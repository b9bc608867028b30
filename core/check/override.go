package check

import (
	"iter"

	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/process"
	"catscan/core/sdk"
)

func (c *checker) systemOverrides() {
	for key, winner := range c.additionsToSystem() {
		// Most selectors are unknown to the system, which one search settles.
		if !sdk.Declared(key.selector) {
			continue
		}
		declarer := declarerOf(key.class, key.side, key.selector)
		if declarer == nil {
			continue
		}
		f := &Finding{Rule: SystemOverride, Class: key.class, Side: key.side, Selector: key.selector}
		f.Definitions = definitionsOf(key.class, attach.Definitions(attach.AppendAll(nil, key.class, key.side), key.selector)...)
		f.Certainty, f.doubt = c.judgeMethod(f.Definitions)
		if declarer == key.class {
			f.Severity = Warning
			if certainty, why := c.judgeAgainstSystem(winner.List.Image); certainty > f.Certainty {
				f.Certainty, f.doubt = certainty, why
			}
		}
		c.add(f)
	}
}

// additionsToSystem yields each method that a category outside the system gives
// a system class, with its first definition.
func (c *checker) additionsToSystem() iter.Seq2[methodKey, attach.Definition] {
	return func(yield func(methodKey, attach.Definition) bool) {
		for _, class := range c.Process.Classes {
			if !class.System {
				continue
			}
			for _, side := range objc.Sides {
				for selector, winner := range c.winnersOf(class, side) {
					ours := winner.List.Category != nil && !objc.SystemPath(winner.List.Image.InstallName)
					if ours && !yield(methodKey{sideKey{class, side}, selector}, winner) {
						return
					}
				}
			}
		}
	}
}

// declarerOf gives the class, or its nearest superclass, whose public headers declare a method.
func declarerOf(class *process.Class, side objc.Side, selector string) *process.Class {
	for class != nil && !attach.Declares(class, side, selector) {
		class = class.Super
	}
	return class
}
