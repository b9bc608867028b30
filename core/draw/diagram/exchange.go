package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/text"
)

// TrackHooks is the Track that follows attaching: each step is one swizzle of a +load.
const TrackHooks = "hooks"

// mostHooks bounds the steps. Marking a selector shows the hooks of that one.
const mostHooks = 12

// exchange is the state of the hooks' track.
type exchange struct {
	*request
	hooks []*hook.Hook
	// total counts the hooks, those without a step included. step is the current one, from 0.
	total, step int
}

// hooksOfSide gives the hooks that change an entry of the class on the side on show.
func (r *request) hooksOfSide() []*hook.Hook {
	if r.Hooks == nil || r.HideVerdicts {
		return nil
	}
	return r.Hooks.Changing(r.class, r.side)
}

// isHooked reports whether a +load swizzles a selector on one side of the class.
func (r *request) isHooked(side objc.Side, selector string) bool {
	return r.Hooks != nil && !r.HideVerdicts && slices.ContainsFunc(r.Hooks.Changing(r.class, side), func(h *hook.Hook) bool { return h.Target.Selector == selector })
}

// withHookedSelectors puts the hooked selectors after the colliding ones, which are the first so many.
func (r *request) withHookedSelectors(selectors []string, colliding int) []string {
	for _, h := range first(r.hooksOfSide(), mostSelectors) {
		if !slices.Contains(selectors, h.Target.Selector) {
			selectors = slices.Insert(selectors, colliding, h.Target.Selector)
			colliding++
		}
	}
	return selectors
}

// addExchange adds the hooks' track after the last step of attaching, and gives its picture if the view is there.
func (d *Drawing) addExchange(a *attachment, marked string) picture {
	hooks := d.hooksOfSide()
	if len(hooks) == 0 || d.Mode != modeAttach || d.array != attach.Methods || len(a.stepped) > 1 {
		return nil
	}
	if marked == "" && len(d.Concerns) > 0 && d.Concerns[0].Side == d.side {
		marked = d.Concerns[0].Selector
	}
	ofSelector := slices.DeleteFunc(slices.Clone(hooks), func(h *hook.Hook) bool {
		return h.Target.Selector != marked && (h.With.Selector != marked || marked == "")
	})
	if len(ofSelector) > 0 {
		hooks = ofSelector
	}
	e, f := &exchange{request: d.request, hooks: first(hooks, mostHooks), total: len(hooks)}, d.Figure
	f.Tracks = append(f.Tracks, Track{
		Track: TrackHooks, Label: d.say(text.New("exchange.track")), CallCount: 1,
		Calls: []Call{{Call: 1, Label: d.say(text.New("exchange.call", "count", len(hooks)))}},
	})
	if !e.opensOnHooks(marked) {
		if f.Next == nil {
			f.Next = &Position{TrackHooks, 1, 1}
		}
		return nil
	}
	d.Hooks.ReadOwners(e.hooks)
	e.step, f.Steps, f.Previous, f.Next = clamp(d.Step, len(e.hooks), len(e.hooks))-1, nil, nil, nil
	for _, h := range e.hooks {
		f.Steps = append(f.Steps, d.say(hook.FunctionName(h.Installer)))
	}
	f.setPosition(Position{TrackHooks, 1, e.step + 1}, len(e.hooks))
	if f.Previous == nil {
		last := max(len(a.stepped[0].Calls), 1)
		f.Previous = &Position{a.stepped[0].name, last, a.stepsOf(last)}
	}
	return exchangePicture{e}
}

// addForHooks says that the winner which the picture marks is not the last word.
func (n *noticeList) addForHooks(r *request) {
	if r.Hooks == nil || r.array != attach.Methods || r.focus == "" {
		return
	}
	if chain := r.Hooks.ReadChain(r.class, r.side, r.focus); chain != nil && len(chain.Codes) > 0 {
		n.add(kindInfo, text.New("exchange.notice", "selector", r.side.Sign()+r.focus, "sequence", chain.Sequence()), nil)
	}
}

// addForHooksLeftOut says that a what-if does not show the hooks that the class really has.
func (n *noticeList) addForHooksLeftOut(r *request) {
	if actual := r.original; r.whatIf && actual.Hooks != nil && !r.HideVerdicts && len(actual.Hooks.Changing(actual.class, r.side)) > 0 {
		n.add(kindInfo, text.New("exchange.notInWhatIf", "class", actual.class.Name), nil)
	}
}

// opensOnHooks is also true where the view names no step, and the marked selector is hooked and has no rivals to show.
func (e *exchange) opensOnHooks(marked string) bool {
	if e.Position != (Position{}) {
		return e.Track == TrackHooks
	}
	return e.isHooked(e.side, marked) && len(attach.EntriesFor(attach.SearchOrder(e.class, e.side), marked)) < 2
}

func (e *exchange) goTo(step int) { e.step = step }

func (e *exchange) title() text.Message { return text.New("exchange.title", "class", e.class.Name) }

func (e *exchange) panels() []Panel {
	h := e.hooks[e.step]
	purpose, why, code := text.New("exchange.swapTitle"), text.New("exchange.swapWhy"), []string{"imp = m1->imp;", "m1->imp = m2->imp;", "m2->imp = imp;"}
	switch {
	case h.Changes[0].Was == nil:
		purpose, why, code = text.New("exchange.addTitle"), text.New("exchange.addWhy", "class", h.Class.Name), []string{"list = { sel, imp };", "attachLists(&list, 1);"}
	case !h.IsExchange():
		purpose, why, code = text.New("exchange.setTitle"), text.New("exchange.setWhy"), []string{"old = m->imp;", "m->imp = imp;"}
	}
	panel := Panel{
		Title: e.say(text.New("step.title", "step", e.step+1, "steps", len(e.hooks), "purpose", purpose)),
		Text:  e.say(text.Paragraph(why, text.New("hook.condition"))), CodeTitle: runtimeFunction(h),
	}
	for _, line := range code {
		panel.Code = append(panel.Code, CodeLine{Text: line, Current: true})
	}
	return []Panel{panel}
}

// runtimeFunction names the function of the runtime that makes a hook's first change.
func runtimeFunction(h *hook.Hook) string {
	switch {
	case h.Kind == objc.Replace:
		return "class_replaceMethod"
	case h.Kind == objc.SetImplementation:
		return "method_setImplementation"
	case h.Changes[0].Was == nil:
		return "class_addMethod"
	default:
		return "method_exchangeImplementations"
	}
}
