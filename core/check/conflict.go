package check

import (
	"slices"

	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// SwizzleConflict is a method whose hooks undo or bypass each other. Its Definitions are the +load methods
// that install them, in the order in which they run.
type SwizzleConflict struct{}

// Name implements Rule.
func (SwizzleConflict) Name() string { return "swizzle-conflict" }

func (SwizzleConflict) find(c *checker) (findings []*Finding) {
	for _, conflict := range c.hooks.Conflicts() {
		f := &Finding{Severity: Error, Class: conflict.Class, Side: conflict.Side, Selector: conflict.Selector, conflict: conflict}
		for _, h := range conflict.Rivals {
			f.Definitions = append(f.Definitions, h.Load)
		}
		f.Definitions = slices.Compact(f.Definitions)
		f.Certainty, f.uncertainty = c.judgeConflict(f)
		findings = append(findings, f)
	}
	return findings
}

// judgeConflict knows that two exchanges cancel in either order, while a hook is only bypassed in one.
func (c *checker) judgeConflict(f *Finding) (Certainty, uncertainty) {
	first := f.Definitions[0].List.Image
	switch {
	case cancels(f) || !slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.List.Image != first }):
		return Certain, uncertainty{}
	case c.Main == nil:
		return Depends, uncertainty{cause: dependsLoadOrder}
	default:
		return LoadOrder, uncertainty{}
	}
}

func cancels(f *Finding) bool {
	return slices.ContainsFunc(f.conflict.Rivals, func(h *hook.Hook) bool { return h.Undone })
}

// firstLost gives the first of some hooks of the finding's method that does not run, or nil.
func firstLost(f *Finding, among func(*hook.Hook) bool) *hook.Hook {
	for _, h := range f.conflict.Hooks {
		if among(h) && h.Target.Selector == f.Selector && !f.conflict.Runs(h) {
			return h
		}
	}
	return nil
}

func anyHook(*hook.Hook) bool { return true }

func (SwizzleConflict) tag(f *Finding) text.Message {
	switch {
	case cancels(f):
		return text.New("hook.tagUndone")
	case firstLost(f, anyHook) != nil:
		return text.New("hook.tagBypassed")
	default:
		return text.New("hook.tagLoops")
	}
}

func (r SwizzleConflict) why(f *Finding) text.Message {
	if lost := firstLost(f, anyHook); lost != nil {
		return text.New(string(r.reason(f)), "by", hook.FunctionLabel(lost.Installer))
	}
	return text.New(string(r.reason(f)))
}

func (SwizzleConflict) reason(f *Finding) Reason {
	switch {
	case cancels(f):
		return "hook.whyUndone"
	case firstLost(f, anyHook) != nil:
		return "hook.whyBypassed"
	default:
		return "hook.whyLoops"
	}
}

func (SwizzleConflict) fix(f *Finding) text.Message {
	sharesSelector := func(h *hook.Hook) bool {
		return h != f.conflict.Rivals[0] && h.With.Selector != "" && h.With.Selector == f.conflict.Rivals[0].With.Selector
	}
	if cancels(f) || slices.ContainsFunc(f.conflict.Rivals, sharesSelector) {
		return text.New("hook.fixUndone")
	}
	return text.New("hook.fixBypassed")
}

func (SwizzleConflict) confirm(f *Finding) Confirmation {
	return debuggerConfirmation{}.confirm(f).withLog("OBJC_PRINT_LOAD_METHODS")
}

func (SwizzleConflict) role(f *Finding, index int) Role {
	switch lost := firstLost(f, func(h *hook.Hook) bool { return h.Load == f.Definitions[index] }); {
	case lost == nil:
		return Role{Label: text.New("hook.roleRuns"), Runs: true}
	case lost.Undone:
		return Role{Label: text.New("hook.roleUndone")}
	default:
		return Role{Label: text.New("hook.roleBypassed")}
	}
}

// groupKey keeps the kinds of conflict apart, as a group has one reason and one fix.
func (SwizzleConflict) groupKey(f *Finding) groupKey {
	key := groupKey{first: f.Definitions[0].Library(), second: f.Definitions[1].Library()}
	if !cancels(f) {
		key.class = f.Subject()
	}
	return key
}

func (SwizzleConflict) title(g *Group, short PathShortener) text.Message {
	if g.first == g.second {
		definitions := g.Findings[0].Definitions
		return text.New("hook.groupConflictWithin", "count", len(g.Findings), "first", definitions[0].Label(), "second", definitions[1].Label(), "image", short(g.first))
	}
	return text.New("hook.groupConflict", "count", len(g.Findings), "first", short(g.first), "second", short(g.second))
}
