package lesson

import (
	"fmt"
	"path"
	"strings"

	"catscan/core/draw/sketch"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func recordLesson() lesson {
	return lesson{text.New("lesson.record"), "animal", []string{"Animal.h", "Animal.m", "Eat.m", "Strings.m"}, []step{
		listing("recordSource", excerpt{"Eat.m"}),
		recordLists, recordName, answer(recordName), recordClass,
	}}
}

func recordLists(s *slide) {
	p := s.open(examples.Animal, "Animal")
	eat := p.class.Categories[0]
	section := sketch.Card{Title: string(macho.CategoryListRecord)}
	for _, entry := range p.record(macho.CategoryListRecord, 0).Fields {
		section.Rows = append(section.Rows, sketch.CardRow{Name: entry.Value})
	}
	section.Rows[0].Mark = sketch.Highlighted
	record := sketch.Card{Title: string(macho.CategoryRecord), Detail: text.Address(eat.Address), Tone: toneOf(eat.Name)}
	for _, f := range p.record(macho.CategoryRecord, eat.Address).Fields {
		record.Rows = append(record.Rows, sketch.CardRow{Name: f.Name})
	}
	list := func(kind macho.RecordKind, rows ...sketch.CardRow) sketch.Card {
		return sketch.Card{Title: string(kind), Tone: record.Tone, Rows: rows}
	}
	var middle sketch.PlacedCard
	listsX, listsY := s.Pick(484, 400), 0
	if s.Narrow() { // three columns do not fit, so the section goes above the record
		from := s.Card(0, 0, 340, section)
		listsY = from.BottomY() - 60
		middle = s.Card(0, s.Below(28), 340, record)
		s.Arrow(from.Bottom(), middle.Top())
	} else {
		from := s.Card(0, 40, 160, section)
		middle = s.Card(200, 57, 224, record)
		s.Arrow(from.Right(0), middle.Left(sketch.TitleRow))
	}
	const firstList = 2 // after name and cls
	for i, to := range s.Stack(listsX, listsY, sketch.Width-listsX,
		list(macho.MethodListRecord, methodRows(objc.Instance, eat.Methods[objc.Instance])...),
		list(macho.MethodListRecord, methodRows(objc.Meta, eat.Methods[objc.Meta])...),
		list(macho.ProtocolListRecord, sketch.CardRow{Name: "<" + eat.Protocols.Protocols[0].Name + ">"}),
		list(macho.PropertyListRecord, sketch.CardRow{Name: eat.Properties[objc.Instance].Properties[0].Name}),
	) {
		s.Arrow(middle.Right(firstList+i), to.Left(sketch.TitleRow))
	}
	s.explain("recordLists")
}

func recordName(s *slide) {
	p := s.open(examples.Animal, "Animal")
	eat := p.class.Categories[0]
	s.ask("recordName", backquote(`"Animal"`, `"Eat"`, `"Animal(Eat)"`), backquote(`"` + eat.Name + `"`)[0])
	printed := strings.TrimSpace(strings.ReplaceAll(readSource(path.Join(s.folder, "Eat.cpp")), "\t", "  "))
	if !s.revealed {
		s.Heading(0, 0, sketch.Width, "clang -rewrite-objc Eat.m")
		s.Listing("", toneOf(eat.Name), strings.Split(printed, "\n"))
		s.basis = text.New("lesson.rewritten")
		return
	}
	_, initializer, _ := strings.Cut(printed, "{\n")
	initializer, _, _ = strings.Cut(initializer, "\n}")
	fields := p.record(macho.CategoryRecord, eat.Address).Fields
	var rows [][]string
	for i, line := range strings.Split(initializer, "\n") {
		value, _, _ := strings.Cut(strings.TrimSpace(line), ",")
		if strings.Contains(value, "&") {
			value = "&_OBJC…"
		}
		meaning := "→ " + string(fields[i].Target)
		if fields[i].Target == "" {
			meaning = "→ " + s.Say(fields[i].Meaning)
		}
		rows = append(rows, []string{fields[i].Name, value, fmt.Sprintf("% x", fields[i].Bytes), meaning})
	}
	s.Table([]sketch.Column{
		{Title: string(macho.CategoryRecord), Width: s.Pick(166, 164), Code: true}, {Title: "-rewrite-objc", Width: s.Pick(122, 140), Code: true},
		{Title: s.say("realBytes"), Width: s.Pick(210, 186), Code: true}, {Width: s.Pick(156, 170), Code: true},
	}, rows, 2)
}

func recordClass(s *slide) {
	p := s.open(examples.Animal, "Animal")
	y := 0
	for _, class := range []string{"Animal", "NSString"} {
		category := p.withClass(class).class.Categories[0]
		cls := field(p.record(macho.CategoryRecord, category.Address), "cls")
		target := sketch.Card{Title: qualifiedName(class, ""), Detail: s.say("inThisImage"), Tone: toneOf(class), Rows: []sketch.CardRow{{Name: cls.Value}}}
		how := "pointer"
		if category.Class.Local == nil {
			how, target.Dashed, target.Detail = "bind", true, s.say("inLibrary", "library", path.Base(category.Class.Library))
		}
		s.Heading(0, y, sketch.Width, s.say(how))
		y = s.Below(7)
		from := s.Card(0, y, s.Pick(320, 290), sketch.Card{
			Title: qualifiedName(class, category.Name), Detail: s.say("clsOnDisk"), Tone: toneOf(category.Name),
			Rows: []sketch.CardRow{{Name: fmt.Sprintf("% x", cls.Bytes), Mark: sketch.Highlighted}},
		})
		x := s.Pick(404, 340)
		s.Arrow(from.Right(0), s.Card(x, y, sketch.Width-x, target).Left(0))
		y = s.Below(40)
	}
	s.explain("recordClass")
}
