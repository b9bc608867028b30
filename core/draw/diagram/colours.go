package diagram

import (
	"maps"
	"slices"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/objc"
)

// assignHues gives each category its colours. Categories that collide are seen
// together, so they are the first to get colours of their own.
func (s *Subject) assignHues() {
	var rivals []*objc.Category
	for _, side := range objc.Sides {
		array := attach.ListArray{Class: s.unmerged, Side: side}
		table := s.collisionsOf(array, array.Replay(attach.Runtimes[0]))
		for _, list := range slices.Backward(slices.Sorted(maps.Keys(table.entries))) {
			rivals = append(rivals, table.Lists[list].Category)
		}
	}
	for _, category := range slices.Concat(rivals, s.unmerged.Categories) {
		if category != nil && s.hues[category.Name] == (svg.Hue{}) {
			s.hues[category.Name] = svg.CategoryHues[len(s.hues)%len(svg.CategoryHues)]
		}
	}
}

// Recolour replaces the colours of every category.
func (s *Subject) Recolour(hueOf func(category string) svg.Hue) {
	for category := range s.hues {
		s.hues[category] = hueOf(category)
	}
}

func (s *Subject) slotHue(slot attach.Slot) svg.Hue {
	switch slot.Source {
	case attach.FromCategory:
		return s.categoryHue(slot.Category.Name)
	case attach.FromClass, attach.FromSwift:
		return svg.ClassHue
	default:
		return svg.UnknownHue
	}
}

func (s *Subject) categoryHue(name string) svg.Hue {
	if h, ok := s.hues[name]; ok {
		return h
	}
	return svg.CategoryHues[len(name)%len(svg.CategoryHues)]
}
