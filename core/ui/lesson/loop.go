package lesson

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/draw/diagram"
	"catscan/core/draw/sketch"
	"catscan/core/launch/attach"
	"catscan/core/text"
	"catscan/core/ui/examples"
)

// loopsVersion is the first runtime that copies lists with loops in place of memmove and memcpy.
const loopsVersion = "818.2"

func loopLesson() lesson {
	return lesson{text.New("lesson.loop"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "../crowded/Crowded.m"}, []step{
		animalSource("loopSource"), loopOrder, answer(loopOrder), animalPicture("loopShift", comparedWithLoops(3)), loopSignatures, loopVersions,
	}}
}

func comparedWithLoops(step int) diagram.View {
	return diagram.View{Position: diagram.Position{Step: step}, Compare: loopsVersion}
}

// slotNames names the lists that a block holds once a trace's last call is over.
func (p program) slotNames(trace *attach.Trace, block attach.Block, count int) []string {
	call := trace.Calls[len(trace.Calls)-1]
	names := make([]string, count)
	for slot := range names {
		names[slot] = p.holder(trace.Lists[call.Cell(trace.Ops(call), block, slot).List].List)
	}
	return names
}

func arrayCard(name string, lists []string) sketch.Card {
	card := sketch.Card{Title: name}
	for i, list := range lists {
		card.Rows = append(card.Rows, sketch.CardRow{Name: subscript(i) + " " + list})
	}
	return card
}

func loopOrder(s *slide) {
	p := s.open(examples.Animal, "Animal")
	trace := p.trace(loopsVersion)
	call := trace.Calls[len(trace.Calls)-1]
	s.ask("loopOrder", []string{s.orderChoice("Eat", "Animal", "Play"), s.orderChoice("Play", "Eat", "Animal"), s.orderChoice("Play", "Animal", "Eat")},
		s.orderChoice(p.slotNames(trace, attach.New, call.Total())...))
	if s.revealed {
		s.drawDiagram(p, comparedWithLoops(4))
		return
	}
	s.Spread(0, arrayCard("old", p.slotNames(trace, attach.Old, call.Old)), arrayCard("addedLists", p.slotNames(trace, attach.Added, call.Added)), questionCard("new"))
	panel := must(p.subject().Draw(diagram.View{Runtime: loopsVersion})).Panels[0]
	var lines []string
	for _, line := range panel.Code {
		lines = append(lines, strings.ReplaceAll(line.Text, "\u00a0", " "))
	}
	s.Heading(0, s.Bottom()+24, sketch.Width, "objc4-"+loopsVersion)
	s.Listing("", sketch.Neutral, lines)
}

func loopSignatures(s *slide) {
	slot := func(title, detail, signedFor, note string, tone sketch.Tone) sketch.Card {
		return sketch.Card{Title: title, Detail: detail, Tone: tone, Rows: []sketch.CardRow{{Name: "sign(list, " + signedFor + ")", Note: note}}}
	}
	old := s.Card(172, 0, 320, slot("old[0]", s.say("slotAt", "address", "A"), "A", s.say("valid"), sketch.OfClass))
	moved := s.say("slotAt", "address", "B")
	copied, assigned := slot("new[1]", moved, "A", s.say("invalid"), sketch.OfCategory+2), slot("new[1]", moved, "B", s.say("valid"), sketch.OfCategory+1)
	copied.Rows[0].Mark, assigned.Rows[0].Mark = sketch.Highlighted, sketch.Highlighted
	ways := s.Spread(130,
		sketch.Card{Title: "memmove, memcpy, realloc", Detail: s.say("copiesBytes")},
		sketch.Card{Title: "new[1] = old[0]", Detail: s.say("signsAgain")})
	for i, result := range s.Spread(226, copied, assigned) {
		s.Arrow(old.Bottom(), ways[i].Top())
		s.Arrow(ways[i].Bottom(), result.Top())
	}
	s.explain("loopSignatures")
	s.basis = text.New("lesson.inference")
}

func loopVersions(s *slide) {
	p := s.open(examples.Crowded, "Crowded")
	var rows [][]string
	for _, version := range diagram.Versions() {
		trace := p.trace(version)
		call, how := trace.Calls[len(trace.Calls)-1], "malloc, for, free"
		if slices.ContainsFunc(trace.Ops(call), func(op attach.Op) bool { return op.Kind == attach.Memmove }) {
			how = "realloc, memmove"
		}
		lists := p.slotNames(trace, attach.New, call.Total())
		rows = append(rows, []string{version, strconv.Itoa(len(trace.Calls)), how, lists[0] + ", " + lists[1] + " … " + lists[len(lists)-1]})
	}
	s.Table([]sketch.Column{
		{Title: "objc4", Width: 90, Code: true}, {Title: s.say("calls"), Width: 160, Code: true},
		{Title: s.say("makesRoom"), Width: 200, Code: true}, {Title: s.say("finalOrder"), Width: 204, Code: true},
	}, rows, 0)
	s.explain("loopVersions", "count", len(p.class.Categories))
}
