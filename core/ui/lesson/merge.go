package lesson

import (
	"path"
	"slices"
	"strconv"

	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func mergeLesson() lesson {
	asked, answered := predict(mergeCount)
	return lesson{text.New("lesson.merge"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "Strings.m"},
		[]step{mergeSource, asked, answered, mergeIntoClass, mergeIntoCategory}}
}

func mergeSource(b *board) {
	b.show("Animal.m", "speak")
	b.show("Eat.m", "speak")
	b.show("Play.m", "speak")
	b.show("Strings.m")
	b.tell("mergeSource")
}

func (p program) categoryList() diagram.Card {
	card := diagram.Card{Title: string(macho.CategoryListRecord)}
	for i, category := range p.main().Categories {
		card.Rows = append(card.Rows, diagram.CardRow{Name: title(category.Class.Name, category.Name), Note: index(i)})
	}
	return card
}

func mergeCount(b *board) {
	apart, merged := b.open(examples.Animal, "Animal"), b.open(examples.Merged, "Animal")
	before, after := apart.categoryList(), merged.categoryList()
	b.ask("mergeCount", []string{"4", "2", "1", "0"}, strconv.Itoa(len(after.Rows)))
	b.Heading(0, 0, 280, b.word("mergingOff"))
	from := b.Card(0, 64, 280, before)
	b.Heading(384, 0, 280, b.word("mergingOn"))
	if !b.revealed {
		b.Link(from.Right(diagram.Head), b.Card(384, 64, 280, blank(after.Title)).Left(diagram.Head))
		return
	}
	after.Rows[0].Mark = diagram.Lit
	class := b.Card(384, 50, 280, diagram.Card{Title: "class_ro_t " + merged.class.Name, Detail: b.word("classItself"), Tone: diagram.OfClass})
	section := b.Card(384, 170, 280, after)
	for i, category := range apart.main().Categories {
		to := section.Left(0)
		if len(merged.about(category.Class.Name).class.Categories) == 0 {
			to = class.Left(diagram.Head)
		}
		b.Link(from.Right(i), to)
	}
}

// merged draws a class's lists as compiled, and the one list that the linker made of them.
func (b *board) merged(class, detail string) (program, diagram.Placed) {
	apart := b.open(examples.Animal, class)
	var cards []diagram.Card
	for _, list := range attach.SearchOrder(apart.class, objc.Instance) {
		cards = append(cards, apart.listCard(list))
	}
	b.Heading(0, 0, 220, b.word("mergingOff"))
	parts := b.stack(0, 28, 220, cards...)

	p := b.open(examples.Merged, class)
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
	b.Heading(334, 0, 330, b.word("mergingOn"))
	whole := b.Card(334, 28, 330, card)
	for i, part := range parts {
		first := slices.IndexFunc(card.Rows, func(row diagram.CardRow) bool { return row.Tone == cards[i].Tone })
		b.Link(part.Right(0), whole.Left(first))
	}
	return p, whole
}

func mergeIntoClass(b *board) {
	p, _ := b.merged("Animal", "class_ro_t.baseMethods")
	b.tell("mergeIntoClass", "winner", owner(p.definitions(objc.Instance, "speak")[0]))
}

func mergeIntoCategory(b *board) {
	p, whole := b.merged("NSString", "category_t.instanceMethods")
	class := diagram.Card{Title: p.class.Name, Detail: b.word("inLibrary", "library", path.Base(p.class.Library)), Dashed: true}
	b.Link(whole.Foot(), b.Card(334, whole.Below()+64, 330, class).Top())
	b.Note(510, whole.Below()+20, 150, b.word("attachedAtLaunch"))
	b.tell("mergeIntoCategory", "name", p.class.Categories[0].Name)
}
