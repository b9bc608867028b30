package view

import (
	"maps"
	"slices"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// DrawRequest asks for one picture of a class. The zero value is the default one.
type DrawRequest struct {
	diagram.View
	WhatIf
	// Reorder asks for Drawing.Order.
	Reorder bool `json:"reorder" page:"url"`
}

// Drawing is a picture, the words and controls around it, and on request what can be reordered.
type Drawing struct {
	*diagram.Figure
	Order *Order `json:"order,omitempty"`
}

// ClassDiagram draws one class. It keeps what the class's pictures share, so that
// the next step is quick. It is not safe for concurrent use.
type ClassDiagram struct {
	unread []input.Notice
	result *check.Result
	class  *dyld.Class
	owners attach.Owners
	// Subject is the class in its real order.
	Subject *diagram.Subject
	// last is the reordering that was drawn last, which may be the real order.
	last *reordering
}

// NewClassDiagram reads the owners of a class's methods, ready for drawing.
func NewClassDiagram(scan *core.Scan, result *check.Result, class *dyld.Class) *ClassDiagram {
	owners := result.Evidence.ReadListOwners(class)
	subject := diagram.NewSubject(class, result.Process.Images, owners)
	subject.Hooks = result.Hooks
	subject.CodeSizes = map[diagram.Code]int{}
	for _, finding := range slices.Concat(result.ReadFindings(check.Warning), result.SameCode()) {
		if finding.Class == class && finding.Selector != "" {
			addFinding(subject, finding)
		}
	}
	return &ClassDiagram{unread: scan.Unread, result: result, class: class, owners: owners, Subject: subject}
}

// addFinding tells a subject what is known of a finding about one of its methods.
func addFinding(subject *diagram.Subject, finding *check.Finding) {
	concern, observed := diagram.Concern{Side: finding.Side, Selector: finding.Selector}, finding.Observed()
	// A swizzle conflict is about the order of +load, which decides no winner.
	if observed.Agreement == check.Disagrees && finding.Rule != (check.SwizzleConflict{}) {
		concern.Logged = observed.Sentence
		if observed.Ran != nil {
			concern.Ran = diagram.CodeOf(observed.Ran.Entry)
		}
	}
	if finding.Severity >= check.Warning || !concern.Logged.IsZero() {
		subject.Concerns = append(subject.Concerns, concern)
	}
	for _, d := range finding.Definitions {
		if d.CodeSize > 0 {
			subject.CodeSizes[diagram.CodeOf(d.Entry)] = d.CodeSize
		}
	}
}

// Draw makes one picture. Its error is a text.Message about the request.
func (d *ClassDiagram) Draw(request DrawRequest) (*Drawing, error) {
	reordered, err := d.reorder(request.WhatIf)
	if err != nil {
		return nil, err
	}
	d.readSelector(&request.View)
	if request.Mode == diagram.ModeSend {
		d.addInheritedOwners(reordered.class, request.Selector)
	}
	if request.Standalone { // a page says this itself
		for _, unread := range d.unread {
			request.Unread = append(request.Unread, text.New("notice.unread", "path", unread.Path, "reason", unread.Reason))
		}
	}
	figure, err := reordered.subject.Draw(request.View)
	if err != nil {
		return nil, err
	}
	drawing := &Drawing{Figure: figure}
	if request.Reorder {
		key := orderKey{request.Language, figure.Side, request.Selector}
		if reordered.orders[key] == nil {
			reordered.orders[key] = d.order(reordered, key)
		}
		drawing.Order = reordered.orders[key]
	}
	return drawing, nil
}

// addInheritedOwners reads the owners of a superclass's lists, where that answers the message.
func (d *ClassDiagram) addInheritedOwners(class *dyld.Class, selector string) {
	for _, side := range objc.Sides {
		if stop := attach.Lookup(class, side, selector).Last(); len(stop.Entries) > 0 && stop.Class != class {
			maps.Copy(d.owners, d.result.Evidence.ReadListOwners(stop.Class))
		}
	}
}
