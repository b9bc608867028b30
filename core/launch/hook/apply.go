package hook

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

type entryKey struct {
	classKey
	side     objc.Side
	selector string
}

func (h *Hook) targetKey() entryKey {
	return entryKey{keyOf(h.Class), h.Target.Side, h.Target.Selector}
}

// find is class_getInstanceMethod. It gives nil only where every list on the way can be read.
//
// A system class may override privately what it inherits. It is taken to do so, which keeps a hook on
// UIButton from being reported for every UIView. Its code is marked as assumed.
func (s *Set) find(class *dyld.Class, side objc.Side, selector string) *Entry {
	search := attach.Lookup(class, side, selector)
	if !search.Answered() && slices.ContainsFunc(search.Stops, isUnknown) {
		return s.entryAt(search.Stops[0], selector)
	}
	mayBeOverridden := search.Last().Outcome == attach.Declared || class.SDK.Declared(selector)
	for _, stop := range search.Stops {
		if entry := s.entries[entryKey{keyOf(stop.Class), stop.Side, selector}]; entry != nil {
			return entry
		}
		if stop.Outcome == attach.Found || stop.Outcome == attach.Declared || isUnknown(stop) && mayBeOverridden {
			return s.entryAt(stop, selector)
		}
	}
	return nil
}

func isUnknown(stop attach.Stop) bool { return stop.Outcome == attach.Unknown }

// entryAt gives the one Entry that stands for a class's method.
func (s *Set) entryAt(stop attach.Stop, selector string) *Entry {
	key := entryKey{keyOf(stop.Class), stop.Side, selector}
	if s.entries[key] == nil {
		entry := &Entry{Class: stop.Class, Side: stop.Side, Selector: selector}
		entry.original = &Code{Entry: entry, assumed: stop.Outcome != attach.Found && stop.Outcome != attach.Declared}
		if stop.Outcome == attach.Found {
			entry.original.Definition = &origin.Definition{Entry: stop.Entries[0], Class: stop.Class, Side: stop.Side}
		}
		entry.current, s.entries[key] = entry.original, entry
	}
	return s.entries[key]
}

// apply does to the entries what the runtime does. Like the runtime, it does nothing with a method that is missing.
func (s *Set) apply(h *Hook) {
	target := s.find(h.Class, h.Target.Side, h.Target.Selector)
	incoming := &Code{}
	h.code = incoming
	if h.WithClass != nil {
		h.with = s.find(h.WithClass, h.With.Side, h.With.Selector)
		if h.with == nil {
			return
		}
		incoming, h.code = h.with.current, h.with.original
	}
	if target != nil {
		h.replaced = target.current
	}
	inherited := !target.belongsTo(h.Class, h.Target.Side)
	switch {
	case h.Kind == objc.Replace, h.Kind == objc.AddOrExchange && inherited:
		s.replace(h, h.Target.Side, h.Target.Selector, incoming)
		if h.Kind == objc.AddOrExchange && h.with != nil && h.replaced != nil {
			s.replace(h, h.Target.Side, h.With.Selector, h.replaced)
		}
	case target == nil:
		return
	default:
		h.set(target, incoming)
		if h.IsExchange() && h.with != nil {
			h.set(h.with, h.replaced)
		}
	}
	s.noteCode(h)
	s.noteExchange(h)
}

func (e *Entry) belongsTo(class *dyld.Class, side objc.Side) bool {
	return e != nil && SameClass(e.Class, class) && e.Side == side
}

// replace is class_replaceMethod: it changes the hooked class's own entry, or adds one.
func (s *Set) replace(h *Hook, side objc.Side, selector string, code *Code) {
	entry := s.find(h.Class, side, selector)
	if !entry.belongsTo(h.Class, side) {
		entry = &Entry{Class: h.Class, Side: side, Selector: selector}
		s.entries[entryKey{keyOf(h.Class), side, selector}] = entry
	}
	h.set(entry, code)
}

func (h *Hook) set(entry *Entry, code *Code) {
	h.Changes = append(h.Changes, Change{entry, entry.current, code})
	entry.current, entry.hooks = code, append(entry.hooks, h)
}

// noteCode marks a hook's code as such. Where several hooks install the same code,
// it calls whatever the hook of its own image has saved.
func (s *Set) noteCode(h *Hook) {
	if h.code == nil { // another hook added the entry that the code comes from
		h.code = h.Changes[0].Now
	}
	if code := h.code; code.Hook == nil || code.Definition != nil && code.Definition.List.Image == h.Installer.Image {
		code.Hook = h
	}
}

// noteExchange pairs a hook with an earlier one that exchanged the same two entries.
func (s *Set) noteExchange(h *Hook) {
	if len(h.Changes) < 2 {
		return
	}
	a, b := h.Changes[0].Entry, h.Changes[1].Entry
	for _, pair := range [...][2]*Entry{{a, b}, {b, a}} {
		if earlier := s.exchanged[pair]; earlier != nil {
			earlier.Undone, h.Undone = true, true
			delete(s.exchanged, pair)
			return
		}
	}
	s.exchanged[[2]*Entry{a, b}] = h
}
