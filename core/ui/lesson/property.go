package lesson

import (
	"slices"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func propertyLesson() lesson {
	asked, answered := predict(propertySize)
	return lesson{text.New("lesson.property"), "goods", []string{"Goods.h", "Goods.m", "Test.m"},
		[]step{propertySource, asked, answered, propertyAccessors, propertyTables, propertyPolicies}}
}

func propertySource(b *board) {
	b.show("Goods.h")
	b.show("Test.m", "@interface", "@property")
	b.tell("propertySource")
}

// backing gives the index of the variable that a property's attributes name, or -1.
func backing(class *objc.Class, property objc.Property) int {
	_, name, _ := strings.Cut(property.Attributes, ",V")
	return slices.IndexFunc(class.Ivars, func(ivar objc.Ivar) bool { return ivar.Name == name })
}

func propertySize(b *board) {
	p := b.open(examples.Goods, "Goods")
	class, test := p.class.Def, p.class.Categories[0]
	added := 0
	if at := backing(class, test.Properties[objc.Instance].Properties[0]); at >= 0 {
		added = int(class.Ivars[at].Size)
	}
	bytes := func(count int) string { return b.Say(text.New("record.bytes", "count", count)) }
	b.ask("propertySize", []string{bytes(0), bytes(8), bytes(16)}, bytes(added))

	card := blank(class.Name)
	if b.revealed {
		card = b.instance(p)
	}
	b.Heading(404, 0, 260, b.word("inMemory"))
	object := b.Card(404, 28, 260, card)
	b.Heading(0, 0, 320, b.word("properties"))
	y := 28
	for _, holder := range []struct {
		category string
		lists    objc.Lists
	}{{"", class.Lists}, {test.Name, test.Lists}} {
		card := diagram.Card{Title: title(class.Name, holder.category), Tone: max(toneOf(holder.category), diagram.OfClass)}
		properties := slices.Clone(holder.lists.Properties[objc.Instance].Properties)
		slices.SortFunc(properties, func(x, y objc.Property) int { return backing(class, x) - backing(class, y) })
		for _, property := range properties {
			row := diagram.CardRow{Name: property.Name}
			if b.revealed {
				row.Note = property.Attributes
			}
			if holder.category != "" {
				row.Mark = diagram.Lit
			}
			card.Rows = append(card.Rows, row)
		}
		placed := b.Card(0, y, 320, card)
		for i, property := range properties {
			if at := backing(class, property); at >= 0 && b.revealed {
				b.Link(placed.Right(i), object.Left(1+at))
			}
		}
		y = placed.Below() + 40
	}
}

func propertyAccessors(b *board) {
	b.show("Test.m")
	b.tell("propertyAccessors")
}

func propertyTables(b *board) {
	other := diagram.CardRow{Name: "…"}
	manager := b.Card(0, 0, 280, diagram.Card{Title: "AssociationsManager", Detail: b.word("managerDetail"),
		Rows: []diagram.CardRow{{Name: "get()", Mark: diagram.Lit}}})
	objects := b.Card(384, 0, 280, diagram.Card{Title: "AssociationsHashMap", Detail: b.word("objectsDetail"), Tone: diagram.OfClass,
		Rows: []diagram.CardRow{other, {Name: "self", Note: b.word("thisGoods"), Mark: diagram.Lit}}})
	keys := b.Card(384, 170, 280, diagram.Card{Title: "ObjectAssociationMap", Detail: b.word("keysDetail"), Tone: toneOf("Test"),
		Rows: []diagram.CardRow{{Name: "&key", Mark: diagram.Lit}, other}})
	entry := b.Card(0, 170, 280, diagram.Card{Title: "ObjcAssociation", Detail: b.word("entryDetail"), Tone: diagram.OfCategory + 1,
		Rows: []diagram.CardRow{{Name: "_policy", Note: "COPY_NONATOMIC"}, {Name: "_value", Note: "[note copy]"}}})
	b.Link(manager.Right(0), objects.Left(diagram.Head))
	b.Link(objects.Foot(), keys.Top())
	b.Link(keys.Left(0), entry.Right(diagram.Head))
	b.tell("propertyTables")
	b.illustrate("objc4-951.1")
}

func propertyPolicies(b *board) {
	b.Table([]diagram.Column{
		{Title: "OBJC_ASSOCIATION_", Width: 220, Code: true}, {Title: b.word("value"), Width: 80, Code: true},
		{Title: b.word("setter"), Width: 130}, {Title: b.word("getter"), Width: 224},
	}, [][]string{
		{"ASSIGN", "0", b.word("stores"), b.word("reads")},
		{"RETAIN_NONATOMIC", "1", b.word("retains"), b.word("reads")},
		{"COPY_NONATOMIC", "3", b.word("copies"), b.word("reads")},
		{"RETAIN", "01401", b.word("retains"), b.word("autoreleases")},
		{"COPY", "01403", b.word("copies"), b.word("autoreleases")},
	}, 0)
	b.tell("propertyPolicies")
	b.illustrate("objc4-951.1")
}
