package core

import (
	"slices"

	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/scene"
)

// addHooks adds the hooks of launch that change the excerpt's classes, with the classes that install them or lend them code.
func (e *excerpt) addHooks(hooks *hook.Set) {
	hooked := map[*hook.Hook]bool{}
	for class := range e.classes {
		for _, side := range objc.Sides {
			for _, h := range hooks.Changing(class, side) {
				hooked[h] = true
			}
		}
	}
	e.hooks = slices.DeleteFunc(slices.Clone(hooks.All), func(h *hook.Hook) bool { return !hooked[h] })
	for _, h := range e.hooks {
		e.addClass(h.Load.Class)
		e.addClass(h.Class)
		e.addClass(h.WithClass)
	}
}

// swizzlesOf gives the swizzles that the +load in some lists makes.
func (e *excerpt) swizzlesOf(lists *objc.Lists) (swizzles []scene.Swizzle) {
	for _, h := range e.hooks {
		if h.Load.List.MethodList != lists.Methods[objc.Meta] {
			continue
		}
		withClass := h.Class.Name
		if h.WithClass != nil {
			withClass = h.WithClass.Name
		}
		swizzles = append(swizzles, scene.NewSwizzle(h.Swizzle, h.Load.Class.Name, h.Class.Name, withClass))
	}
	return swizzles
}
