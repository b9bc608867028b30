package lesson

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

const withLoops = "818.2"

func loopLesson() lesson {
	asked, answered := predict(loopOrder)
	return lesson{text.New("lesson.loop"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "../crowded/Crowded.m"},
		[]step{animalSource("loopSource"), asked, answered, animalPicture("loopShift", compared(3)), loopSignatures, loopVersions}}
}

func compared(step int) diagram.View {
	view := lastCall(step)
	view.Compare = withLoops
	return view
}

// slots names the lists that a block holds once a trace's last call is over.
func (p program) slots(trace *attach.Trace, block attach.Block, count int) []string {
	call := trace.Calls[len(trace.Calls)-1]
	names := make([]string, count)
	for slot := range names {
		names[slot] = p.holder(trace.Lists[call.Cell(trace.Ops(call), block, slot).List].List)
	}
	return names
}

func arrayCard(name string, lists []string) diagram.Card {
	card := diagram.Card{Title: name}
	for i, list := range lists {
		card.Rows = append(card.Rows, diagram.CardRow{Name: index(i) + " " + list})
	}
	return card
}

func loopOrder(b *board) {
	p := b.open(examples.Animal, "Animal")
	trace := p.trace(withLoops)
	call := trace.Calls[len(trace.Calls)-1]
	b.ask("loopOrder", []string{b.sequence("Eat", "Animal", "Play"), b.sequence("Play", "Eat", "Animal"), b.sequence("Play", "Animal", "Eat")},
		b.sequence(p.slots(trace, attach.New, call.Total())...))
	if b.revealed {
		b.picture(p, compared(4))
		return
	}
	b.spread(0, arrayCard("old", p.slots(trace, attach.Old, call.Old)), arrayCard("addedLists", p.slots(trace, attach.Added, call.Added)), blank("new"))
	panel := must(p.subject().Draw(diagram.View{Runtime: withLoops})).Panels[0]
	var lines []string
	for _, line := range panel.Code {
		lines = append(lines, strings.ReplaceAll(line.Text, "\u00a0", " "))
	}
	b.Heading(0, b.Bottom()+24, full, "objc4-"+withLoops)
	b.Listing("", diagram.Neutral, lines)
}

func loopSignatures(b *board) {
	slot := func(title, detail, signedFor, note string, tone diagram.Tone) diagram.Card {
		return diagram.Card{Title: title, Detail: detail, Tone: tone, Rows: []diagram.CardRow{{Name: "sign(list, " + signedFor + ")", Note: note}}}
	}
	old := b.Card(172, 0, 320, slot("old[0]", b.word("slotAt", "address", "A"), "A", b.word("valid"), diagram.OfClass))
	moved := b.word("slotAt", "address", "B")
	copied, assigned := slot("new[1]", moved, "A", b.word("invalid"), diagram.OfCategory+2), slot("new[1]", moved, "B", b.word("valid"), diagram.OfCategory+1)
	copied.Rows[0].Mark, assigned.Rows[0].Mark = diagram.Lit, diagram.Lit
	ways := b.spread(130,
		diagram.Card{Title: "memmove, memcpy, realloc", Detail: b.word("copiesBytes")},
		diagram.Card{Title: "new[1] = old[0]", Detail: b.word("signsAgain")})
	for i, result := range b.spread(226, copied, assigned) {
		b.Link(old.Foot(), ways[i].Top())
		b.Link(ways[i].Foot(), result.Top())
	}
	b.tell("loopSignatures")
	b.basis = text.New("lesson.inference")
}

func loopVersions(b *board) {
	p := b.open(examples.Crowded, "Crowded")
	var rows [][]string
	for _, version := range diagram.Versions() {
		trace := p.trace(version)
		call, how := trace.Calls[len(trace.Calls)-1], "malloc, for, free"
		if slices.ContainsFunc(trace.Ops(call), func(op attach.Op) bool { return op.Kind == attach.Memmove }) {
			how = "realloc, memmove"
		}
		lists := p.slots(trace, attach.New, call.Total())
		rows = append(rows, []string{version, strconv.Itoa(len(trace.Calls)), how, lists[0] + ", " + lists[1] + " … " + lists[len(lists)-1]})
	}
	b.Table([]diagram.Column{
		{Title: "objc4", Width: 90, Code: true}, {Title: b.word("calls"), Width: 160, Code: true},
		{Title: b.word("makesRoom"), Width: 200, Code: true}, {Title: b.word("finalOrder"), Width: 204, Code: true},
	}, rows, 0)
	b.tell("loopVersions", "count", len(p.class.Categories))
}
