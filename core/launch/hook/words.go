package hook

import (
	"cmp"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Method writes the hooked method as -[Class selector].
func (h *Hook) Method() string {
	return objc.MethodName(h.Target.Side, h.Class.Name, "", h.Target.Selector)
}

// Replacement names what takes the method's place.
func (h *Hook) Replacement() text.Message {
	switch {
	case h.WithClass == nil:
		return text.New("hook.function")
	case SameClass(h.WithClass, h.Class):
		return text.Plain(h.With.Side.Sign() + h.With.Selector)
	default:
		return text.Plain(objc.MethodName(h.With.Side, h.WithClass.Name, "", h.With.Selector))
	}
}

// Action says what the hook does to its method, and who asks for it.
func (h *Hook) Action() text.Message {
	args := []any{"with", h.Replacement(), "by", FunctionLabel(h.Installer)}
	switch {
	case h.IsExchange() && h.AtLaunch():
		return text.New("hook.exchanged", args...)
	case h.IsExchange():
		return text.New("hook.exchangedLater", args...)
	case h.AtLaunch():
		return text.New("hook.replaced", args...)
	default:
		return text.New("hook.replacedLater", args...)
	}
}

// Line gives the method and the Action as one line.
func (h *Hook) Line() text.Message {
	return text.New("hook.line", "method", h.Method(), "action", h.Action())
}

// FunctionName names a function, without saying where it is if it has a name.
func FunctionName(f *origin.Function) text.Message {
	if f.Name == "" {
		return FunctionLabel(f)
	}
	return text.Plain(f.Name)
}

// FunctionLabel names a function and the object or image that holds it.
func FunctionLabel(f *origin.Function) text.Message {
	place := placeOf(f.Image, f.Folder+f.Object)
	switch {
	case f.Name != "":
		return text.New("hook.in", "name", f.Name, "place", place)
	case f.Image.InFile():
		return text.New("hook.unnamed", "address", f.Address, "place", place)
	default:
		return text.New("hook.someCode", "place", place)
	}
}

// placeOf names the object that holds some code, and its image too if that is a library of its own.
func placeOf(image *objc.Image, object string) text.Message {
	if object == "" || image.Kind.Static() || image.Kind == objc.Executable {
		return text.Plain(cmp.Or(object, image.Name()))
	}
	return text.New("hook.objectOf", "object", object, "image", image.Name())
}

// Name names the code without saying where it is.
func (c *Code) Name() text.Message {
	switch entry := c.Entry; {
	case entry == nil:
		return text.New("hook.function")
	case c.Definition != nil:
		return text.Plain(objc.MethodName(entry.Side, entry.Class.Name, c.Definition.Owner.Category, entry.Selector))
	case c.Hook != nil:
		return text.Plain(objc.MethodName(entry.Side, entry.Class.Name, "", entry.Selector))
	case entry.Class.System:
		return text.New("hook.systemMethod", "selector", entry.Side.Sign()+entry.Selector)
	default:
		return text.New("hook.unreadMethod", "selector", entry.Side.Sign()+entry.Selector)
	}
}

// Label names the code, and says where it is.
func (c *Code) Label() text.Message {
	switch {
	case c.Definition != nil:
		return text.New("hook.in", "name", c.Name(), "place", placeOf(c.Definition.List.Image, c.Definition.Owner.Place()))
	case c.Entry == nil:
		return text.New("hook.functionOf", "by", FunctionLabel(c.Hook.Installer))
	default:
		return c.Name()
	}
}

// Labels names each of the Codes.
func (c *Chain) Labels() []text.Message {
	labels := make([]text.Message, len(c.Codes))
	for i, code := range c.Codes {
		labels[i] = code.Label()
		if code.assumed && code.Hook == nil && i < len(c.Codes)-1 {
			labels[i] = text.New("hook.ifItHasOne", "class", code.Entry.Class.Name)
		}
	}
	return labels
}

// Remarks gives what else is to be known of the chain: how it ends, the hooks that do not run, and those that come later.
func (c *Chain) Remarks() (remarks []text.Message) {
	switch c.Ending {
	case SkipsOriginal:
		remarks = append(remarks, text.New("hook.skipsOriginal"))
	case Unrecognized:
		last := c.Codes[len(c.Codes)-1].Hook
		remarks = append(remarks, text.New("hook.unrecognized", "selector", last.With.Side.Sign()+last.With.Selector, "class", c.Class.Name))
	case Loops:
		remarks = append(remarks, text.New("hook.loops"))
	case ReachesOriginal:
	}
	var undone []text.Message
	for _, h := range c.Hooks {
		switch {
		case h.Undone:
			undone = append(undone, FunctionLabel(h.Installer))
		case h.Target.Selector == c.Selector && !c.Runs(h):
			remarks = append(remarks, text.New("hook.bypassed", "by", FunctionLabel(h.Installer)))
		}
	}
	if len(undone) > 0 {
		remarks = append(remarks, text.New("hook.undone", "by", undone))
	}
	for _, h := range c.Later {
		remarks = append(remarks, text.New("hook.later", "with", h.Replacement(), "by", FunctionLabel(h.Installer)))
	}
	return append(remarks, text.New("hook.condition"))
}

// Sequence says in one sentence what the message runs. It is zero if every hook comes later.
func (c *Chain) Sequence() text.Message {
	if len(c.Codes) == 0 {
		return text.Message{}
	}
	return text.New("hook.runs", "codes", text.Join(c.Labels(), func(first, rest text.Message) text.Message {
		return text.New("hook.then", "first", first, "rest", rest)
	}))
}

// Summary gives the Sequence and the Remarks as one paragraph. It is zero for a nil chain.
func (c *Chain) Summary() text.Message {
	if c == nil {
		return text.Message{}
	}
	return text.Paragraph(append([]text.Message{c.Sequence()}, c.Remarks()...)...)
}

// Caveat says that a swizzle which is not among the hooks may change a verdict. It is zero if there is none.
func (s *Set) Caveat() text.Message {
	switch {
	case len(s.Unread) > 0:
		return text.New("hook.unreadCaveat")
	case len(s.Unfollowed) > 0:
		return text.New("hook.unfollowedCaveat")
	default:
		return text.Message{}
	}
}
