package lesson

import (
	"slices"

	"catscan/core/draw/sketch"
	"catscan/core/text"
)

// unknown stands in for the answer while a question is open.
const unknown = "?"

// slide is one step being drawn.
type slide struct {
	*sketch.Sketch
	folder string
	frame  *Frame
	// basis becomes Frame.Basis.
	basis text.Message
	// revealed is set on the step that answers a question.
	revealed bool
}

// must panics on an error. Lessons read only the bundled examples, and the tests run every step.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// say gives a sentence of the lessons' catalogue.
func (s *slide) say(key string, args ...any) string { return s.Say(text.New("lesson."+key, args...)) }

// explain sets the step's title to the sentence under a key, and its text to that under the key plus "Text".
func (s *slide) explain(key string, args ...any) {
	s.frame.Title, s.frame.Text = s.say(key, args...), s.say(key+"Text", args...)
}

// ask shows the question under a key or, once revealed, the explanation under that key plus "Answer",
// in which {answer} is the right choice.
func (s *slide) ask(key string, choices []string, answer string, args ...any) {
	s.frame.Choices = choices
	if !s.revealed {
		s.explain(key, args...)
		return
	}
	s.frame.Answer = slices.Index(choices, answer) + 1
	if s.frame.Answer == 0 {
		panic("lesson." + key + " does not offer the engine's answer, " + answer)
	}
	s.explain(key+"Answer", append(args, "answer", answer)...)
}

// markIllustration says that the step is drawn from these tags of Apple's source, because the engine has no model of it.
func (s *slide) markIllustration(tags ...string) {
	s.basis = text.New("lesson.illustration", "tags", tags)
}

// backquote marks each value as code.
func backquote(values ...string) []string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = "`" + value + "`"
	}
	return quoted
}

// orderChoice writes an order of names as one choice of a question.
func (s *slide) orderChoice(names ...string) string {
	return s.say("sequence", "names", backquote(names...))
}

// byteCount writes a size.
func (s *slide) byteCount(count int) string { return s.Say(text.New("record.bytes", "count", count)) }
