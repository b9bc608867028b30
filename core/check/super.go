package check

import (
	"slices"
	"sync"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// withoutOtherSupers gives a finding's senders, less those that only send to a super that is none of its classes.
func (c *checker) withoutOtherSupers(f *Finding) []origin.Sender {
	// Swift gets its class from a call. Even such a send can only reach a class that has a subclass.
	inherited := sync.OnceValue(func() bool {
		return slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return c.mayBeInherited(d.Class) }) || c.mayBeInherited(f.Class)
	})
	misses := func(sender origin.Sender) bool {
		return len(sender.Supers) > 0 && !slices.ContainsFunc(sender.Supers, func(current objc.Message) bool {
			if current.Class.Name == "" {
				return inherited()
			}
			return c.mayReach(current, f)
		})
	}
	if f.Class == nil || !slices.ContainsFunc(f.Senders, misses) {
		return f.Senders
	}
	return slices.DeleteFunc(slices.Clone(f.Senders), misses)
}

// mayBeInherited knows that Swift may fill in a superclass at run time.
func (c *checker) mayBeInherited(class *dyld.Class) bool {
	if c.superclasses == nil {
		c.superclasses = map[*dyld.Class]bool{}
		for _, subclass := range c.Classes {
			c.superclasses[subclass.Super] = true
		}
	}
	return c.superclasses[class] || class.Def == nil || class.Def.Swift
}

// mayReach reports whether a search that starts above a class can come to a class of the finding.
func (c *checker) mayReach(current objc.Message, f *Finding) bool {
	class := c.ClassOf(current.Class.Local)
	if class == nil {
		class = c.Find(current.Class.Name)
	}
	if class == nil {
		return true
	}
	for class.Super != nil {
		class = class.Super
		if f.concerns(class) {
			// A root class's instance methods answer for its metaclass too.
			return current.Side == f.Side || current.Side == objc.Meta && attach.IsRoot(class)
		}
		if winner, defines := c.table(class, current.Side).Winner(f.Selector); defines && c.Loaded(winner.List.Image) {
			return false
		}
	}
	// The chain is not known to its end. Only a class of the system cannot inherit from one of the app's.
	return !attach.IsRoot(class) && (!class.System || f.Class.System)
}

func (f *Finding) concerns(class *dyld.Class) bool {
	return class == f.Class || slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.Class == class })
}
