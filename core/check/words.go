package check

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/sdk"
	"catscan/core/text"
)

// Why is one sentence on what happens, and for a collision on why the winner wins.
func (f *Finding) Why() text.Message {
	switch f.Rule {
	case Collision:
		return f.whyItWins()
	case InheritedShadow:
		return text.New("finding.whyInherited", "winner", f.Definitions[0].Label(), "loser", f.Definitions[1].Label(), "class", f.Class.Name)
	case SystemOverride:
		args := []any{"winner", f.Definitions[0].Label(), "class", declarerOf(f.Class, f.Side, f.Selector).Name, "version", sdk.Version}
		if f.Severity == Note {
			return text.New("finding.whyOverrideInherited", args...)
		}
		return text.New("finding.whyOverride", args...)
	case DuplicateClass:
		return text.New("finding.whyDuplicate", "image", f.Definitions[0].List.Image.Name())
	case DroppedCategory:
		return text.New("finding.whyDropped", "object", f.Definitions[0].List.Image.Name())
	case NotLoaded:
		return text.New("finding.whyUnlinked", "count", len(f.Image.Categories))
	case MissingAccessor:
		return text.New("finding.whyAccessor", "list", f.Category.Name, "image", f.Image.Name())
	default:
		return text.New("finding.whyUnprefixed", "class", f.Class.Name)
	}
}

// Fix is one sentence on what to do.
func (f *Finding) Fix() text.Message {
	switch f.Rule {
	case Collision:
		if f.linkedAgain() {
			return text.New("finding.fixCopies")
		}
		return text.New("finding.fixRename")
	case InheritedShadow:
		return text.New("finding.fixRename")
	case SystemOverride:
		return text.New("finding.fixOverride")
	case DuplicateClass:
		return text.New("finding.fixDuplicate")
	case DroppedCategory:
		return text.New("finding.fixDropped")
	case NotLoaded:
		return text.New("finding.fixUnlinked")
	case MissingAccessor:
		return text.New("finding.fixAccessor")
	default:
		return text.New("finding.fixUnprefixed")
	}
}

// linkedAgain reports whether every definition is from one category.
func (f *Finding) linkedAgain() bool {
	name := f.Definitions[0].Owner.Category
	return name != "" && !slices.ContainsFunc(f.Definitions, func(d Definition) bool { return d.Owner.Category != name })
}

// HasWinner reports whether the first definition is a method that runs in place of others.
func (f *Finding) HasWinner() bool {
	return f.Rule == Collision || f.Rule == InheritedShadow || f.Rule == SystemOverride
}

// Confirm says how to see the winner on a device, where there is one.
func (f *Finding) Confirm() text.Message {
	if !f.HasWinner() {
		return text.Message{}
	}
	// The runtime logs a category that replaces a method of another list, never a merged one.
	winner := f.Definitions[0].List
	logged := f.Rule == Collision && winner.Category != nil && !winner.Image.Kind.Static() &&
		!slices.ContainsFunc(f.Definitions[1:], func(d Definition) bool { return d.List == winner })
	if logged {
		return text.New("finding.confirmLog", "command", f.DebuggerCommand())
	}
	return text.New("finding.confirm", "command", f.DebuggerCommand())
}

// DebuggerCommand is an lldb line that prints the method that runs.
func (f *Finding) DebuggerCommand() string {
	// A backtick would end the expression, and start whatever the name likes.
	quote := func(name string) string { return strings.ReplaceAll(strconv.Quote(name), "`", `\140`) }
	name, getClass := f.Class.Name, "objc_getClass"
	if f.Class.Def != nil && f.Class.Def.RuntimeName != "" {
		name = f.Class.Def.RuntimeName
	}
	if f.Side == objc.Meta {
		getClass = "objc_getMetaClass"
	}
	return "image lookup -a `(void *)class_getMethodImplementation((Class)" + getClass + "(" + quote(name) + "), (SEL)sel_registerName(" + quote(f.Selector) + "))`"
}

// OwnerUnknown reports whether more evidence would name an owner.
func (f *Finding) OwnerUnknown() bool {
	return slices.ContainsFunc(f.Definitions, func(d Definition) bool { return !d.Owner.Known })
}
