package library

import (
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// installers gives the library that asks for each hook, and then that of each swizzle that was not followed.
func (s *survey) installers() (ofHooks, ofUnfollowed []*Library) {
	holder := func(f *origin.Function) *Library { return s.libraryAt(f.Image, origin.LibraryOf(f.Object)) }
	for _, h := range s.Hooks.All {
		if h.Load != nil && h.Load.Owner.Object != "" {
			ofHooks = append(ofHooks, s.libraryOf(h.Load))
		} else {
			ofHooks = append(ofHooks, holder(h.Installer))
		}
	}
	for _, f := range s.Hooks.Unfollowed {
		ofUnfollowed = append(ofUnfollowed, holder(f))
	}
	return ofHooks, ofUnfollowed
}

// addHooks gives each hook to the library that installs it, unless it is on that library's own class.
func (s *survey) addHooks(ofHooks, ofUnfollowed []*Library) {
	for i, h := range s.Hooks.All {
		l := ofHooks[i]
		if s.owns(l, h.Class) {
			continue
		}
		effect := Effect{Kind: Hook, Class: h.Class, Side: h.Target.Side, Selector: h.Target.Selector, Detail: h.Action(), variant: h.With.Selector}
		if h.AtLaunch() {
			effect.variant += " at launch"
		}
		if h.Undone {
			effect.Detail, effect.variant = text.New("library.undone", "action", effect.Detail), effect.variant+" undone"
		}
		l.Effects = append(l.Effects, effect)
	}
	for i, f := range s.Hooks.Unfollowed {
		l := ofUnfollowed[i]
		l.Effects = append(l.Effects, Effect{Kind: Hook, Detail: text.New("library.unfollowed", "by", hook.FunctionLabel(f))})
	}
	unread := map[*Library]bool{}
	for _, image := range s.Hooks.Unread {
		unread[s.libraryAt(image, "")] = true
	}
	for _, l := range s.all {
		l.unread = unread[s.libraryAt(l.Image, "")]
	}
}
