package lesson

import (
	"cmp"

	"catscan/core/draw/sketch"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func loadLesson() lesson {
	return lesson{text.New("lesson.load"), "loads", []string{"Animal.h", "Play.m", "Eat.m", "Dog.m", "Animal.m", "main.m"}, []step{
		listing("loadSource", excerpt{"Play.m"}, excerpt{"Eat.m"}, excerpt{"Dog.m"}, excerpt{"Animal.m"}),
		loadOrder, answer(loadOrder), loadInitialize, answer(loadInitialize), loadSummary,
	}}
}

func loadOrder(s *slide) {
	p := s.open(examples.Loads, "Animal")
	var linked []reorderedCard
	var names []string
	for i, load := range attach.Loads(p.result.Process) {
		name := cmp.Or(load.List.Name(), load.Class.Name)
		before := sketch.Card{Title: qualifiedName(load.Class.Name, load.List.Name()), Tone: toneOf(name), Rows: []sketch.CardRow{{Name: "+load"}}}
		after := before
		after.Detail = s.say("call", "number", i+1)
		linked, names = append(linked, reorderedCard{before, after, i, load.Method().IMP}), append(names, name)
	}
	s.drawReordering(linked, "callOrder")
	s.ask("loadOrder", []string{
		s.orderChoice("Play", "Eat", "Dog", "Animal"), s.orderChoice("Eat", "Dog"), s.orderChoice("Animal", "Dog", "Play", "Eat"),
	}, s.orderChoice(names...))
}

func loadInitialize(s *slide) {
	p := s.open(examples.Loads, "Animal")
	definitions := p.definitions(objc.Meta, "initialize")
	var cards []sketch.Card
	for i := range definitions {
		// The question has them in the order of attachment, which gives nothing away.
		at, mark := len(definitions)-1-i, sketch.Unmarked
		if s.revealed {
			at, mark = i, verdict(definitions, i)
		}
		cards = append(cards, sketch.Card{
			Title: qualifiedName(p.class.Name, definitions[at].Owner.Category), Tone: toneOf(owner(definitions[at])),
			Rows: []sketch.CardRow{{Name: "+initialize", Mark: mark}},
		})
	}
	trigger := s.Card(222, 0, 220, sketch.Card{Title: "[Dog new]", Detail: s.say("firstMessage")})
	lists := s.Spread(250, cards...)

	// The runtime sends +initialize to the superclass first. The engine looks each message up.
	var run []string
	for i, class := range []string{"Animal", "Dog"} {
		run = append(run, owner(p.withClass(class).definitions(objc.Meta, "initialize")[0]))
		if s.revealed {
			message := s.Card(i*364, 112, 300, sketch.Card{Title: "[" + class + " initialize]", Detail: s.say("call", "number", i+1), Tone: toneOf(class)})
			s.Arrow(trigger.Bottom(), message.Top())
			s.Arrow(message.Bottom(), lists[0].Top())
		}
	}
	if !s.revealed {
		s.Arrow(trigger.Bottom(), s.Card(222, 112, 220, questionCard("+initialize")).Top())
	}
	s.ask("loadInitialize", []string{s.orderChoice("Animal"), s.orderChoice("Eat"), s.orderChoice("Eat", "Eat"), s.orderChoice("Animal", "Play", "Eat")},
		s.orderChoice(run...), "winner", run[0])
	s.basis = text.New("lesson.lookedUp")
}

func loadSummary(s *slide) {
	var rows [][]string
	for _, key := range []string{"when", "how", "inCategory", "inSubclass"} {
		rows = append(rows, []string{s.say(key), s.say(key + "Load"), s.say(key + "Initialize")})
	}
	s.Table([]sketch.Column{{Width: 164}, {Title: "+load", Width: 240}, {Title: "+initialize", Width: 250}}, rows, 0)
	s.explain("loadSummary")
	s.markIllustration("objc4-951.1")
}
