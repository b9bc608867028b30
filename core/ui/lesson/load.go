package lesson

import (
	"cmp"

	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func loadLesson() lesson {
	asked, answered := predict(loadOrder)
	askedAgain, answeredAgain := predict(loadInitialize)
	return lesson{text.New("lesson.load"), "loads", []string{"Animal.h", "Play.m", "Eat.m", "Dog.m", "Animal.m", "main.m"},
		[]step{loadSource, asked, answered, askedAgain, answeredAgain, loadSummary}}
}

func loadSource(b *board) {
	for _, file := range []string{"Play.m", "Eat.m", "Dog.m", "Animal.m"} {
		b.show(file)
	}
	b.tell("loadSource")
}

// sequence writes names as one choice.
func (b *board) sequence(names ...string) string { return b.word("sequence", "names", code(names...)) }

func loadOrder(b *board) {
	p := b.open(examples.Loads, "Animal")
	var linked []placing
	var names []string
	for i, load := range attach.Loads(p.result.Process) {
		name := cmp.Or(load.List.Name(), load.Class.Name)
		before := diagram.Card{Title: title(load.Class.Name, load.List.Name()), Tone: toneOf(name), Rows: []diagram.CardRow{{Name: "+load"}}}
		after := before
		after.Detail = b.word("call", "number", i+1)
		linked, names = append(linked, placing{before, after, i, load.Method().IMP}), append(names, name)
	}
	b.reorder(linked, "callOrder")
	b.ask("loadOrder", []string{
		b.sequence("Play", "Eat", "Dog", "Animal"), b.sequence("Eat", "Dog"), b.sequence("Animal", "Dog", "Play", "Eat"),
	}, b.sequence(names...))
}

func loadInitialize(b *board) {
	p := b.open(examples.Loads, "Animal")
	definitions := p.definitions(objc.Meta, "initialize")
	var cards []diagram.Card
	for i := range definitions {
		// The question has them in the order of attachment, which gives nothing away.
		at, mark := len(definitions)-1-i, diagram.Unmarked
		if b.revealed {
			at, mark = i, verdict(definitions, i)
		}
		cards = append(cards, diagram.Card{
			Title: title(p.class.Name, definitions[at].Owner.Category), Tone: toneOf(owner(definitions[at])),
			Rows: []diagram.CardRow{{Name: "+initialize", Mark: mark}},
		})
	}
	trigger := b.Card(222, 0, 220, diagram.Card{Title: "[Dog new]", Detail: b.word("firstMessage")})
	lists := b.spread(250, cards...)

	// The runtime sends +initialize to the superclass first. The engine looks each message up.
	var run []string
	for i, class := range []string{"Animal", "Dog"} {
		run = append(run, owner(p.about(class).definitions(objc.Meta, "initialize")[0]))
		if b.revealed {
			message := b.Card(i*364, 112, 300, diagram.Card{Title: "[" + class + " initialize]", Detail: b.word("call", "number", i+1), Tone: toneOf(class)})
			b.Link(trigger.Foot(), message.Top())
			b.Link(message.Foot(), lists[0].Top())
		}
	}
	if !b.revealed {
		b.Link(trigger.Foot(), b.Card(222, 112, 220, blank("+initialize")).Top())
	}
	b.ask("loadInitialize", []string{b.sequence("Animal"), b.sequence("Eat"), b.sequence("Eat", "Eat"), b.sequence("Animal", "Play", "Eat")},
		b.sequence(run...), "winner", run[0])
	b.basis = text.New("lesson.lookedUp")
}

func loadSummary(b *board) {
	var rows [][]string
	for _, key := range []string{"when", "how", "inCategory", "inSubclass"} {
		rows = append(rows, []string{b.word(key), b.word(key + "Load"), b.word(key + "Initialize")})
	}
	b.Table([]diagram.Column{{Width: 164}, {Title: "+load", Width: 240}, {Title: "+initialize", Width: 250}}, rows, 0)
	b.tell("loadSummary")
	b.illustrate("objc4-951.1")
}
