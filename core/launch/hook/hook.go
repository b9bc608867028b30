// Package hook applies a process's swizzles as the runtime would, and says what a message runs afterwards.
package hook

import (
	"cmp"
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Hook is one swizzle in one process.
type Hook struct {
	objc.Swizzle
	// Class and WithClass are the classes of Target and With. WithClass is nil for a function or a block.
	Class, WithClass *dyld.Class
	// Installer is the function that asks for the swizzle. Its Image and Object say whose hook this is.
	Installer *origin.Function
	// Load is the +load that installs the hook at launch. It is nil for a hook that is installed later,
	// and such a hook is never applied, since nothing says when or whether that happens.
	Load *origin.Definition
	// Changes holds what the hook did to each entry, the Target's first. It is empty if a method was missing.
	Changes []Change
	// Undone is set for both of two hooks that exchange the same two entries.
	Undone bool

	// code is what the hook means to run, and replaced is what ran before it.
	code, replaced *Code
	// with is the entry that the code was taken from.
	with *Entry
	// order is the hook's index in Set.All.
	order int
}

// Change is a new IMP in one entry.
type Change struct {
	Entry *Entry
	// Was is nil where the hook added the entry to its class.
	Was, Now *Code
}

// Entry is a method_t that a swizzle can change: the one that a class's own lists give for a selector.
type Entry struct {
	Class    *dyld.Class
	Side     objc.Side
	Selector string
	// original is nil for an entry that a hook added.
	original, current *Code
	// hooks are those that have changed the entry.
	hooks []*Hook
}

// Code is what an IMP points to.
type Code struct {
	// Entry is where the IMP was before any swizzle. It is nil for a function or a block.
	Entry *Entry
	// Definition is nil where the entry is in a list that cannot be read.
	Definition *origin.Definition
	// Hook is set for code that was put in another method's place.
	Hook *Hook
	// assumed is set where no list and no public header shows that the class has the method.
	assumed bool
	// hasOwner is set once the Definition's owner has been looked for.
	hasOwner bool
}

// Set is the hooks of one process. It is not safe for concurrent use.
type Set struct {
	// All is in the order of installation: those of each +load in turn, and then those that come later.
	All []*Hook
	// Unfollowed are the functions that swizzle with arguments that are no constants.
	Unfollowed []*origin.Function
	// Unread are the images that import a swizzling function, and whose code has not been read.
	Unread []*objc.Image
	// Sites counts the calls of the runtime's swizzling functions, and FollowedSites those that gave hooks.
	Sites, FollowedSites int

	process  *dyld.Process
	evidence *origin.Evidence
	entries  map[entryKey]*Entry
	// selectors holds those of every Target and every With.
	selectors map[string]bool
	// later holds the hooks that are not applied, by their Target.
	later map[entryKey][]*Hook
	// exchanged holds, for two entries, the hook that has exchanged them and has not been undone.
	exchanged map[[2]*Entry]*Hook
}

// Changing gives the hooks that have changed an entry on one side of a class, in the order of installation.
func (s *Set) Changing(class *dyld.Class, side objc.Side) (hooks []*Hook) {
	for _, h := range s.All {
		if slices.ContainsFunc(h.Changes, func(change Change) bool { return change.Entry.belongsTo(class, side) }) {
			hooks = append(hooks, h)
		}
	}
	return hooks
}

// AtLaunch reports whether the hook is installed before main.
func (h *Hook) AtLaunch() bool { return h.Load != nil }

// IsExchange reports whether two entries change places, rather than one being overwritten.
func (h *Hook) IsExchange() bool { return h.Kind == objc.Exchange || h.Kind == objc.AddOrExchange }

// inInstallationOrder sorts some hooks, and drops the repeats.
func inInstallationOrder(hooks []*Hook) []*Hook {
	slices.SortFunc(hooks, func(a, b *Hook) int { return cmp.Compare(a.order, b.order) })
	return slices.Compact(hooks)
}

// classKey is the same for every dyld.Class that stands for one class. A system class that no image
// binds to is made anew each time that it is asked for.
type classKey struct {
	def  *objc.Class
	name string
}

func keyOf(class *dyld.Class) classKey { return classKey{class.Def, class.Name} }

// SameClass reports whether two values stand for one class.
func SameClass(a, b *dyld.Class) bool { return keyOf(a) == keyOf(b) }

// inherits reports whether a class is another, or descends from it.
func inherits(class, ancestor *dyld.Class) bool {
	for class != nil && !SameClass(class, ancestor) {
		class = class.Super
	}
	return class != nil
}
