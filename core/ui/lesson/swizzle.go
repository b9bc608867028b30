package lesson

import (
	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/launch/hook"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

// hookedSelector is the method that the lesson's categories swizzle.
const hookedSelector = "speak"

func swizzleLesson() lesson {
	return lesson{text.New("lesson.swizzle"), "hooks", []string{"Animal.h", "Animal.m", "Eat.m", "Play.m", "main.m"}, []step{
		listing("swizzleSource", excerpt{"Animal.m"}, excerpt{"Eat.m"}),
		swizzleExchange, swizzleChain, answer(swizzleChain), swizzleTwice, answer(swizzleTwice),
	}}
}

func (p program) chain() *hook.Chain {
	return p.result.Hooks.ReadChain(p.class, objc.Instance, hookedSelector)
}

// swizzleExchange draws the two entries of the first exchange, before and after it.
func swizzleExchange(s *slide) {
	var before, after []sketch.Card
	for _, change := range s.open(examples.Hooked, "Animal").chain().Hooks[0].Changes {
		before, after = append(before, s.entryCard(change.Entry, change.Was)), append(after, s.entryCard(change.Entry, change.Now))
	}
	s.Heading(0, 0, sketch.Width, s.say("beforeExchange"))
	old := s.Spread(s.Below(7), before...)
	swapped := s.Spread(s.Below(80), after...)
	s.Heading(0, s.Below(8), sketch.Width, s.say("afterExchange"))
	s.Arrow(old[0].Bottom(), swapped[1].Top())
	s.Arrow(old[1].Bottom(), swapped[0].Top())
	s.explain("swizzleExchange")
	s.exploreAt(hookStep(1))
}

func hookStep(step int) diagram.View {
	return diagram.View{Selector: hookedSelector, Position: diagram.Position{Track: diagram.TrackHooks, Call: 1, Step: step}}
}

// entryCard shows a method_t, in the tone of the code that its IMP points to.
func (s *slide) entryCard(entry *hook.Entry, code *hook.Code) sketch.Card {
	who := owner(code.Definition)
	return sketch.Card{Title: "method_t", Tone: toneOf(who), Rows: []sketch.CardRow{
		{Name: "name", Note: entry.Selector},
		{Name: "imp", Note: s.say("codeOf", "owner", who), Tone: toneOf(who), Mark: sketch.Highlighted},
	}}
}

// drawChain draws the +load methods in the order in which they run and, once revealed, what the message runs. It gives the owners of that.
func (s *slide) drawChain(p program) (owners []string) {
	chain := p.chain()
	var loads, run []sketch.Card
	for i, h := range chain.Hooks {
		loads = append(loads, sketch.Card{
			Title: "+load", Detail: s.say("call", "number", i+1), Tone: toneOf(owner(h.Load)),
			Rows: []sketch.CardRow{{Name: h.Target.Selector + " <-> " + h.With.Selector}},
		})
	}
	for _, code := range chain.Codes {
		who := owner(code.Definition)
		owners = append(owners, who)
		run = append(run, sketch.Card{Title: who, Tone: toneOf(who), Rows: []sketch.CardRow{{Name: "-" + code.Entry.Selector}}})
	}
	s.Spread(0, loads...)
	from := s.Card(182, s.Below(28), 300, sketch.Card{Title: "[animal " + hookedSelector + "]"})
	if !s.revealed {
		run = []sketch.Card{questionCard("IMP")}
	}
	const width, pitch = 184, 240
	y := s.Below(48)
	for i, card := range run {
		placed := s.Card((sketch.Width-width-pitch*(len(run)-1))/2+i*pitch, y, width, card)
		if i == 0 {
			s.Arrow(from.Bottom(), placed.Top())
		} else {
			s.Arrow(from.Right(0), placed.Left(sketch.TitleRow))
		}
		from = placed
	}
	s.exploreAt(hookStep(len(chain.Hooks)))
	return owners
}

func swizzleChain(s *slide) {
	owners := s.drawChain(s.open(examples.Hooked, "Animal"))
	s.ask("swizzleChain", []string{s.orderChoice("Eat", "Play", "Animal"), s.orderChoice("Play", "Eat", "Animal"), s.orderChoice("Play", "Animal")},
		s.orderChoice(owners...))
}

func swizzleTwice(s *slide) {
	owners := s.drawChain(s.open(examples.Cancelled, "Animal"))
	s.ask("swizzleTwice", []string{s.orderChoice("Eat", "Eat", "Animal"), s.orderChoice("Eat", "Animal"), s.orderChoice("Animal")},
		s.orderChoice(owners...))
}
