package diagram

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const mostSelectors = 200

func (d *drawing) listCount(side objc.Side, array attach.ArrayKind) int {
	return len(d.trace(attach.ListArray{Class: d.class, Side: side, Kind: array}, d.runtimes[0]).Lists)
}

// addChoices fills in the controls that do not depend on the step.
func (d *drawing) addChoices() {
	f := d.figure
	for i, label := range []text.Message{text.New("diagram.instance"), text.New("diagram.class")} {
		f.Sides = append(f.Sides, Choice{Value: sides[i], Label: d.say(label), Count: d.listCount(objc.Side(i), d.array)})
	}
	for i, label := range []text.Message{text.New("diagram.methods"), text.New("diagram.properties"), text.New("diagram.protocols")} {
		f.Arrays = append(f.Arrays, Choice{Value: arrays[i], Label: d.say(label), Count: d.listCount(d.side, attach.ArrayKind(i))})
	}
	for i, label := range []text.Message{text.New("diagram.attach"), text.New("diagram.overview"), text.New("diagram.send")} {
		f.Modes = append(f.Modes, Choice{Value: modes[i], Label: d.say(label)})
	}
	for i, trait := range [len(attach.Runtimes)]text.Message{
		text.New("diagram.eraMemmove"), text.New("diagram.eraBuffer"), text.New("diagram.eraExtension"),
		text.New("diagram.eraLoops"), text.New("diagram.eraPreattached"),
	} {
		version := attach.Runtimes[i].Version
		f.Runtimes = append(f.Runtimes, Choice{Value: version, Label: "objc4-" + version + " · " + d.say(trait)})
	}
	f.Selectors = d.selectors()
	if d.Mode == ModeSend && d.Selector == "" && len(f.Selectors) > 0 {
		d.Selector = f.Selectors[0]
	}
	for i, selector := range f.Selectors {
		f.Selectors[i] = text.Printable(selector)
	}
}

func (d *drawing) selectors() []string {
	target := attach.ListArray{Class: d.class, Side: d.side}
	lists := d.trace(target, d.runtimes[0]).Lists
	x := d.index(target, lists)
	selectors := append([]string{}, first(x.colliding, mostSelectors)...)
	for _, slot := range slices.Backward(lists) {
		for _, method := range slot.Entries() {
			if len(selectors) == mostSelectors {
				return selectors
			}
			if _, sendable := x.winners[method.Selector]; sendable && x.losers[method.Selector] == nil {
				selectors = append(selectors, method.Selector)
			}
		}
	}
	return selectors
}

// addStepper fills in the calls and steps that can be chosen.
func (d *drawing) addStepper() {
	f, t := d.figure, d.active[0]
	for _, each := range d.tracks {
		f.Tracks = append(f.Tracks, d.trackChoice(each))
	}
	for step := range d.steps {
		name := ""
		for _, each := range d.active {
			if step <= len(each.ops) && name == "" {
				name = d.stepName(each, step)
			}
		}
		f.Steps = append(f.Steps, name)
	}
	f.At, f.First = Position{t.name, t.number + 1, d.step + 1}, Position{t.name, 1, 1}
	switch {
	case d.step > 0:
		f.Previous = &Position{t.name, t.number + 1, d.step}
	case t.number > 0:
		f.Previous = &Position{t.name, t.number, d.stepsOf(t.number)}
	}
	switch {
	case d.step+1 < d.steps:
		f.Next = &Position{t.name, t.number + 1, d.step + 2}
	case t.number+1 < len(t.Calls):
		f.Next = &Position{t.name, t.number + 2, 1}
	}
}

// stepsOf counts the steps of a call of the active track: those of the longer runtime, in a comparison.
func (d *drawing) stepsOf(call int) int {
	leader := *d.active[0]
	leader.seek(call, 0)
	ops := len(leader.ops)
	for _, other := range d.active[1:] {
		follower := *other
		follower.follow(&leader, 0)
		ops = max(ops, len(follower.ops))
	}
	return ops + 1
}

func (d *drawing) trackChoice(t *track) Track {
	choice := Track{Track: t.name, Label: d.say(text.New("diagram.realLabel")), CallCount: len(t.Calls), Calls: []Call{}}
	if t.name == trackReplay {
		choice.Label = d.say(text.New("diagram.replayLabel"))
	}
	const window, named = 3, 3
	from := max(min(t.number-window/2, len(t.Calls)-1-window), 1)
	for i, call := range t.Calls {
		if i > 0 && i < len(t.Calls)-1 && (i < from || i >= from+window) {
			continue
		}
		// Names are long, so among many calls only the current one has its name.
		if len(t.Calls) > named && i != t.number {
			choice.Calls = append(choice.Calls, Call{Call: i + 1, Label: text.Count(i + 1)})
			continue
		}
		newest := t.Lists[call.Total()-1]
		what := d.slotName(newest)
		if call.Added > 1 {
			what = d.say(text.New("diagram.batch", "count", call.Added))
		} else if newest.Source == attach.FromClass {
			what = d.say(text.New("diagram.ownList"))
		}
		choice.Calls = append(choice.Calls, Call{Call: i + 1, Label: text.Count(i+1) + " · " + bodyFont.fit(what, 200)})
	}
	return choice
}
