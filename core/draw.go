package core

import (
	"strings"

	"catscan/core/attach"
	"catscan/core/check"
	"catscan/core/diagram"
	"catscan/core/objc"
	"catscan/core/process"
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
	process *process.Process
	class   *process.Class
	owners  attach.Owners
	truth   *diagram.Subject
	// tried is the last what-if, or the truth.
	tried *trial
}

// Draw draws a class of a result's process. Its error is a text.Message about
// the request. Calls must not overlap.
func (s *Scan) Draw(result *check.Result, class *process.Class, request DrawRequest) (*Drawing, error) {
	if s.drawn == nil || s.drawn.class != class {
		d := &drawn{process: result.Process, class: class, owners: s.listOwners(class)}
		d.truth = diagram.NewSubject(class, d.process.Images, d.owners)
		s.drawn = d
	}
	tried, err := s.drawn.try(request.WhatIf)
	if err != nil {
		return nil, err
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
		drawing.Order = s.drawn.order(tried, request.Language)
	}
	return drawing, nil
}

func (s *Scan) listOwners(class *process.Class) attach.Owners {
	owners := attach.Owners{}
	for _, side := range objc.Sides {
		lists := attach.Order(class, side)
		for i, found := range s.Owners(class, side, lists) {
			owners[lists[i].MethodList] = found
		}
	}
	return owners
}

// ClassQuery names a class. Process and Image are needed only to choose among several of that name.
type ClassQuery struct{ Name, Process, Image string }

// FindClass gives the class in the first process that has it: the copy in the
// query's image, by path or file name, or else the one that the runtime finds by name.
func (s *Scan) FindClass(query ClassQuery) (*check.Result, *process.Class, error) {
	for _, result := range s.Results {
		p := result.Process
		if query.Process != "" && query.Process != p.Name {
			continue
		}
		if class := p.Find(query.Name); class != nil && query.Image == "" {
			return result, class, nil
		}
		for _, class := range p.Classes {
			if def := class.Def; class.Name == query.Name && def != nil && (def.Image.Path == query.Image || def.Image.Name() == query.Image) {
				return result, class, nil
			}
		}
	}
	if place := strings.TrimSpace(query.Process + " " + query.Image); place != "" {
		return nil, nil, text.New("draw.noClassIn", "class", query.Name, "place", place)
	}
	return nil, nil, text.New("draw.noClass", "class", query.Name)
}
