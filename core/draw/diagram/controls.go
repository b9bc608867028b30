package diagram

import (
	"slices"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

const mostSelectors = 200

func arrayLabels() []text.Message {
	return []text.Message{text.New("diagram.methods"), text.New("diagram.properties"), text.New("diagram.protocols")}
}

// newFigure starts a figure with the controls that do not depend on the step.
func newFigure(r *request) *Figure {
	f := &Figure{Side: sides[r.side], Array: arrays[r.array], Runtime: r.runtimes[0].Version, Mode: r.Mode, Tracks: []Track{}, Steps: []string{}}
	listCount := func(side objc.Side, kind attach.ArrayKind) int {
		return len(r.trace(attach.ListArray{Class: r.class, Side: side, Kind: kind}, r.runtimes[0]).Lists)
	}
	for i, label := range []text.Message{text.New("diagram.instance"), text.New("diagram.class")} {
		f.Sides = append(f.Sides, Choice{Value: sides[i], Label: r.say(label), Count: listCount(objc.Side(i), r.array)})
	}
	for i, label := range arrayLabels() {
		f.Arrays = append(f.Arrays, Choice{Value: arrays[i], Label: r.say(label), Count: listCount(r.side, attach.ArrayKind(i))})
	}
	for i, label := range []text.Message{text.New("diagram.attach"), text.New("diagram.overview"), text.New("diagram.send")} {
		f.Modes = append(f.Modes, Choice{Value: modes[i], Label: r.say(label)})
	}
	for i, trait := range [len(attach.Runtimes)]text.Message{
		text.New("diagram.eraMemmove"), text.New("diagram.eraBuffer"), text.New("diagram.eraExtension"),
		text.New("diagram.eraLoops"), text.New("diagram.eraPreattached"),
	} {
		version := attach.Runtimes[i].Version
		f.Runtimes = append(f.Runtimes, Choice{Value: version, Label: "objc4-" + version + " · " + r.say(trait)})
	}
	f.Selectors = sendableSelectors(r)
	for i, selector := range f.Selectors {
		f.Selectors[i] = text.Printable(selector)
	}
	return f
}

// sendableSelectors gives the selectors that the reader can choose to send, the colliding ones first.
func sendableSelectors(r *request) []string {
	table := r.tableOf(r.side, attach.Methods)
	selectors := append([]string{}, first(table.Colliding, mostSelectors)...)
	for winner := range table.Winners() {
		if len(selectors) == mostSelectors {
			break
		}
		if selector := winner.Method().Selector; !table.Collides(selector) {
			selectors = append(selectors, selector)
		}
	}
	return r.withHookedSelectors(selectors, min(len(table.Colliding), mostSelectors))
}

// setPosition fills in where the stepper is, and its neighbours among the steps of the same call.
func (f *Figure) setPosition(at Position, steps int) {
	f.At, f.First = at, Position{at.Track, 1, 1}
	if at.Step > 1 {
		f.Previous = &Position{at.Track, at.Call, at.Step - 1}
	}
	if at.Step < steps {
		f.Next = &Position{at.Track, at.Call, at.Step + 1}
	}
}

// addSendStepper fills in the steps of a search.
func addSendStepper(f *Figure, s *search) {
	for _, at := range s.stops[:s.steps] {
		f.Steps = append(f.Steps, s.say(text.New("send.stop", "class", at.class.Name, "lists", at.slots())))
	}
	f.setPosition(Position{trackReal, 1, s.step + 1}, s.steps)
}

// addAttachStepper fills in the tracks, calls and steps that can be chosen. An overview has none.
func addAttachStepper(f *Figure, a *attachment) {
	t := a.stepped[0]
	if a.Mode == modeOverview {
		f.setPosition(Position{t.name, 1, 1}, 1)
		return
	}
	for _, each := range a.tracks {
		f.Tracks = append(f.Tracks, trackChoice(each))
	}
	for step := range a.steps {
		owner := slices.IndexFunc(a.stepped, func(each *track) bool { return step <= len(each.ops) })
		f.Steps = append(f.Steps, captions{a.stepped[owner]}.stepName(step))
	}
	call := t.callIndex + 1
	f.setPosition(Position{t.name, call, a.step + 1}, a.steps)
	if f.Previous == nil && call > 1 {
		f.Previous = &Position{t.name, call - 1, a.stepsOf(call - 1)}
	}
	if f.Next == nil && call < len(t.Calls) {
		f.Next = &Position{t.name, call + 1, 1}
	}
}

// trackChoice offers a track's first and last calls, and those around the current one.
func trackChoice(t *track) Track {
	choice := Track{Track: t.name, Label: t.say(text.New("diagram.realLabel")), CallCount: len(t.Calls), Calls: []Call{}}
	if t.name == trackReplay {
		choice.Label = t.say(text.New("diagram.replayLabel"))
	} else if t.contradicted != nil {
		choice.Label = t.say(t.realTitle())
	}
	const window = 40
	from := max(min(t.callIndex-window/2, len(t.Calls)-1-window), 1)
	for i, call := range t.Calls {
		if i > 0 && i < len(t.Calls)-1 && (i < from || i >= from+window) {
			continue
		}
		choice.Calls = append(choice.Calls, Call{Call: i + 1, Label: text.Count(i+1) + " · " + svg.BodyFont.Fit(t.addedBy(call), 320)})
	}
	return choice
}

// addedBy names the lists that a call attaches.
func (t *track) addedBy(call attach.Call) string {
	switch newest := t.Lists[call.Total()-1]; {
	case call.Added > 1:
		return t.say(text.New("diagram.batch", "count", call.Added))
	case newest.Source == attach.FromClass && t.unnamedPart(newest.List) == 0:
		return t.say(text.New("diagram.ownList"))
	default:
		return t.slotLabel(newest).String()
	}
}
