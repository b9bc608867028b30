package diagram

import (
	"slices"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/text"
)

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
	}
	const window, named = 3, 3
	from := max(min(t.callIndex-window/2, len(t.Calls)-1-window), 1)
	for i, call := range t.Calls {
		if i > 0 && i < len(t.Calls)-1 && (i < from || i >= from+window) {
			continue
		}
		// Names are long, so among many calls only the current one has its name.
		if len(t.Calls) > named && i != t.callIndex {
			choice.Calls = append(choice.Calls, Call{Call: i + 1, Label: text.Count(i + 1)})
			continue
		}
		newest := t.Lists[call.Total()-1]
		what := t.slotName(newest)
		if call.Added > 1 {
			what = t.say(text.New("diagram.batch", "count", call.Added))
		} else if newest.Source == attach.FromClass {
			what = t.say(text.New("diagram.ownList"))
		}
		choice.Calls = append(choice.Calls, Call{Call: i + 1, Label: text.Count(i+1) + " · " + svg.BodyFont.Fit(what, 200)})
	}
	return choice
}
