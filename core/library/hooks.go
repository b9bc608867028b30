package library

import (
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// libraryOfFunction gives the library that holds a function, making it if it is new.
func (s *survey) libraryOfFunction(f *origin.Function) *Library {
	return s.libraryOfObject(f.Image, f.Folder, f.Object)
}

// addSwizzlers makes the libraries that swizzle, as some may have no method.
func (s *survey) addSwizzlers() {
	for _, h := range s.Hooks.All {
		s.libraryOfFunction(h.Installer)
	}
	for _, f := range s.Hooks.Unfollowed {
		s.libraryOfFunction(f)
	}
}

// addHooks gives each hook to the library that installs it, unless it is on that library's own class.
func (s *survey) addHooks() {
	for _, h := range s.Hooks.All {
		l := s.libraryOfFunction(h.Installer)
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
	for _, f := range s.Hooks.Unfollowed {
		l := s.libraryOfFunction(f)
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
