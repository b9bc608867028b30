package lesson

import (
	"slices"
	"strconv"

	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func moveLesson() lesson {
	return lesson{text.New("lesson.move"), "animal", []string{"Animal.h", "Animal.m", "Eat.m", "Play.m"}, []step{
		animalSource("moveSource"), moveSurvivors, answer(moveSurvivors),
		attachStep("moveRealloc", 2, ""), attachStep("moveMemmove", 3, ""), attachStep("moveMemcpy", 4, ""), moveSearch,
	}}
}

func animalSource(key string) step {
	return listing(key, excerpt{"Animal.m"}, excerpt{"Eat.m", "speak", "rest", "- (int)"}, excerpt{"Play.m"})
}

// attachStep shows one step of attaching Play, beside another version of the runtime if one is given.
func attachStep(key string, number int, compare string) step {
	return func(s *slide) {
		p := s.open(examples.Animal, "Animal")
		view := p.lastCall(number)
		view.Compare, view.HideVerdicts = compare, true // these steps are about the pointers
		s.drawDiagram(p, view)
		s.explain(key)
	}
}

func moveSearch(s *slide) {
	p := s.open(examples.Animal, "Animal")
	s.Listing("", sketch.Neutral, []string{"[[Animal new] speak];"})
	s.drawDiagram(p, diagram.View{Runtime: classicVersion, Mode: diagram.ModeSend, Selector: "speak"})
	s.explain("moveSearch", "winner", owner(p.definitions(objc.Instance, "speak")[0]))
}

func moveSurvivors(s *slide) {
	p := s.open(examples.Animal, "Animal")
	s.ask("moveSurvivors", []string{"1", "2", "3"}, strconv.Itoa(len(p.definitions(objc.Instance, "speak"))))
	if s.revealed {
		s.drawDiagram(p, diagram.View{Runtime: classicVersion, Mode: "overview", Selector: "speak"})
		return
	}
	var cards []sketch.Card
	for _, list := range slices.Backward(attach.SearchOrder(p.class, objc.Instance)) {
		cards = append(cards, p.listCard(list))
	}
	s.Heading(0, 0, sketch.Width, s.say("listsInFile"))
	lists := s.Spread(s.Below(7), cards...)
	result := s.Card(182, s.Below(80), 300, sketch.Card{Title: p.class.Name, Detail: s.say("afterAttaching"), Dashed: true,
		Rows: []sketch.CardRow{{Name: "-speak × " + unknown, Mark: sketch.Highlighted}}})
	for _, list := range lists {
		s.Arrow(list.Bottom(), result.Top())
	}
}
