package lesson

import (
	"slices"
	"strconv"

	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func moveLesson() lesson {
	asked, answered := predict(moveSurvivors)
	return lesson{text.New("lesson.move"), "animal", []string{"Animal.h", "Animal.m", "Eat.m", "Play.m"}, []step{
		animalSource("moveSource"), asked, answered,
		animalPicture("moveRealloc", lastCall(2)), animalPicture("moveMemmove", lastCall(3)), animalPicture("moveMemcpy", lastCall(4)),
		animalPicture("moveSearch", diagram.View{Mode: diagram.ModeSend, Selector: "speak"}),
	}}
}

func animalSource(key string) step {
	return func(b *board) {
		b.show("Animal.m")
		b.show("Eat.m", "speak", "rest", "- (int)")
		b.show("Play.m")
		b.tell(key)
	}
}

func animalPicture(key string, view diagram.View) step {
	return func(b *board) {
		p := b.open(examples.Animal, "Animal")
		view.HideVerdicts = view.Mode == "" // these steps are about the pointers
		b.picture(p, view)
		b.tell(key, "winner", owner(p.definitions(objc.Instance, "speak")[0]))
	}
}

func moveSurvivors(b *board) {
	p := b.open(examples.Animal, "Animal")
	b.ask("moveSurvivors", []string{"1", "2", "3"}, strconv.Itoa(len(p.definitions(objc.Instance, "speak"))))
	if b.revealed {
		b.picture(p, diagram.View{Mode: "overview", Selector: "speak"})
		return
	}
	var cards []diagram.Card
	for _, list := range slices.Backward(attach.SearchOrder(p.class, objc.Instance)) {
		cards = append(cards, p.listCard(list))
	}
	b.Heading(0, 0, full, b.word("listsInFile"))
	lists := b.spread(28, cards...)
	result := b.Card(182, 230, 300, diagram.Card{Title: p.class.Name, Detail: b.word("afterAttaching"), Dashed: true,
		Rows: []diagram.CardRow{{Name: "-speak × " + unknown, Mark: diagram.Lit}}})
	for _, list := range lists {
		b.Link(list.Foot(), result.Top())
	}
}
