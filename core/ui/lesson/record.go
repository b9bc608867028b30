package lesson

import (
	"fmt"
	"path"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

func recordLesson() lesson {
	asked, answered := predict(recordName)
	return lesson{text.New("lesson.record"), "animal", []string{"Animal.h", "Animal.m", "Eat.m", "Strings.m"},
		[]step{recordSource, recordLists, asked, answered, recordClass}}
}

func recordSource(b *board) {
	b.show("Eat.m")
	b.tell("recordSource")
}

func recordLists(b *board) {
	p := b.open(examples.Animal, "Animal")
	eat := p.class.Categories[0]
	section := diagram.Card{Title: string(macho.CategoryListRecord)}
	for _, entry := range p.record(macho.CategoryListRecord, 0).Fields {
		section.Rows = append(section.Rows, diagram.CardRow{Name: entry.Value})
	}
	record := diagram.Card{Title: string(macho.CategoryRecord), Detail: text.Address(eat.Address), Tone: toneOf(eat.Name)}
	for _, f := range p.record(macho.CategoryRecord, eat.Address).Fields {
		record.Rows = append(record.Rows, diagram.CardRow{Name: f.Name, Note: fmt.Sprint("+", f.Offset)})
	}
	list := func(kind macho.RecordKind, rows ...diagram.CardRow) diagram.Card {
		return diagram.Card{Title: string(kind), Tone: record.Tone, Rows: rows}
	}
	from, middle := b.Card(0, 40, 160, section), b.Card(200, 57, 224, record)
	b.Link(from.Right(0), middle.Left(diagram.Head))
	const firstList = 2 // after name and cls
	for i, to := range b.stack(484, 0, 180,
		list(macho.MethodListRecord, methodRows(objc.Instance, eat.Methods[objc.Instance])...),
		list(macho.MethodListRecord, methodRows(objc.Meta, eat.Methods[objc.Meta])...),
		list(macho.ProtocolListRecord, diagram.CardRow{Name: "<" + eat.Protocols.Protocols[0].Name + ">"}),
		list(macho.PropertyListRecord, diagram.CardRow{Name: eat.Properties[objc.Instance].Properties[0].Name}),
	) {
		b.Link(middle.Right(firstList+i), to.Left(diagram.Head))
	}
	b.tell("recordLists")
}

func recordName(b *board) {
	p := b.open(examples.Animal, "Animal")
	eat := p.class.Categories[0]
	b.ask("recordName", code(`"Animal"`, `"Eat"`, `"Animal(Eat)"`), code(`"` + eat.Name + `"`)[0])
	printed := strings.TrimSpace(strings.ReplaceAll(readSource(path.Join(b.folder, "Eat.cpp")), "\t", "  "))
	if !b.revealed {
		b.Heading(0, 0, full, "clang -rewrite-objc Eat.m")
		b.Listing("", toneOf(eat.Name), strings.Split(printed, "\n"))
		b.basis = text.New("lesson.rewritten")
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
			meaning = "→ " + b.Say(fields[i].Meaning)
		}
		rows = append(rows, []string{fields[i].Name, value, fmt.Sprintf("% x", fields[i].Bytes), meaning})
	}
	b.Table([]diagram.Column{
		{Title: string(macho.CategoryRecord), Width: 166, Code: true}, {Title: "-rewrite-objc", Width: 122, Code: true},
		{Title: b.word("realBytes"), Width: 210, Code: true}, {Width: 156, Code: true},
	}, rows, 2)
}

func recordClass(b *board) {
	p := b.open(examples.Animal, "Animal")
	for i, class := range []string{"Animal", "NSString"} {
		category, y := p.about(class).class.Categories[0], i*150
		cls := field(p.record(macho.CategoryRecord, category.Address), "cls")
		target := diagram.Card{Title: title(class, ""), Detail: b.word("inThisImage"), Tone: toneOf(class), Rows: []diagram.CardRow{{Name: cls.Value}}}
		how := "pointer"
		if category.Class.Local == nil {
			how, target.Dashed, target.Detail = "bind", true, b.word("inLibrary", "library", path.Base(category.Class.Library))
		}
		b.Heading(0, y, full, b.word(how))
		from := b.Card(0, y+28, 320, diagram.Card{
			Title: title(class, category.Name), Detail: b.word("clsOnDisk"), Tone: toneOf(category.Name),
			Rows: []diagram.CardRow{{Name: fmt.Sprintf("% x", cls.Bytes), Mark: diagram.Lit}},
		})
		b.Link(from.Right(0), b.Card(404, y+28, 260, target).Left(0))
	}
	b.tell("recordClass")
}
