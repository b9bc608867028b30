package lesson

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"catscan/core"
	"catscan/core/draw/sketch"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

// unknown stands in for the answer while a question is open.
const unknown = "?"

// slide is one step being drawn.
type slide struct {
	*sketch.Sketch
	folder string
	frame  *Frame
	// scans are the examples opened so far, by path.
	scans map[string]*core.Scan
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
func (s *slide) ask(key string, choices []string, right string, args ...any) {
	s.frame.Choices = choices
	if !s.revealed {
		s.explain(key, args...)
		return
	}
	s.frame.Answer = slices.Index(choices, right) + 1
	if s.frame.Answer == 0 {
		panic("lesson." + key + " does not offer the engine's answer, " + right)
	}
	s.explain(key+"Answer", append(args, "answer", right)...)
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

// excerpt is the name of a source file, followed by the words that select its lines, as listSource takes them.
type excerpt []string

// listing makes a step that shows source code, with the words under a key.
func listing(key string, excerpts ...excerpt) step {
	return func(s *slide) {
		for _, each := range excerpts {
			s.listSource(each[0], each[1:]...)
		}
		s.explain(key)
	}
}

func readSource(name string) string {
	return string(must(examples.FS.ReadFile(path.Join("src", name))))
}

// readTranslatedSource gives one of the lesson's files with its comment in the reader's language. That is the
// catalogue's entry "comment" plus the file's name; a comment that has none is left out.
func (s *slide) readTranslatedSource(file string) string {
	key, comment := "comment"+strings.TrimSuffix(path.Base(file), path.Ext(file)), ""
	if text.English.Topic("lesson")[key] != "" {
		comment = "// " + s.say(key) + "\n"
	}
	return regexp.MustCompile(`(?m)(^ *//.*\n)+`).ReplaceAllLiteralString(readSource(path.Join(s.folder, file)), comment)
}

// listSource lists a source file without its imports and comments. Given words, it
// lists only the lines with one of them, inside the @implementation or, if they name it, the @interface.
func (s *slide) listSource(file string, words ...string) {
	if len(words) > 0 && words[0] != "@interface" {
		words = append(words, "@implementation")
	}
	var lines []string
	inBlock := false
	for line := range strings.SplitSeq(readSource(path.Join(s.folder, file)), "\n") {
		has := func(word string) bool { return strings.Contains(line, word) }
		switch {
		case line == "" || has("#import") || strings.HasPrefix(line, "//"):
			continue
		case line == "@end" && inBlock:
			inBlock = false
		case len(words) == 0 || slices.ContainsFunc(words, has):
			inBlock = inBlock || line[0] == '@'
		default:
			continue
		}
		lines = append(lines, line)
	}
	s.Listing(file, toneOf(file), lines)
	s.basis = text.New("lesson.excerpt")
}
