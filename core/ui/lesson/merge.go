package lesson

import (
	"path"
	"slices"
	"strconv"

	"catscan/core/draw/sketch"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func mergeLesson() lesson {
	return lesson{text.New("lesson.merge"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "Strings.m"}, []step{
		listing("mergeSource", excerpt{"Animal.m", "speak"}, excerpt{"Eat.m", "speak"}, excerpt{"Play.m", "speak"}, excerpt{"Strings.m"}),
		mergeCount, answer(mergeCount), mergeIntoClass, mergeIntoCategory,
	}}
}

func (p program) categoryListCard() sketch.Card {
	card := sketch.Card{Title: string(macho.CategoryListRecord)}
	for i, category := range p.main().Categories {
		card.Rows = append(card.Rows, sketch.CardRow{Name: qualifiedName(category.Class.Name, category.Name), Note: subscript(i)})
	}
	return card
}

func mergeCount(s *slide) {
	apart, merged := s.open(examples.Animal, "Animal"), s.open(examples.Merged, "Animal")
	before, after := apart.categoryListCard(), merged.categoryListCard()
	s.ask("mergeCount", []string{"4", "2", "1", "0"}, strconv.Itoa(len(after.Rows)))
	w := s.Pick(280, 290)
	right := sketch.Width - w
	s.Heading(0, 0, w, s.say("mergingOff"))
	s.Heading(right, 0, w, s.say("mergingOn"))
	top := s.Below(14)
	from := s.Card(0, top, w, before)
	if !s.revealed {
		s.Arrow(from.Right(sketch.TitleRow), s.Card(right, top, w, questionCard(after.Title)).Left(sketch.TitleRow))
		return
	}
	after.Rows[0].Mark = sketch.Highlighted
	class := s.Card(right, top, w, sketch.Card{Title: "class_ro_t " + merged.class.Name, Detail: s.say("classItself"), Tone: sketch.OfClass})
	section := s.Card(right, class.BottomY()+60, w, after)
	for i, category := range apart.main().Categories {
		to := section.Left(0)
		if len(merged.withClass(category.Class.Name).class.Categories) == 0 {
			to = class.Left(sketch.TitleRow)
		}
		s.Arrow(from.Right(i), to)
	}
}

// drawMerge draws a class's lists as compiled, in link order, and the one list that the linker made of them.
func (s *slide) drawMerge(class, detail string) (program, sketch.PlacedCard) {
	apart := s.open(examples.Animal, class)
	var cards []sketch.Card
	for _, list := range slices.Backward(attach.SearchOrder(apart.class, objc.Instance)) {
		cards = append(cards, apart.listCard(list))
	}
	s.Heading(0, 0, 280, s.say("apartInLinkOrder"))
	s.Heading(334, 0, 330, s.say("mergingOn"))
	top := s.Below(7)
	parts := s.Stack(0, top, s.Pick(220, 240), cards...)

	p := s.open(examples.Merged, class)
	list := attach.SearchOrder(p.class, objc.Instance)[0]
	card := p.listCard(list)
	card.Detail = detail
	for i, method := range list.Methods {
		definitions := p.definitions(objc.Instance, method.Selector)
		at := slices.IndexFunc(definitions, func(d *origin.Definition) bool { return d.Index == i })
		row := &card.Rows[i]
		row.Note, row.Mark = owner(definitions[at]), verdict(definitions, at)
		row.Tone = toneOf(row.Note)
	}
	whole := s.Card(334, top, 330, card)
	for i, part := range parts {
		first := slices.IndexFunc(card.Rows, func(row sketch.CardRow) bool { return row.Tone == cards[i].Tone })
		s.Arrow(part.Right(0), whole.Left(first))
	}
	return p, whole
}

func mergeIntoClass(s *slide) {
	p, _ := s.drawMerge("Animal", "class_ro_t.baseMethods")
	s.explain("mergeIntoClass", "winner", owner(p.definitions(objc.Instance, "speak")[0]))
}

func mergeIntoCategory(s *slide) {
	p, whole := s.drawMerge("NSString", "category_t.instanceMethods")
	class := sketch.Card{Title: p.class.Name, Detail: s.say("inLibrary", "library", path.Base(p.class.Library)), Dashed: true}
	s.Arrow(whole.Bottom(), s.Card(334, whole.BottomY()+64, 330, class).Top())
	s.Note(510, whole.BottomY()+12, 150, s.say("attachedAtLaunch"))
	s.explain("mergeIntoCategory", "name", p.class.Categories[0].Name, "other", owner(p.definitions(objc.Instance, "squeaks")[0]))
}
