package diagram

import (
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

// block gives the strip for the class's old or new storage after some of the call's operations.
func (d *drawing) block(t *track, block attach.Block, done int) strip {
	call, ops := t.call, t.ops[:done]
	s := strip{length: call.Old, cell: func(slot int) attach.Cell { return call.Cell(ops, block, slot) }}
	if block == attach.New {
		s.length = call.Total()
	}
	switch {
	case block == attach.Old && call.Branch == attach.Unpack:
		s.about = d.say(text.New("diagram.listOfLists"))
		s.over = func(int) string { return "" }
	case s.length <= 1 && !t.HasUnknownBase():
		s.about = d.say(text.New("diagram.noArray"))
		s.over = func(int) string { return arrays[d.array] }
	default:
		s.about = d.say(text.New("diagram.bytes", "bytes", d.arrayBytes(t, s.length)))
		s.count = t.count(s.length)
		if block == attach.Old && done > 0 && call.Branch == attach.Many && t.Runtime.RecountsOld() {
			s.count, s.about = t.count(call.Total()), d.say(text.New("diagram.recounted"))
		}
		s.freed = s.cell(0).State == attach.Freed
		// Only realloc leaves a slot behind the tail.
		s.endsInTail = t.HasUnknownBase() && (done != 1 || ops[0].Kind != attach.Realloc)
		s.over = func(slot int) string {
			return "+" + amount(d.word, d.word, slot, t.HasUnknownBase() && !s.endsInTail && slot >= call.Old)
		}
	}
	return s
}

// after gives the class's storage at a step, labelled with what was just done.
func (d *drawing) after(t *track, step int) strip {
	if step == 0 {
		s := d.block(t, attach.Old, 0)
		s.title = d.stepName(t, 0)
		return s
	}
	s := d.block(t, attach.New, step)
	s.title = d.stepName(t, step)
	switch op := t.ops[step-1]; op.Kind {
	case attach.Memmove:
		s.about = d.say(text.New("diagram.moved", "bytes", amount(0, d.word, op.Count, t.HasUnknownBase()), "count", op.To))
	case attach.Memcpy:
		s.about = d.say(text.New("diagram.copied", "bytes", amount(0, d.word, op.Count, false)))
	case attach.ShiftLoop:
		s.about = d.say(text.New("diagram.shifted"))
	case attach.AddLoop, attach.UnpackLoop:
		s.about = d.say(text.New("diagram.looped"))
	default:
	}
	return s
}

// sources gives the strips to draw above a step: where its pointers come from,
// or the block that it frees. repeat asks for the state before the step even
// where that is the row above.
func (d *drawing) sources(t *track, step int, repeat bool) []strip {
	if step == 0 {
		return nil
	}
	switch op := t.ops[step-1]; {
	case op.Source == attach.Added && op.Count > 1 && !d.Compact:
		return []strip{d.waiting(t), d.addedLists(t)}
	case op.Source == attach.Added:
		return []strip{d.addedLists(t)}
	case op.Kind == attach.Memmove && repeat, op.Kind == attach.Realloc && d.Compact:
		s := d.after(t, step-1)
		s.title = d.say(text.New("diagram.previous"))
		return []strip{s}
	case op.Kind == attach.Free, op.Source == attach.Old && (op.Count > 0 || d.Compact):
		s := d.block(t, attach.Old, step)
		if s.title = d.say(text.New("diagram.oldArray")); s.count == "" {
			s.title = d.say(text.New("diagram.oldValue"))
		}
		return []strip{s}
	}
	return nil
}

// waiting shows a batch in the order found, which addedLists reverses.
func (d *drawing) waiting(t *track) strip {
	before := t.call.Old
	for _, slot := range first(t.Lists, 2) {
		if slot.Source != attach.FromCategory {
			before--
		}
	}
	return strip{
		title: d.say(text.New("diagram.waiting")), about: d.say(text.New("diagram.waitingOrder")),
		length: t.call.Added,
		cell:   func(slot int) attach.Cell { return attach.Cell{List: t.call.Old + slot} },
		over:   func(slot int) string { return "#" + strconv.Itoa(before+slot+1) },
	}
}

func (d *drawing) addedLists(t *track) strip {
	s := strip{
		title: "addedLists", about: d.say(text.New("diagram.oneList")),
		length: t.call.Added, lone: t.call.Added == 1,
		cell: func(slot int) attach.Cell { return t.call.Cell(nil, attach.Added, slot) },
		over: func(slot int) string { return "[" + strconv.Itoa(slot) + "]" },
	}
	switch {
	case t.Lists[t.listAt(0)].Source != attach.FromCategory:
	case t.Runtime.Buffered:
		s.about, s.unused = d.say(text.New("diagram.stackBuffer")), attach.BufferSlots-s.length
	default:
		s.about = d.say(text.New("diagram.heapBuffer"))
	}
	return s
}
