package hook

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Ending is how a Chain ends.
type Ending uint8

// The endings.
const (
	// ReachesOriginal means that the last code is no hook.
	ReachesOriginal Ending = iota
	// SkipsOriginal means that the last hook does not call what it replaced, or replaced nothing.
	SkipsOriginal
	// Unrecognized means that the last hook sends a selector that only a subclass of the receiver has.
	Unrecognized
	// Loops means that the last hook calls one that is already running.
	Loops
)

// Chain is what one message runs once every +load has run.
type Chain struct {
	Class    *dyld.Class
	Side     objc.Side
	Selector string
	// Codes is in the order in which they run, each calling the next. It is empty if no +load changes that.
	Codes  []*Code
	Ending Ending
	// Hooks are those that changed an entry on the message's way, and Later those that may do so after launch.
	Hooks, Later []*Hook

	running map[*Code]bool
}

// ReadChain follows a message through the hooks, and reads the owners of what it runs.
// It gives nil for a message that no hook concerns.
func (s *Set) ReadChain(class *dyld.Class, side objc.Side, selector string) *Chain {
	chain := s.chain(class, side, selector)
	if chain != nil {
		s.ReadOwners(chain.Hooks, chain.Codes...)
	}
	return chain
}

// ReadOwners finds the owners of the code that some hooks move, and of any other code.
func (s *Set) ReadOwners(hooks []*Hook, others ...*Code) {
	codes := slices.Clone(others)
	for _, h := range hooks {
		for _, change := range h.Changes {
			codes = append(codes, change.Was, change.Now)
		}
	}
	var definitions []*origin.Definition
	for _, code := range codes {
		if code != nil && code.Definition != nil && !code.hasOwner {
			code.hasOwner, definitions = true, append(definitions, code.Definition)
		}
	}
	s.evidence.FindOwners(definitions)
}

func (s *Set) chain(class *dyld.Class, side objc.Side, selector string) *Chain {
	if !s.selectors[selector] {
		return nil
	}
	c := &Chain{Class: class, Side: side, Selector: selector, running: map[*Code]bool{}}
	first := s.find(class, side, selector)
	if first != nil {
		s.follow(c, first.current)
	}
	for on := class; on != nil && c.reaches(on); on = on.Super {
		key := entryKey{keyOf(on), side, selector}
		if entry := s.entries[key]; entry != nil {
			c.Hooks = append(c.Hooks, entry.hooks...)
		}
		c.Later = append(c.Later, s.later[key]...)
	}
	c.Hooks, c.Later = inInstallationOrder(c.Hooks), inInstallationOrder(c.Later)
	if len(c.Hooks)+len(c.Later) == 0 {
		return nil
	}
	c.trim()
	return c
}

// follow adds code, and all that it calls in turn.
func (s *Set) follow(c *Chain, code *Code) {
	for ; code != nil; code = s.next(c, code) {
		if c.running[code] {
			c.Ending = Loops
			return
		}
		c.running[code], c.Codes = true, append(c.Codes, code)
	}
}

// next gives the code that some code calls. Where there is none, it sets the chain's Ending.
func (s *Set) next(c *Chain, code *Code) *Code {
	h := code.Hook
	switch {
	case h == nil:
		return s.inheritedBy(code)
	case !h.KeepsOriginal || h.replaced == nil:
		c.Ending = SkipsOriginal
		return nil
	case !h.IsExchange() || h.with == nil:
		return h.replaced
	}
	// An exchanged method reaches the original by sending its own selector, to the same receiver.
	if entry := s.find(c.Class, c.Side, h.With.Selector); entry != nil && (entry.current != entry.original || !entry.current.assumed) {
		return entry.current
	}
	if !SameClass(h.WithClass, c.Class) && inherits(h.WithClass, h.Changes[0].Entry.Class) && !inherits(c.Class, h.WithClass) {
		c.Ending = Unrecognized
		return nil
	}
	return h.Changes[len(h.Changes)-1].Entry.current // the method of an unrelated class gets there by some other way
}

// inheritedBy gives what runs in place of a method that a class may not have, or after it if it calls super.
func (s *Set) inheritedBy(code *Code) *Code {
	if !code.assumed || code.Entry.Class.Super == nil {
		return nil
	}
	if entry := s.find(code.Entry.Class.Super, code.Entry.Side, code.Entry.Selector); entry != nil {
		return entry.current
	}
	return nil
}

// reaches reports whether the message gets as far up as a class. An override further down may or may not call super.
func (c *Chain) reaches(class *dyld.Class) bool {
	if SameClass(c.Class, class) {
		return true
	}
	return slices.ContainsFunc(c.Codes, func(code *Code) bool {
		if code.Hook != nil {
			return inherits(class, code.Hook.Changes[0].Entry.Class)
		}
		return inherits(class, code.Entry.Class)
	})
}

// trim drops the methods that were only assumed, but for one between two hooks.
func (c *Chain) trim() {
	if len(c.Hooks) == 0 {
		c.Codes = nil
		return
	}
	assumed := func(code *Code) bool { return code.assumed && code.Hook == nil }
	c.Codes = slices.CompactFunc(c.Codes, func(a, b *Code) bool { return assumed(a) && assumed(b) })
	if len(c.Codes) > 1 && assumed(c.Codes[0]) {
		c.Codes = c.Codes[1:]
	}
	if n := len(c.Codes); n > 1 && assumed(c.Codes[n-2]) && c.Codes[n-1].Hook == nil {
		c.Codes = slices.Delete(c.Codes, n-2, n-1)
	}
}

// Runs reports whether a hook's code is part of the chain, and is there because of that hook.
func (c *Chain) Runs(h *Hook) bool { return !h.Undone && c.running[h.code] }
