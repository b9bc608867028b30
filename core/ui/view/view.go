// Package view says what is on the page's screen, as small replies in the
// reader's language. The model stays here, in the worker.
package view

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// Session is an open scan, with what its views have worked out so far. It is
// not safe for concurrent use.
type Session struct {
	Scan    *core.Scan
	indexes map[*check.Result]*index
	// diagram is that of the class drawn last, and inspector is for the image whose bytes were shown last.
	diagram   *ClassDiagram
	inspected *objc.Image
	inspector *macho.Inspector
	reading   *codeReading
}

// New starts showing a scan.
func New(scan *core.Scan) *Session {
	return &Session{Scan: scan, indexes: map[*check.Result]*index{}}
}

// View is one process in one language.
type View struct {
	*Session
	// Result is nil where nothing could be read. Only Summary works then.
	Result   *check.Result
	Language text.Language
	*index
}

// View picks the process of that name, or else the first.
func (s *Session) View(name string, language text.Language) *View {
	v := &View{Session: s, Language: language}
	if results := s.Scan.Results; len(results) > 0 {
		named := slices.IndexFunc(results, func(r *check.Result) bool { return text.Printable(r.Process.Name) == name })
		v.Result = results[max(named, 0)]
		if s.indexes[v.Result] == nil {
			s.indexes[v.Result] = newIndex(v.Result)
		}
		v.index = s.indexes[v.Result]
	}
	return v
}

// Destination is where a click leads, as a change to the page's view state.
type Destination struct {
	Class    string   `json:"class,omitempty"`
	Side     string   `json:"side,omitempty"`
	Selector string   `json:"selector,omitempty"`
	Mode     string   `json:"mode,omitempty"`
	Finding  string   `json:"finding,omitempty"`
	View     string   `json:"view,omitempty"`
	Message  string   `json:"message,omitempty"`
	Library  string   `json:"library,omitempty"`
	Records  []string `json:"records,omitempty"`
}

// Badge is a short label in a severity's colour and shape.
type Badge struct {
	Severity string `json:"severity"`
	Text     string `json:"text"`
	Title    string `json:"title,omitempty"`
}

// Home is where the page opens: at the worst finding, or else at the first class listed.
func (v *View) Home() (home Destination) {
	if groups := v.readGroups(check.Warning); len(groups) > 0 {
		home = v.destinationOf(groups[0].Findings[0])
	}
	switch {
	case home.Class != "":
	case len(v.extended) > 0:
		home.Class = v.ClassKey(v.extended[0])
	case len(v.hooked) > 0:
		home.Class = v.ClassKey(v.hooked[0])
	case len(v.others) > 0:
		home.Class = v.ClassKey(v.sortedOthers()[0])
	}
	return home
}

// ClassKey names a class in a URL. A second class of one name gets its place after a "#".
func (v *View) ClassKey(class *dyld.Class) string {
	p, name := v.Result.Process, text.Printable(class.Name)
	if first := p.Find(class.Name); first != nil && first != class {
		return name + "#" + strconv.Itoa(slices.Index(p.Classes, class))
	}
	return name
}

// Class gives the class that a key names, or nil.
func (v *View) Class(key string) *dyld.Class {
	p := v.Result.Process
	if class := p.Find(key); class != nil {
		return class
	}
	for _, classes := range [][]*dyld.Class{v.flagged, v.hooked, p.Classes} {
		for _, class := range classes {
			if strings.HasPrefix(key, text.Printable(class.Name)) && v.ClassKey(class) == key {
				return class
			}
		}
	}
	if class := p.NewExternalClass(key); class.System {
		return class
	}
	return nil
}

func (v *View) say(message text.Message) string { return message.In(v.Language) }

// more labels the button for the rest of a list, or is empty where all is shown.
func (v *View) more(shown, total int) string {
	if shown >= total {
		return ""
	}
	return v.say(text.New("view.more", "count", total-shown))
}

// head gives at most the first count values.
func head[T any](values []T, count int) []T { return values[:max(0, min(count, len(values)))] }
