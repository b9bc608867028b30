package lesson

import (
	"cmp"

	"catscan/core/draw/diagram"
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
	s.exploreAt(diagram.View{Side: diagram.SideName(objc.Meta)})
	s.ask("loadOrder", []string{
		s.orderChoice("Play", "Eat", "Dog", "Animal"), s.say("only", "names", backquote("Eat", "Dog")), s.orderChoice("Animal", "Dog", "Play", "Eat"),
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
	trigger := s.Card(182, 0, 300, sketch.Card{Title: "[Dog new]", Detail: s.say("firstMessage")})

	// The runtime sends +initialize to the superclass first. The engine looks each message up.
	var run []string
	var messages []sketch.Card
	for i, class := range []string{"Animal", "Dog"} {
		run = append(run, owner(p.withClass(class).definitions(objc.Meta, "initialize")[0]))
		messages = append(messages, sketch.Card{Title: "[" + class + " initialize]", Detail: s.say("call", "number", i+1), Tone: toneOf(class)})
	}
	if s.revealed {
		sent := s.Spread(s.Below(56), messages...)
		winner := s.Spread(s.Below(72), cards...)[0]
		for _, message := range sent {
			s.Arrow(trigger.Bottom(), message.Top())
			s.Arrow(message.Bottom(), winner.Top())
		}
	} else {
		s.Arrow(trigger.Bottom(), s.Card(182, s.Below(56), 300, questionCard("+initialize")).Top())
		s.Heading(0, s.Below(32), sketch.Width, s.say("initializers"))
		s.Spread(s.Below(7), cards...)
	}
	s.ask("loadInitialize", []string{s.runsChoice("Animal"), s.runsChoice("Eat"), s.runsChoice("Eat", "Eat"), s.runsChoice("Animal", "Play", "Eat")},
		s.runsChoice(run...), "winner", run[0])
	s.exploreAt(diagram.View{Side: diagram.SideName(objc.Meta), Selector: "initialize"})
	s.basis = text.New("lesson.lookedUp")
}

// runsChoice says whose methods run and how often, given the owner of each call.
func (s *slide) runsChoice(owners ...string) string {
	switch {
	case len(owners) == 1:
		return s.say("runsOnce", "owner", owners[0])
	case len(owners) == 2 && owners[0] == owners[1]:
		return s.say("runsTwice", "owner", owners[0])
	}
	return s.say("runOnceEach", "count", len(owners))
}

func loadSummary(s *slide) {
	var rows [][]string
	for _, key := range []string{"when", "how", "inCategory", "inSubclass"} {
		rows = append(rows, []string{s.say(key), s.say(key + "Load"), s.say(key + "Initialize")})
	}
	s.Table([]sketch.Column{{Width: 204}, {Title: "+load", Width: 220}, {Title: "+initialize", Width: 234}}, rows, 0)
	s.explain("loadSummary")
	s.markIllustration("objc4-951.1")
}
