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

// loopsVersion is the oldest of the engine's runtimes that copies lists with loops in place of memmove and memcpy.
const loopsVersion = "818.2"

func loopLesson() lesson {
	return lesson{text.New("lesson.loop"), "animal", []string{"Animal.m", "Eat.m", "Play.m", "../crowded/Crowded.m"}, []step{
		animalSource("loopSource"), loopOrder, answer(loopOrder), attachStep("loopShift", 3, loopsVersion), loopSignatures, loopVersions,
	}}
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
	view := p.lastCall(4)
	if s.revealed {
		view.Compare = loopsVersion
		s.drawDiagram(p, view)
		return
	}
	s.Spread(0, arrayCard("old", p.slotNames(trace, attach.Old, call.Old)), arrayCard("addedLists", p.slotNames(trace, attach.Added, call.Added)), questionCard("new"))
	view.Runtime = loopsVersion
	panel := must(p.subject().Draw(view)).Panels[0]
	var lines []string
	for _, line := range panel.Code {
		lines = append(lines, strings.ReplaceAll(line.Text, "\u00a0", " "))
	}
	s.Heading(0, s.Below(24), sketch.Width, "objc4-"+loopsVersion)
	s.Listing("", sketch.Neutral, lines)
}

func loopSignatures(s *slide) {
	slot := func(title, detail, signedFor, note string, tone sketch.Tone) sketch.Card {
		return sketch.Card{Title: title, Detail: detail, Tone: tone, Rows: []sketch.CardRow{{Name: "sign(list, " + signedFor + ")", Note: note}}}
	}
	old := s.Card(112, 0, 440, slot("old[0]", s.say("slotAt", "address", "A"), "A", s.say("valid"), sketch.OfClass))
	moved := s.say("slotAt", "address", "B")
	copied, assigned := slot("new[1]", moved, "A", s.say("invalid"), sketch.OfCategory+2), slot("new[1]", moved, "B", s.say("valid"), sketch.OfCategory+1)
	copied.Rows[0].Mark, assigned.Rows[0].Mark = sketch.Highlighted, sketch.Highlighted
	ways := s.Spread(s.Below(48),
		sketch.Card{Title: "memmove, memcpy, realloc", Detail: s.say("copiesBytes")},
		sketch.Card{Title: "new[1] = old[0]", Detail: s.say("signsAgain")})
	for i, result := range s.Spread(s.Below(44), copied, assigned) {
		s.Arrow(old.Bottom(), ways[i].Top())
		s.Arrow(ways[i].Bottom(), result.Top())
	}
	s.explain("loopSignatures")
	s.basis = text.New("lesson.inference")
}

// describeCalls counts a trace's calls, and the lists that each one brings.
func (s *slide) describeCalls(trace *attach.Trace) string {
	if len(trace.Calls) == len(trace.Lists) {
		return s.say("singleCalls", "count", len(trace.Calls))
	}
	var sizes []string
	for _, call := range trace.Calls {
		sizes = append(sizes, strconv.Itoa(call.Added))
	}
	return s.say("batchedCalls", "count", len(trace.Calls), "sizes", strings.Join(sizes, " + "))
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
		rows = append(rows, []string{version, s.describeCalls(trace), how, lists[0] + ", " + lists[1] + " … " + lists[len(lists)-1]})
	}
	s.Table([]sketch.Column{
		{Title: "objc4", Width: s.Pick(74, 100), Code: true}, {Title: s.say("calls"), Width: s.Pick(226, 210)},
		{Title: s.say("makesRoom"), Width: s.Pick(170, 176), Code: true}, {Title: s.say("finalOrder"), Width: s.Pick(184, 168), Code: true},
	}, rows, 0)
	s.exploreAt(diagram.View{Runtime: classicVersion, Compare: loopsVersion})
	s.explain("loopVersions", "count", len(p.class.Categories), "batch", attach.BufferSlots)
}
