package lesson

import (
	"slices"
	"strings"

	"catscan/core/draw/sketch"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func propertyLesson() lesson {
	return lesson{text.New("lesson.property"), "goods", []string{"Goods.h", "Goods.m", "Test.m"}, []step{
		listing("propertySource", excerpt{"Goods.h"}, excerpt{"Goods.m", "@interface", "@property"}, excerpt{"Test.m", "@interface", "@property"}),
		propertySize, answer(propertySize), listing("propertyAccessors", excerpt{"Test.m"}), propertyTables, propertyPolicies,
	}}
}

// backingIvar gives the index of the instance variable that a property's attributes name, or -1.
func backingIvar(class *objc.Class, property objc.Property) int {
	_, name, _ := strings.Cut(property.Attributes, ",V")
	return slices.IndexFunc(class.Ivars, func(ivar objc.Ivar) bool { return ivar.Name == name })
}

func propertySize(s *slide) {
	p := s.open(examples.Goods, "Goods")
	class, test := p.class.Def, p.class.Categories[0]
	added := 0
	if at := backingIvar(class, test.Properties[objc.Instance].Properties[0]); at >= 0 {
		added = int(class.Ivars[at].Size)
	}
	s.ask("propertySize", []string{s.byteCount(0), s.byteCount(8), s.byteCount(16)}, s.byteCount(added))

	card := questionCard(class.Name)
	if s.revealed {
		card = s.instanceCard(p)
	}
	s.Heading(404, 0, 260, s.say("inMemory"))
	s.Heading(0, 0, 320, s.say("properties"))
	y := s.Below(7)
	object := s.Card(404, y, 260, card)
	for _, holder := range []struct {
		category string
		lists    objc.Lists
	}{{"", class.Lists}, {test.Name, test.Lists}} {
		card := sketch.Card{Title: qualifiedName(class.Name, holder.category), Tone: max(toneOf(holder.category), sketch.OfClass)}
		properties := slices.Clone(holder.lists.Properties[objc.Instance].Properties)
		slices.SortFunc(properties, func(x, y objc.Property) int { return backingIvar(class, x) - backingIvar(class, y) })
		for _, property := range properties {
			row := sketch.CardRow{Name: property.Name}
			if s.revealed {
				row.Note = property.Attributes
			}
			if holder.category != "" {
				row.Mark = sketch.Highlighted
			}
			card.Rows = append(card.Rows, row)
		}
		placed := s.Card(0, y, s.Pick(320, 350), card)
		for i, property := range properties {
			if at := backingIvar(class, property); at >= 0 && s.revealed {
				s.Arrow(placed.Right(i), object.Left(1+at))
			}
		}
		y = placed.BottomY() + 40
	}
}

func propertyTables(s *slide) {
	other := sketch.CardRow{Name: "…"}
	w := s.Pick(280, 306)
	right := sketch.Width - w
	manager := s.Card(0, 0, w, sketch.Card{Title: "AssociationsManager", Detail: s.say("managerDetail"),
		Rows: []sketch.CardRow{{Name: "get()", Mark: sketch.Highlighted}}})
	objects := s.Card(right, 0, w, sketch.Card{Title: "AssociationsHashMap", Detail: s.say("objectsDetail"), Tone: sketch.OfClass,
		Rows: []sketch.CardRow{other, {Name: "self", Note: s.say("thisGoods"), Mark: sketch.Highlighted}}})
	lower := s.Below(60)
	keys := s.Card(right, lower, w, sketch.Card{Title: "ObjectAssociationMap", Detail: s.say("keysDetail"), Tone: toneOf("Test"),
		Rows: []sketch.CardRow{{Name: "&key", Mark: sketch.Highlighted}, other}})
	entry := s.Card(0, lower, w, sketch.Card{Title: "ObjcAssociation", Detail: s.say("entryDetail"), Tone: sketch.OfCategory + 1,
		Rows: []sketch.CardRow{{Name: "_policy", Note: "COPY_NONATOMIC"}, {Name: "_value", Note: "[note copy]"}}})
	s.Arrow(manager.Right(0), objects.Left(sketch.TitleRow))
	s.Arrow(objects.Bottom(), keys.Top())
	s.Arrow(keys.Left(0), entry.Right(sketch.TitleRow))
	s.explain("propertyTables")
	s.markIllustration("objc4-951.1")
}

func propertyPolicies(s *slide) {
	s.Table([]sketch.Column{
		{Title: s.say("policy"), Width: s.Pick(190, 210), Code: true}, {Title: s.say("value"), Width: s.Pick(124, 130), Code: true},
		{Title: s.say("setter"), Width: s.Pick(126, 120)}, {Title: s.say("getter"), Width: s.Pick(214, 198)},
	}, [][]string{
		{"ASSIGN", "0", s.say("stores"), s.say("reads")},
		{"RETAIN_NONATOMIC", "1", s.say("retains"), s.say("reads")},
		{"COPY_NONATOMIC", "3", s.say("copies"), s.say("reads")},
		{"RETAIN", "01401", s.say("retains"), s.say("autoreleases")},
		{"COPY", "01403", s.say("copies"), s.say("autoreleases")},
	}, 0)
	s.explain("propertyPolicies")
	s.markIllustration("objc4-951.1")
}
