package diagram

import (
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
	array := attach.ListArray{Class: r.class, Side: r.side}
	table := r.collisionsOf(array, r.trace(array, r.runtimes[0]))
	selectors := append([]string{}, first(table.Colliding, mostSelectors)...)
	for winner := range table.Winners() {
		if len(selectors) == mostSelectors {
			break
		}
		if selector := winner.Method().Selector; !table.Collides(selector) {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}
