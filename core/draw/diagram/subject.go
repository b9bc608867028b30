package diagram

import (
	"slices"
	"strings"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// Subject is a class to draw. It remembers what does not change from step to
// step, so keep it while the class is on screen. It is not safe for concurrent use.
type Subject struct {
	class, unmerged *dyld.Class
	owners          attach.Owners
	// images is in load order.
	images []*objc.Image
	whatIf bool

	// hues holds the colours of each category, by name.
	hues map[string]svg.Hue

	traces         map[traceKey]*attach.Trace
	collisionCache map[attach.ListArray]*collisions
	// changedWinners holds, by side, the winners that the replay changes.
	changedWinners map[objc.Side][]attach.ChangedWinner
}

// NewSubject prepares a class of a process whose images are given in load
// order. owners need not cover every list. The lists that unmerging makes are added to it.
func NewSubject(class *dyld.Class, images []*objc.Image, owners attach.Owners) *Subject {
	s := &Subject{owners: owners, images: images, hues: map[string]svg.Hue{}}
	s.setClass(class, images)
	s.assignHues()
	return s
}

// WhatIf gives a subject for a rearrangement of the class, with its images in
// that load order. Categories keep their colours.
func (s *Subject) WhatIf(class *dyld.Class, images []*objc.Image) *Subject {
	other := &Subject{owners: s.owners, images: s.images, hues: s.hues, whatIf: true}
	other.setClass(class, images)
	return other
}

func (s *Subject) setClass(class *dyld.Class, images []*objc.Image) {
	s.class, s.unmerged = class, s.owners.Unmerge(class, images)
	s.traces = map[traceKey]*attach.Trace{}
	s.collisionCache = map[attach.ListArray]*collisions{}
	s.changedWinners = map[objc.Side][]attach.ChangedWinner{}
}

// Unmerged gives the class with merged categories cut apart, as far as evidence tells.
func (s *Subject) Unmerged() *dyld.Class { return s.unmerged }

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

// hasMergedList reports whether evidence shows a merged method list on a side.
func (s *Subject) hasMergedList(side objc.Side) bool {
	return s.unmerged != s.class && !slices.EqualFunc(attach.SearchOrder(s.class, side), attach.SearchOrder(s.unmerged, side),
		func(a, b attach.List) bool { return a.MethodList == b.MethodList })
}

func (s *Subject) replayChanges(side objc.Side) []attach.ChangedWinner {
	changes, done := s.changedWinners[side]
	if !done {
		changes = attach.ChangedWinners(s.class, s.unmerged, side)
		s.changedWinners[side] = changes
	}
	return changes
}
