// Package lesson is the course: eleven lessons, each a few steps with a figure and a prediction.
// It stores no answer that the engine can give: every step reads its linked example anew.
package lesson

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/text"
)

// Request asks for one step. Of the View, it takes Step, Language, Theme, Width, ID, Animate and Standalone.
// Numbers start at 1, and a Step of 0 is the first.
type Request struct {
	diagram.View
	Lesson int `json:"lesson"`
	// Height is that of a slide which the figure should fill, in CSS pixels. With 0 it is as tall as it needs.
	Height float64 `json:"height"`
}

// Frame is one step, in the request's language. In its sentences, backquotes enclose code.
type Frame struct {
	sketch.Picture
	Lesson int `json:"lesson"`
	Step   int `json:"step"`
	// Name suits a file that the figure is saved to.
	Name  string `json:"name"`
	Title string `json:"title"`
	Text  string `json:"text"`
	// Basis says where the facts of the step come from: a linked example, or Apple's source.
	Basis string `json:"basis"`
	// Choices are offered by a question, and repeated by the next step with the Answer, from 1.
	Choices []string `json:"choices,omitempty"`
	Answer  int      `json:"answer,omitempty"`
	// Sources are the lesson's Objective-C files, in full.
	Sources []Source `json:"sources"`
	// Example is the step's class, for the explorer. A question has none, since it would give the answer away.
	Example *Example `json:"example,omitempty"`
	// Course lists every lesson.
	Course []Entry `json:"course"`
}

// Source is a file that an example was compiled from.
type Source struct {
	Name string `json:"name"`
	Code string `json:"code"`
}

// Example is a path in examples.FS, a class of that program, and the view of it that the step is about.
type Example struct {
	Path  string `json:"path"`
	Class string `json:"class"`
	// The rest are fields of a diagram.View.
	Side     string `json:"side,omitempty"`
	Runtime  string `json:"runtime,omitempty"`
	Compare  string `json:"compare,omitempty"`
	Mode     string `json:"mode,omitempty"`
	Selector string `json:"selector,omitempty"`
	Track    string `json:"track,omitempty"`
	Call     int    `json:"call,omitempty"`
	Step     int    `json:"step,omitempty"`
}

// Entry is a lesson in the table of contents.
type Entry struct {
	Title string `json:"title"`
	Steps int    `json:"steps"`
}

type lesson struct {
	title text.Message
	// files are the lesson's sources, in this folder of the examples' src.
	folder string
	files  []string
	steps  []step
}

// step draws a figure, and sets the title and text that go with it. It is run once for each layout that is tried.
type step func(*slide)

// answer makes the step that follows a question: the same function, with slide.revealed set.
func answer(question step) step {
	return func(s *slide) {
		s.revealed = true
		question(s)
	}
}

func course() []lesson {
	return []lesson{
		recordLesson(), launchLesson(), moveLesson(), orderLesson(), mergeLesson(),
		extensionLesson(), propertyLesson(), loadLesson(), loopLesson(), frameworkLesson(), swizzleLesson(),
	}
}

// Draw makes one step. Its error is a text.Message about the request.
func Draw(request Request) (*Frame, error) {
	lessons := course()
	frame := &Frame{Lesson: request.Lesson, Step: cmp.Or(request.Step, 1)}
	if frame.Lesson < 1 || frame.Lesson > len(lessons) {
		return nil, text.New("lesson.noLesson", "lesson", frame.Lesson, "count", len(lessons))
	}
	l := lessons[frame.Lesson-1]
	if frame.Step < 1 || frame.Step > len(l.steps) {
		return nil, text.New("lesson.noStep", "lesson", frame.Lesson, "step", frame.Step, "count", len(l.steps))
	}
	frame.Name = "lesson-" + strconv.Itoa(frame.Lesson) + "-step-" + strconv.Itoa(frame.Step)

	s := &slide{folder: l.folder, frame: frame, scans: map[string]*core.Scan{}}
	figure, err := sketch.Fit(request.View, request.Height, func(figure *sketch.Sketch) {
		s.Sketch = figure
		l.steps[frame.Step-1](s)
	})
	if err != nil {
		return nil, err
	}
	for _, each := range lessons {
		frame.Course = append(frame.Course, Entry{s.Say(each.title), len(each.steps)})
	}
	for _, file := range l.files {
		frame.Sources = append(frame.Sources, Source{path.Base(file), s.readTranslatedSource(file)})
	}
	if frame.Choices != nil && !s.revealed {
		frame.Example = nil
	}
	frame.Basis = s.Say(s.basis)
	frame.Picture = figure.Finish(s.caption(l))
	return frame, nil
}

func (s *slide) caption(l lesson) sketch.Caption {
	f, plain := s.frame, strings.NewReplacer("`", "").Replace
	caption := sketch.Caption{
		Heading: plain(s.Say(text.New("lesson.heading", "lesson", f.Lesson, "title", l.title, "step", f.Step, "steps", len(l.steps)))),
		Title:   plain(f.Title), Paragraphs: []string{plain(f.Text)}, Footnote: f.Basis,
	}
	if !s.revealed {
		for i, choice := range f.Choices {
			caption.Paragraphs = append(caption.Paragraphs, string(rune('A'+i))+". "+plain(choice))
		}
	}
	return caption
}
