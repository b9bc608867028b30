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
		key := entryKey{keyOf(h.Class), h.Target.Side, h.Target.Selector}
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
	involved, spoiled := map[*Hook]bool{}, c.Ending == Loops
	for _, h := range c.Hooks {
		involved[h] = true
		if h.Target.Selector != c.Selector || c.Runs(h) || s.lostOnItsOwnClass(h, c) {
			continue
		}
		spoiled = true
		for _, other := range s.bySelector[h.With.Selector] {
			involved[other] = involved[other] || h.with != nil && other.with == h.with
		}
	}
	if !spoiled {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.All), func(h *Hook) bool { return !involved[h] })
}

// lostOnItsOwnClass reports whether another class's conflict already accounts for a hook.
func (s *Set) lostOnItsOwnClass(h *Hook, c *Chain) bool {
	if SameClass(h.Class, c.Class) {
		return false
	}
	own := s.chain(h.Class, h.Target.Side, h.Target.Selector)
	return !inherits(c.Class, h.Class) || own == nil || !own.Runs(h)
}
