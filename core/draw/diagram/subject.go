package diagram

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/text"
)

// Subject is a class to draw. It remembers what does not change from step to
// step, so keep it while the class is on screen. It is not safe for concurrent use.
type Subject struct {
	// Concerns are the methods that findings are about, the worst first. With no selector marked, a picture is about the first.
	Concerns []Concern
	// CodeSizes holds the length in bytes of those of the class's functions that have been read.
	CodeSizes map[Code]int
	// Hooks are the swizzles of the process. A what-if has none, since another order would also reorder them.
	Hooks *hook.Set

	// unmerged is the class with its lists cut where their owners change. In replayed, they are also cut by inference.
	class, unmerged, replayed *dyld.Class
	unmerger                  attach.Unmerger
	// merged holds one cut of each list on disk that is cut apart in replayed.
	merged map[*objc.MethodList]*attach.Cut
	// images is in load order.
	images []*objc.Image
	whatIf bool
	// original is the subject that a what-if rearranges, or else the subject itself.
	original *Subject

	// hues holds the colours of each category by name, for pictures that have no rivals, and namesakeHues those of
	// each further category of a name. hueOf replaces all colours.
	hues         map[string]svg.Hue
	namesakeHues map[*objc.Category]svg.Hue
	hueOf        func(category string) svg.Hue

	traces         map[traceKey]*attach.Trace
	collisionCache map[attach.ListArray]*collisions
	namesakeCache  map[attach.ListArray]map[*objc.Category]label
	// changedWinners holds, by side, the winners that the replay changes.
	changedWinners map[objc.Side][]attach.ChangedWinner
}

// NewSubject prepares a class of a process whose images are given in load
// order. owners need not cover every list. The lists that unmerging makes are added to it.
func NewSubject(class *dyld.Class, images []*objc.Image, owners attach.Owners) *Subject {
	s := &Subject{unmerger: attach.NewUnmerger(owners), images: images, hues: map[string]svg.Hue{}, namesakeHues: map[*objc.Category]svg.Hue{}}
	s.original = s
	s.setClass(class, images)
	for i, category := range s.unmerged.Categories {
		hue := svg.CategoryHues[i%len(svg.CategoryHues)]
		if _, seen := s.hues[category.Name]; seen {
			s.namesakeHues[category] = hue
		} else {
			s.hues[category.Name] = hue
		}
	}
	return s
}

// WhatIf gives a subject for a rearrangement of the class, with its images in
// that load order. Categories keep their colours.
func (s *Subject) WhatIf(class *dyld.Class, images []*objc.Image) *Subject {
	other := *s
	other.whatIf, other.Hooks = true, nil
	other.setClass(class, images)
	return &other
}

func (s *Subject) setClass(class *dyld.Class, images []*objc.Image) {
	s.class, s.unmerged = class, s.unmerger.Unmerge(class, images)
	s.replayed = s.unmerger.CutUnnamed(s.unmerged)
	s.merged = map[*objc.MethodList]*attach.Cut{}
	for _, cut := range s.unmerger.Cuts {
		if len(cut.Indexes) < len(cut.From.Methods) {
			s.merged[cut.From.MethodList] = cut
		}
	}
	s.traces = map[traceKey]*attach.Trace{}
	s.collisionCache = map[attach.ListArray]*collisions{}
	s.namesakeCache = map[attach.ListArray]map[*objc.Category]label{}
	s.changedWinners = map[objc.Side][]attach.ChangedWinner{}
}

// Unmerged gives the class with merged categories cut apart, as far as evidence tells.
func (s *Subject) Unmerged() *dyld.Class { return s.unmerged }

// Merging says whether a class has a merged list.
type Merging uint8

// PerhapsMerged is for a class of which only the addresses of its code suggest it.
const (
	NotMerged Merging = iota
	PerhapsMerged
	Merged
)

// Merging says whether the class has a merged list.
func (s *Subject) Merging() Merging {
	proven := s.unmerged != s.class
	for _, cut := range s.merged {
		proven = proven || !cut.Unproven
	}
	switch {
	case proven:
		return Merged
	case s.replayed != s.class:
		return PerhapsMerged
	}
	return NotMerged
}

// HasUnnamedParts reports whether the replay cuts a list by inference.
func (s *Subject) HasUnnamedParts() bool { return s.replayed != s.unmerged }

// MergingChangesAWinner reports whether the class would have another winner if the linker had merged nothing.
func (s *Subject) MergingChangesAWinner() bool {
	return len(s.replayChanges(objc.Instance))+len(s.replayChanges(objc.Meta)) > 0
}

type traceKey struct {
	attach.ListArray
	attach.Runtime
}

// trace gives what really happens. Every picture counts the lists of each array, so traces are kept.
func (s *Subject) trace(array attach.ListArray, runtime attach.Runtime) *attach.Trace {
	key := traceKey{array, runtime}
	if s.traces[key] == nil {
		s.traces[key] = array.Trace(runtime)
	}
	return s.traces[key]
}

// header gives the word size and the minimum OS. It is that of the executable or, without one, of the first library.
func (s *Subject) header() *objc.Header {
	image := s.images[0]
	if len(image.Members) > 0 {
		image = image.Members[0]
	}
	return &image.Header
}

// rawSelector undoes text.Printable, the form in which a page is given selectors and sends them back.
func (s *Subject) rawSelector(printable string) string {
	if strings.Contains(printable, `\`) {
		for _, list := range slices.Concat(attach.SearchOrder(s.class, objc.Instance), attach.SearchOrder(s.class, objc.Meta)) {
			for _, method := range list.Methods {
				if text.Printable(method.Selector) == printable {
					return method.Selector
				}
			}
		}
	}
	return printable
}

// hasMergedList reports whether a side has a merged method list.
func (s *Subject) hasMergedList(side objc.Side) bool {
	return s.replayed != s.class && !slices.EqualFunc(attach.SearchOrder(s.class, side), attach.SearchOrder(s.replayed, side),
		func(a, b attach.List) bool { return a.MethodList == b.MethodList })
}

// replayChanges gives the winners that the replay changes, sorted by selector.
func (s *Subject) replayChanges(side objc.Side) []attach.ChangedWinner {
	changes, done := s.changedWinners[side]
	if !done && s.unmerged != s.class { // a cut by inference changes none
		changes = attach.ChangedWinners(s.class, s.replayed, side)
		s.changedWinners[side] = changes
	}
	return changes
}

// replayChange says how the replay changes the winner of one selector, if it does.
func (s *Subject) replayChange(side objc.Side, selector string) (attach.ChangedWinner, bool) {
	changes := s.replayChanges(side)
	at, changed := slices.BinarySearchFunc(changes, selector, func(c attach.ChangedWinner, selector string) int { return strings.Compare(c.Selector, selector) })
	if !changed {
		return attach.ChangedWinner{}, false
	}
	return changes[at], true
}
