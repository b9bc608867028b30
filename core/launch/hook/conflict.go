package hook

import (
	"slices"
)

// Conflict is a method whose hooks undo or bypass each other.
type Conflict struct {
	*Chain
	// Rivals are the hooks that take part, in the order of installation. They come from at least two +load methods.
	Rivals []*Hook
}

// Conflicts gives the hooked methods for which one +load spoils the work of another.
// The owners of their code have not been read.
func (s *Set) Conflicts() (conflicts []*Conflict) {
	seen := map[entryKey]bool{}
	for _, h := range s.All {
		key := h.targetKey()
		if len(h.Changes) == 0 || seen[key] {
			continue
		}
		seen[key] = true
		chain := s.chain(h.Class, h.Target.Side, h.Target.Selector)
		if chain == nil {
			continue
		}
		if rivals := s.rivals(chain); slices.ContainsFunc(rivals, func(h *Hook) bool { return h.Load != rivals[0].Load }) {
			conflicts = append(conflicts, &Conflict{chain, rivals})
		}
	}
	return conflicts
}

// rivals gives the hooks of a chain that has lost one or never ends, and those that moved a lost hook's code elsewhere.
func (s *Set) rivals(c *Chain) []*Hook {
	involved, spoiled, moved := slices.Clone(c.Hooks), c.Ending == Loops, map[*Entry]bool{nil: true}
	for _, h := range c.Hooks {
		if h.Target.Selector != c.Selector || c.Runs(h) || s.lostOnItsOwnClass(h, c) {
			continue
		}
		spoiled = true
		if !moved[h.with] {
			moved[h.with], involved = true, append(involved, h.with.hooks...)
		}
	}
	if !spoiled {
		return nil
	}
	return inInstallationOrder(involved)
}

// lostOnItsOwnClass reports whether another class's conflict already accounts for a hook.
func (s *Set) lostOnItsOwnClass(h *Hook, c *Chain) bool {
	if SameClass(h.Class, c.Class) {
		return false
	}
	own := s.chain(h.Class, h.Target.Side, h.Target.Selector)
	return !inherits(c.Class, h.Class) || own == nil || !own.Runs(h)
}
