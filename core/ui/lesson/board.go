package lesson

import (
	"path"
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

const (
	full    = diagram.SketchWidth
	unknown = "?"
)

// board is one step being drawn.
type board struct {
	*diagram.Sketch
	request Request
	folder  string
	frame   *Frame
	basis   text.Message
	// revealed is set on the step that answers a question.
	revealed bool
}

// must is for reading the bundled examples, which the tests run through in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// word gives a sentence of the lessons' catalogue.
func (b *board) word(key string, args ...any) string { return b.Say(text.New("lesson."+key, args...)) }

// tell gives the step the title under a key, and the text under that key plus "Text".
func (b *board) tell(key string, args ...any) {
	b.frame.Title, b.frame.Text = b.word(key, args...), b.word(key+"Text", args...)
}

// ask tells the question under a key or, once revealed, the answer under that key plus "Answer",
// in which {answer} is the right choice.
func (b *board) ask(key string, choices []string, answer string, args ...any) {
	b.frame.Choices = choices
	if !b.revealed {
		b.tell(key, args...)
		return
	}
	if b.frame.Answer = slices.Index(choices, answer) + 1; b.frame.Answer == 0 {
		panic("lesson." + key + " does not offer the engine's answer, " + answer)
	}
	b.tell(key+"Answer", append(args, "answer", answer)...)
}

// illustrate labels a step whose subject the engine has no model of.
func (b *board) illustrate(tags ...string) { b.basis = text.New("lesson.illustration", "tags", tags) }

func code(values ...string) []string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = "`" + value + "`"
	}
	return quoted
}

// toneOf gives each class, category and file one colour throughout the course.
func toneOf(name string) diagram.Tone {
	switch strings.TrimSuffix(name, path.Ext(name)) {
	case "Animal", "Goods", "TestObject", "Crowded":
		return diagram.OfClass
	case "Eat", "V1", "Test":
		return diagram.OfCategory
	case "Play", "V2":
		return diagram.OfCategory + 1
	case "Common", "Zoo", "Food", "Strings":
		return diagram.OfCategory + 2
	case "Toy":
		return diagram.OfCategory + 3
	case "Dog":
		return diagram.OfCategory + 4
	}
	return diagram.Neutral
}

func readSource(name string) string {
	return string(must(examples.FS.ReadFile(path.Join("src", name))))
}

// show lists a source file without its imports and comments. Given words, it
// lists only the lines with one of them, inside the @implementation or, if they name it, the @interface.
func (b *board) show(file string, words ...string) {
	if len(words) > 0 && words[0] != "@interface" {
		words = append(words, "@implementation")
	}
	var lines []string
	open := false
	for line := range strings.SplitSeq(readSource(path.Join(b.folder, file)), "\n") {
		has := func(word string) bool { return strings.Contains(line, word) }
		switch {
		case line == "" || has("#import") || strings.HasPrefix(line, "//"):
			continue
		case line == "@end" && open:
			open = false
		case len(words) == 0 || slices.ContainsFunc(words, has):
			open = open || line[0] == '@'
		default:
			continue
		}
		lines = append(lines, line)
	}
	b.Listing(file, toneOf(file), lines)
	b.basis = text.New("lesson.excerpt")
}

// spread draws cards side by side, across the figure.
func (b *board) spread(y int, cards ...diagram.Card) []diagram.Placed {
	const gap = 12
	pitch := (full + gap) / len(cards)
	placed := make([]diagram.Placed, len(cards))
	for i, card := range cards {
		placed[i] = b.Card(i*pitch, y, pitch-gap, card)
	}
	return placed
}

// stack draws cards one under another.
func (b *board) stack(x, y, w int, cards ...diagram.Card) []diagram.Placed {
	placed := make([]diagram.Placed, len(cards))
	for i, card := range cards {
		placed[i] = b.Card(x, y, w, card)
		y = placed[i].Below() + 12
	}
	return placed
}

// blank stands where an answer will be.
func blank(title string) diagram.Card {
	return diagram.Card{Title: title, Dashed: true, Rows: []diagram.CardRow{{Name: unknown, Mark: diagram.Lit}}}
}

func methodRows(side objc.Side, list *objc.MethodList) []diagram.CardRow {
	var rows []diagram.CardRow
	for _, method := range list.Entries() {
		rows = append(rows, diagram.CardRow{Name: side.Sign() + method.Selector})
	}
	return rows
}

// verdict marks one of a selector's definitions, which are in lookup order.
func verdict(definitions []*origin.Definition, index int) diagram.Mark {
	switch {
	case len(definitions) < 2:
		return diagram.Unmarked
	case index == 0:
		return diagram.Runs
	}
	return diagram.Shadowed
}
