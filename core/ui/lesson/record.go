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
	record := sketch.Card{Title: string(macho.CategoryRecord), Detail: text.Address(eat.Address), Tone: toneOf(eat.Name)}
	for _, f := range p.record(macho.CategoryRecord, eat.Address).Fields {
		record.Rows = append(record.Rows, sketch.CardRow{Name: f.Name, Note: fmt.Sprint("+", f.Offset)})
	}
	list := func(kind macho.RecordKind, rows ...sketch.CardRow) sketch.Card {
		return sketch.Card{Title: string(kind), Tone: record.Tone, Rows: rows}
	}
	from, middle := s.Card(0, 40, 160, section), s.Card(200, 57, 224, record)
	s.Arrow(from.Right(0), middle.Left(sketch.TitleRow))
	const firstList = 2 // after name and cls
	for i, to := range s.Stack(484, 0, 180,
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
		{Title: string(macho.CategoryRecord), Width: 166, Code: true}, {Title: "-rewrite-objc", Width: 122, Code: true},
		{Title: s.say("realBytes"), Width: 210, Code: true}, {Width: 156, Code: true},
	}, rows, 2)
}

func recordClass(s *slide) {
	p := s.open(examples.Animal, "Animal")
	for i, class := range []string{"Animal", "NSString"} {
		category, y := p.withClass(class).class.Categories[0], i*150
		cls := field(p.record(macho.CategoryRecord, category.Address), "cls")
		target := sketch.Card{Title: qualifiedName(class, ""), Detail: s.say("inThisImage"), Tone: toneOf(class), Rows: []sketch.CardRow{{Name: cls.Value}}}
		how := "pointer"
		if category.Class.Local == nil {
			how, target.Dashed, target.Detail = "bind", true, s.say("inLibrary", "library", path.Base(category.Class.Library))
		}
		s.Heading(0, y, sketch.Width, s.say(how))
		from := s.Card(0, y+28, 320, sketch.Card{
			Title: qualifiedName(class, category.Name), Detail: s.say("clsOnDisk"), Tone: toneOf(category.Name),
			Rows: []sketch.CardRow{{Name: fmt.Sprintf("% x", cls.Bytes), Mark: sketch.Highlighted}},
		})
		s.Arrow(from.Right(0), s.Card(404, y+28, 260, target).Left(0))
	}
	s.explain("recordClass")
}
