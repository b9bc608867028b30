package lesson

import (
	"strconv"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func extensionLesson() lesson {
	asked, answered := predict(extensionHome)
	return lesson{text.New("lesson.extension"), "goods", []string{"Goods.h", "Goods.m", "Test.m"},
		[]step{extensionSource, asked, answered, extensionSize}}
}

func extensionSource(b *board) {
	b.show("Goods.h")
	b.show("Goods.m")
	b.show("Test.m", "@interface", "@property")
	b.tell("extensionSource")
}

// declarations draws the three @interface blocks of Goods.
func (b *board) declarations() []diagram.Placed {
	b.Heading(0, 0, 250, b.word("declared"))
	return b.stack(0, 28, 250,
		diagram.Card{Title: "Goods", Tone: diagram.OfClass, Rows: []diagram.CardRow{{Name: "@property price"}}},
		diagram.Card{Title: "Goods ()", Detail: b.word("theExtension"), Rows: []diagram.CardRow{
			{Name: "@property stock", Mark: diagram.Lit}, {Name: "-restock", Mark: diagram.Lit}}},
		diagram.Card{Title: "Goods (Test)", Detail: b.word("theCategory"), Tone: toneOf("Test"), Rows: []diagram.CardRow{{Name: "@property note"}}},
	)
}

// lightStock marks the rows that the extension brought.
func lightStock(rows []diagram.CardRow) {
	for i, row := range rows {
		if strings.Contains(strings.ToLower(row.Name), "stock") {
			rows[i].Mark = diagram.Lit
		}
	}
}

func extensionHome(b *board) {
	p := b.open(examples.Goods, "Goods")
	home := func(holder string) string { return b.word("listOf", "holder", holder) }
	b.ask("extensionHome", []string{b.word("namelessCategory"), home("Test"), home("Goods")},
		home(p.holder(p.definitions(objc.Instance, "restock")[0].List)), "count", len(p.main().Categories))
	declared := b.declarations()
	b.Heading(364, 0, 300, b.word("inBinary"))
	if !b.revealed {
		b.Link(declared[1].Right(1), b.Card(364, 148, 300, blank("-restock")).Left(0))
		return
	}
	class := diagram.Card{Title: "class_ro_t Goods", Tone: diagram.OfClass}
	for _, ivar := range p.class.Def.Ivars {
		class.Rows = append(class.Rows, diagram.CardRow{Name: ivar.Name, Note: "ivars"})
	}
	for _, row := range methodRows(objc.Instance, p.class.Def.Methods[objc.Instance]) {
		class.Rows = append(class.Rows, diagram.CardRow{Name: row.Name, Note: "baseMethods"})
	}
	lightStock(class.Rows)
	test := p.class.Categories[0]
	records := b.stack(364, 28, 300, class,
		diagram.Card{Title: "category_t " + test.Name, Tone: toneOf(test.Name), Rows: methodRows(objc.Instance, test.Methods[objc.Instance])})
	b.Link(declared[0].Right(diagram.Head), records[0].Left(diagram.Head))
	b.Link(declared[1].Right(diagram.Head), records[0].Left(diagram.Head))
	b.Link(declared[2].Right(diagram.Head), records[1].Left(diagram.Head))
}

// instance is an object's layout: what it inherits, which is only isa, then its variables.
func (b *board) instance(p program) diagram.Card {
	ro := p.record(macho.ClassRORecord, p.class.Def.RO[objc.Instance])
	bytes := func(count int) string { return b.Say(text.New("record.bytes", "count", count)) }
	card := diagram.Card{
		Title: p.class.Name, Detail: b.word("instanceOf", "size", field(ro, "instanceSize").Meaning), Tone: diagram.OfClass,
		Rows: []diagram.CardRow{{Name: "isa", Note: bytes(must(strconv.Atoi(field(ro, "instanceStart").Value)))}},
	}
	for _, ivar := range p.class.Def.Ivars {
		card.Rows = append(card.Rows, diagram.CardRow{Name: ivar.Name, Note: bytes(int(ivar.Size))})
	}
	return card
}

func extensionSize(b *board) {
	card := b.instance(b.open(examples.Goods, "Goods"))
	lightStock(card.Rows)
	declared := b.declarations()
	b.Heading(364, 0, 300, b.word("inMemory"))
	object := b.Card(364, 28, 300, card)
	b.Link(declared[0].Right(0), object.Left(1))
	b.Link(declared[1].Right(0), object.Left(2))
	b.tell("extensionSize")
}
