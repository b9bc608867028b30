package core

import (
	"slices"

	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// DrawRequest asks for one picture of a class. The zero value is the default one.
type DrawRequest struct {
	diagram.View
	WhatIf
	// Reorder asks for Drawing.Order.
	Reorder bool `json:"reorder"`
}

// Drawing is a picture, the words and controls around it, and on request what can be reordered.
type Drawing struct {
	*diagram.Figure
	Order *Order `json:"order,omitempty"`
}

// drawn is what the pictures of one class share, kept so that the next step is quick.
type drawn struct {
	process *dyld.Process
	class   *dyld.Class
	owners  attach.Owners
	truth   *diagram.Subject
	// tried is the last what-if, or the truth.
	tried *trial
}

// Draw draws a class of a result's process. Its error is a text.Message about
// the request. Calls must not overlap.
func (s *Scan) Draw(result *check.Result, class *dyld.Class, request DrawRequest) (*Drawing, error) {
	if s.drawn == nil || s.drawn.class != class {
		d := &drawn{process: result.Process, class: class, owners: attach.Owners{}}
		s.addOwners(d.owners, class, [2][]attach.List{attach.SearchOrder(class, objc.Instance), attach.SearchOrder(class, objc.Meta)})
		d.truth = diagram.NewSubject(class, d.process.Images, d.owners)
		s.drawn = d
	}
	tried, err := s.drawn.try(request.WhatIf)
	if err != nil {
		return nil, err
	}
	if request.Mode == diagram.ModeSend {
		s.addInheritedOwners(s.drawn.owners, tried.class, request.Selector)
	}
	if request.Standalone { // a page says this itself
		for _, unread := range s.Unread {
			request.Unread = append(request.Unread, text.New("notice.unread", "path", unread.Path, "reason", unread.Reason))
		}
	}
	figure, err := tried.subject.Draw(request.View)
	if err != nil {
		return nil, err
	}
	drawing := &Drawing{Figure: figure}
	if request.Reorder {
		if tried.orders[request.Language] == nil {
			tried.orders[request.Language] = s.drawn.order(tried, request.Language)
		}
		drawing.Order = tried.orders[request.Language]
	}
	return drawing, nil
}

// Subject prepares a class for drawing.
func (s *Scan) Subject(result *check.Result, class *dyld.Class) *diagram.Subject {
	owners := attach.Owners{}
	s.addOwners(owners, class, [2][]attach.List{attach.SearchOrder(class, objc.Instance), attach.SearchOrder(class, objc.Meta)})
	return diagram.NewSubject(class, result.Process.Images, owners)
}

// addOwners finds the owners of some lists of a class, by side, in one pass over the symbols.
func (s *Scan) addOwners(owners attach.Owners, class *dyld.Class, lists [2][]attach.List) {
	var sites []origin.MethodRef
	for _, side := range objc.Sides {
		for _, list := range lists[side] {
			for i := range list.Methods {
				sites = append(sites, check.Site(class, side, attach.Entry{List: list, Index: i}))
			}
		}
	}
	found := s.evidence.Owners(sites)
	for _, list := range slices.Concat(lists[:]...) {
		owners[list.MethodList], found = found[:len(list.Methods)], found[len(list.Methods):]
	}
}

// addInheritedOwners covers a message that a superclass answers.
func (s *Scan) addInheritedOwners(owners attach.Owners, class *dyld.Class, selector string) {
	for _, side := range objc.Sides {
		var lists [2][]attach.List
		stop := attach.Lookup(class, side, selector).Last()
		for _, definition := range stop.Entries {
			if owners[definition.List.MethodList] == nil {
				lists[stop.Side] = append(lists[stop.Side], definition.List)
			}
		}
		s.addOwners(owners, stop.Class, lists)
	}
}
