package lesson

import (
	"cmp"
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func orderLesson() lesson {
	asked, answered := predict(orderWinner("orderFirst", examples.Whoami))
	askedAgain, answeredAgain := predict(orderWinner("orderSwapped", examples.Swapped))
	return lesson{text.New("lesson.order"), "whoami", []string{"TestObject.h", "TestObject.m", "V1.m", "V2.m", "main.m"},
		[]step{orderSource, asked, answered, askedAgain, answeredAgain}}
}

func orderSource(b *board) {
	for _, file := range []string{"TestObject.m", "V1.m", "V2.m"} {
		b.show(file, "whoami")
	}
	b.tell("orderSource")
}

func orderWinner(key, example string) step {
	return func(b *board) {
		p := b.open(example, "TestObject")
		definitions := p.definitions(objc.Instance, "whoami")
		var linked []placing
		for i, definition := range definitions {
			card := diagram.Card{Title: title(p.class.Name, definition.Owner.Category), Tone: toneOf(owner(definition))}
			after := card
			card.Detail, card.Rows = definition.Owner.Object, []diagram.CardRow{{Name: "-whoami"}}
			after.Detail, after.Rows = b.word("slot", "slot", i), []diagram.CardRow{{Name: "-whoami", Mark: verdict(definitions, i)}}
			linked = append(linked, placing{card, after, i, definition.Address()})
		}
		b.reorder(linked, "searchOrder")
		b.ask(key, code("TestObject", "V1", "V2"), code(owner(definitions[0]))[0])
	}
}

// placing is one object file's card, and its card and rank in the order that results.
type placing struct {
	before, after diagram.Card
	rank          int
	// address is that of its code, which ld64 lays out in link order.
	address uint64
}

// reorder draws cards in link order and, once revealed, where each goes in another order.
func (b *board) reorder(placings []placing, heading string) {
	const lower = 210
	slices.SortFunc(placings, func(x, y placing) int { return cmp.Compare(x.address, y.address) })
	before, after := make([]diagram.Card, len(placings)), make([]diagram.Card, len(placings))
	for i, each := range placings {
		before[i], after[each.rank] = each.before, each.after
	}
	b.Heading(0, 0, full, b.word("linkOrder"))
	from := b.spread(28, before...)
	if !b.revealed { // even the number of cards would tell
		result := b.Card(182, lower, 300, blank(b.word(heading)))
		for _, card := range from {
			b.Link(card.Foot(), result.Top())
		}
		return
	}
	to := b.spread(lower, after...)
	b.Heading(0, to[0].Below()+8, full, b.word(heading))
	for i, each := range placings {
		b.Link(from[i].Foot(), to[each.rank].Top())
	}
}
