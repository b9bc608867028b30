package code

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// change is one call of the runtime whose arguments are known.
type change struct {
	function string
	target   detail
	// with is the method whose IMP the target gets. It is zero for a function or a block.
	with     objc.Message
	deferred bool
}

// addChange records a call that changes or adds a method, or that its arguments are not known.
func (t *trace) addChange(i *instruction, function string, s *state) {
	target, with := t.argument(s, 0), t.argument(s, 1)
	if function == replaceFunction || function == addFunction {
		target, with = t.methodOf(methodValue, t.asClass(target), with), t.argument(s, 2)
	}
	if content, _ := t.file.ContentAt(with.address); with.kind == addressValue && content == macho.Instructions {
		with = value{kind: functionValue}
	}
	known := target.kind == methodValue && (with.kind == methodValue) == (function == exchangeFunction) && with.kind >= methodValue
	if known {
		c := change{function: function, target: *target.detail, deferred: t.deferred > 0}
		if with.detail != nil {
			c.with = with.detail.Message
		}
		t.changes = append(t.changes, c)
		// A helper that ends in this call hands the old IMP to its caller.
		t.kept[c.target.Message] = t.kept[c.target.Message] || i.op == opJump && len(t.callers) > 1
	}
	if function == addFunction {
		return
	}
	t.sites[i.address] = t.sites[i.address] || known
	switch {
	case known, t.hopeless[i.address]:
	case unresolved(target, with).kind == argumentValue:
		t.dependent = true
	default:
		t.unknown, t.hopeless[i.address] = true, len(t.callers) == 1
	}
}

// swizzles joins the changes that belong together. The usual idiom has three calls on
// two paths: class_addMethod, and then either class_replaceMethod or an exchange.
func (t *trace) swizzles() (found []foundSwizzle) {
	has := func(target, with objc.Message, functions ...string) bool {
		return slices.ContainsFunc(t.changes, func(c change) bool {
			return c.target.Message == target && c.with == with && slices.Contains(functions, c.function)
		})
	}
	type pair struct{ target, with objc.Message }
	done := map[pair]bool{}
	for _, c := range t.changes {
		target, with := c.target.Message, c.with
		if c.function == addFunction || done[pair{target, with}] || target == with {
			continue
		}
		swizzle := objc.Swizzle{Kind: objc.SetImplementation, KeepsOriginal: t.kept[target], AtLoad: !c.deferred}
		adds := func(target, with objc.Message) bool {
			return has(target, with, addFunction, replaceFunction) || has(target, target, addFunction)
		}
		if c.function == exchangeFunction || has(with, target, addFunction, replaceFunction, setFunction, exchangeFunction) {
			// An exchange works both ways. The hook is the image's own method or, if that does not tell, the one that is not added.
			if ownTarget, ownWith := t.defines(target), t.defines(with); ownTarget && !ownWith || ownTarget == ownWith && has(with, target, addFunction) {
				target, with = with, target
			}
			swizzle.Kind, swizzle.KeepsOriginal, done[pair{with, target}] = objc.Exchange, true, true
			// Beside an exchange, class_replaceMethod is only the other half of the idiom.
			if adds(target, with) && !has(with, target, addFunction) {
				swizzle.Kind = objc.AddOrExchange
			}
		} else if adds(target, with) {
			swizzle.Kind = objc.Replace
		}
		swizzle.Target, swizzle.With, done[pair{target, with}] = target, with, true
		found = append(found, foundSwizzle{swizzle, c.target.namedIn})
	}
	return found
}
