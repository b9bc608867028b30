package lesson

import (
	"strconv"
	"strings"

	"catscan/core/draw/sketch"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func extensionLesson() lesson {
	return lesson{text.New("lesson.extension"), "goods", []string{"Goods.h", "Goods.m", "Test.m"}, []step{
		listing("extensionSource", excerpt{"Goods.h"}, excerpt{"Goods.m"}, excerpt{"Test.m", "@interface", "@property"}),
		extensionHome, answer(extensionHome), extensionSize,
	}}
}

// drawDeclarations draws the three @interface blocks of Goods, and the heading of a column beside them. It gives the y under the headings.
func (s *slide) drawDeclarations(beside string) (declared []sketch.PlacedCard, top int) {
	w := s.Pick(250, 290)
	s.Heading(0, 0, w, s.say("declared"))
	s.Heading(364, 0, 300, s.say(beside))
	top = s.Below(7)
	return s.Stack(0, top, w,
		sketch.Card{Title: "Goods", Tone: sketch.OfClass, Rows: []sketch.CardRow{{Name: "@property price"}}},
		sketch.Card{Title: "Goods ()", Detail: s.say("theExtension"), Rows: []sketch.CardRow{
			{Name: "@property stock", Mark: sketch.Highlighted}, {Name: "-restock", Mark: sketch.Highlighted}}},
		sketch.Card{Title: "Goods (Test)", Detail: s.say("theCategory"), Tone: toneOf("Test"), Rows: []sketch.CardRow{{Name: "@property note"}}},
	), top
}

// highlightStock highlights the rows that the class extension declares.
func highlightStock(rows []sketch.CardRow) {
	for i, row := range rows {
		if strings.Contains(strings.ToLower(row.Name), "stock") {
			rows[i].Mark = sketch.Highlighted
		}
	}
}

func extensionHome(s *slide) {
	p := s.open(examples.Goods, "Goods")
	home := func(holder string) string { return s.say("listOf", "holder", holder) }
	s.ask("extensionHome", []string{s.say("namelessCategory"), home("Test"), home("Goods")},
		home(p.holder(p.definitions(objc.Instance, "restock")[0].List)), "count", len(p.main().Categories))
	declared, top := s.drawDeclarations("inBinary")
	if !s.revealed {
		s.Arrow(declared[1].Right(1), s.Card(364, declared[0].BottomY()+56, 300, questionCard("-restock")).Left(0))
		return
	}
	class := sketch.Card{Title: "class_ro_t Goods", Tone: sketch.OfClass}
	for _, ivar := range p.class.Def.Ivars {
		class.Rows = append(class.Rows, sketch.CardRow{Name: ivar.Name, Note: "ivars"})
	}
	for _, row := range methodRows(objc.Instance, p.class.Def.Methods[objc.Instance]) {
		class.Rows = append(class.Rows, sketch.CardRow{Name: row.Name, Note: "baseMethods"})
	}
	highlightStock(class.Rows)
	test := p.class.Categories[0]
	records := s.Stack(364, top, 300, class,
		sketch.Card{Title: "category_t " + test.Name, Tone: toneOf(test.Name), Rows: methodRows(objc.Instance, test.Methods[objc.Instance])})
	s.Arrow(declared[0].Right(sketch.TitleRow), records[0].Left(sketch.TitleRow))
	s.Arrow(declared[1].Right(sketch.TitleRow), records[0].Left(sketch.TitleRow))
	s.Arrow(declared[2].Right(sketch.TitleRow), records[1].Left(sketch.TitleRow))
}

// instanceCard shows an object's layout: what it inherits, which is only isa, and then its instance variables.
func (s *slide) instanceCard(p program) sketch.Card {
	ro := p.record(macho.ClassRORecord, p.class.Def.RO[objc.Instance])
	card := sketch.Card{
		Title: p.class.Name, Detail: s.say("instanceOf", "size", field(ro, "instanceSize").Meaning), Tone: sketch.OfClass,
		Rows: []sketch.CardRow{{Name: "isa", Note: s.byteCount(must(strconv.Atoi(field(ro, "instanceStart").Value)))}},
	}
	for _, ivar := range p.class.Def.Ivars {
		card.Rows = append(card.Rows, sketch.CardRow{Name: ivar.Name, Note: s.byteCount(int(ivar.Size))})
	}
	return card
}

func extensionSize(s *slide) {
	card := s.instanceCard(s.open(examples.Goods, "Goods"))
	highlightStock(card.Rows)
	declared, top := s.drawDeclarations("inMemory")
	object := s.Card(364, top, 300, card)
	s.Arrow(declared[0].Right(0), object.Left(1))
	s.Arrow(declared[1].Right(0), object.Left(2))
	s.explain("extensionSize")
}
