package lesson

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func orderLesson() lesson {
	first := orderWinner("orderFirst", examples.Whoami)
	swapped := orderWinner("orderSwapped", examples.Swapped)
	return lesson{text.New("lesson.order"), "whoami", []string{"TestObject.h", "TestObject.m", "V1.m", "V2.m", "main.m"}, []step{
		listing("orderSource", excerpt{"TestObject.m", "whoami"}, excerpt{"V1.m", "whoami"}, excerpt{"V2.m", "whoami"}),
		first, answer(first), swapped, answer(swapped),
	}}
}

func orderWinner(key, example string) step {
	return func(s *slide) {
		p := s.open(example, "TestObject")
		definitions := p.definitions(objc.Instance, "whoami")
		s.exploreAt(diagram.View{Selector: "whoami"})
		var linked []reorderedCard
		for i, definition := range definitions {
			card := sketch.Card{Title: qualifiedName(p.class.Name, definition.Owner.Category), Tone: toneOf(owner(definition))}
			after := card
			card.Detail, card.Rows = definition.Owner.Object, []sketch.CardRow{{Name: "-whoami"}}
			if s.Narrow() { // the name may then wrap between the library and its member
				card.Detail = strings.Replace(card.Detail, "(", " (", 1)
			}
			after.Detail, after.Rows = s.say("slot", "slot", i), []sketch.CardRow{{Name: "-whoami", Mark: verdict(definitions, i)}}
			linked = append(linked, reorderedCard{card, after, i, definition.Address()})
		}
		s.drawReordering(linked, "searchOrder")
		s.ask(key, backquote("TestObject", "V1", "V2"), backquote(owner(definitions[0]))[0])
	}
}

// reorderedCard is an object file's card in link order, and its card and rank in the order that results.
type reorderedCard struct {
	before, after sketch.Card
	rank          int
	// address is that of the file's code, which ld64 lays out in link order.
	address uint64
}

// drawReordering draws cards in link order and, once revealed, where each goes in another order.
func (s *slide) drawReordering(cards []reorderedCard, heading string) {
	slices.SortFunc(cards, func(x, y reorderedCard) int { return cmp.Compare(x.address, y.address) })
	before, after := make([]sketch.Card, len(cards)), make([]sketch.Card, len(cards))
	for i, each := range cards {
		before[i], after[each.rank] = each.before, each.after
	}
	s.Heading(0, 0, sketch.Width, s.say("linkOrder"))
	from := s.Spread(s.Below(7), before...)
	lower := s.Below(s.Pick(100, 70))
	if !s.revealed { // even the number of cards would give the answer away
		result := s.Card(182, lower, 300, questionCard(s.say(heading)))
		for _, card := range from {
			s.Arrow(card.Bottom(), result.Top())
		}
		return
	}
	to := s.Spread(lower, after...)
	s.Heading(0, s.Below(8), sketch.Width, s.say(heading))
	for i, each := range cards {
		s.Arrow(from[i].Bottom(), to[each.rank].Top())
	}
}
