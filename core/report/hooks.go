package report

import (
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

type jsonHook struct {
	Class    string  `json:"class"`
	Selector string  `json:"selector"`
	With     *string `json:"with"`
	// WithClass is given where it is another class.
	WithClass string `json:"withClass,omitempty"`
	jsonSwizzler
	When string `json:"when"`
}

type jsonSwizzling struct {
	Sites         int            `json:"sites"`
	FollowedSites int            `json:"followedSites"`
	Unfollowed    []jsonSwizzler `json:"unfollowed"`
}

// jsonSwizzler is a function that swizzles.
type jsonSwizzler struct {
	Image   string  `json:"image"`
	Object  string  `json:"object,omitempty"`
	By      *string `json:"by"`
	Address string  `json:"address"`
}

func swizzlerJSON(f *origin.Function) jsonSwizzler {
	out := jsonSwizzler{Image: f.Image.Path, Object: f.Object, Address: text.Address(f.Address)}
	if f.Name != "" {
		out.By = &f.Name
	}
	return out
}

func hookJSON(h *hook.Hook) jsonHook {
	out := jsonHook{Class: h.Class.Name, Selector: h.Target.Side.Sign() + h.Target.Selector, jsonSwizzler: swizzlerJSON(h.Installer), When: "later"}
	if h.AtLaunch() {
		out.When = "load"
	}
	if h.WithClass != nil {
		out.With = new(h.With.Side.Sign() + h.With.Selector)
		if !hook.SameClass(h.WithClass, h.Class) {
			out.WithClass = h.WithClass.Name
		}
	}
	return out
}

func swizzlingJSON(hooks *hook.Set) jsonSwizzling {
	return jsonSwizzling{hooks.Sites, hooks.FollowedSites, each(hooks.Unfollowed, swizzlerJSON)}
}

// writeHooks lists a process's hooks, and the functions whose swizzles could not be followed.
func writeHooks(out layout, hooks *hook.Set) {
	out.list(list{text.New("hook.hooks", "count", len(hooks.All)), each(hooks.All, (*hook.Hook).Line)})
	out.list(list{text.New("hook.unfollowed", "count", len(hooks.Unfollowed)), each(hooks.Unfollowed, hook.FunctionLabel)})
}
