package diagram

import (
	"strconv"

	"catscan/core/launch/attach"
	"catscan/core/text"
)

// memoryRow is a block of memory at one moment, drawn as a row of slots.
type memoryRow struct {
	id string
	// title and note label the row.
	title, note string
	length      int
	arrangement arrangement
	cell        func(slot int) attach.Cell
	// caption gives what is written above a slot: its offset or index.
	caption func(slot int) string
	// countField is the value of count. It is set only for an array_t, which has a header.
	countField string
	// unusedSlots is the number of slots that lie before these in the stack buffer.
	unusedSlots int
	freed       bool
	// single is set for a source that is one pointer.
	single bool
	// endsInUnknown is set where the last column stands for the n unknown lists of the class, filled or not.
	endsInUnknown bool
}

// rowBuilder works out the rows that show the steps of a track. It draws nothing.
type rowBuilder struct{ *track }

// block gives the row of the class's old or new storage after some of the call's operations.
func (r rowBuilder) block(block attach.Block, done int) memoryRow {
	call, ops := r.call, r.ops[:done]
	s := memoryRow{length: call.Old, cell: func(slot int) attach.Cell { return call.Cell(ops, block, slot) }}
	if block == attach.New {
		s.length = call.Total()
	}
	if block == attach.Old || done == 1 && ops[0].Kind == attach.Realloc {
		s.arrangement = beforeMove
	}
	switch {
	case block == attach.Old && call.Branch == attach.Unpack:
		s.note = r.say(text.New("diagram.listOfLists"))
		s.caption = func(int) string { return "" }
	case s.length <= 1 && !r.HasUnknownBase():
		s.note = r.say(text.New("diagram.noArray"))
		s.caption = func(int) string { return arrays[r.array] }
	default:
		s.note = r.say(text.New("diagram.bytes", "bytes", r.arrayBytes(s.length)))
		s.countField = r.count(s.length)
		if block == attach.Old && done > 0 && call.Branch == attach.Many && r.Runtime.RecountsOld() {
			s.countField, s.note = r.count(call.Total()), r.say(text.New("diagram.recounted"))
		}
		s.freed = s.cell(0).State == attach.Freed
		// Only realloc leaves a slot behind the unknown lists.
		s.endsInUnknown = r.HasUnknownBase() && (done != 1 || ops[0].Kind != attach.Realloc)
		s.caption = func(slot int) string {
			return "+" + formatAmount(r.pointerSize, r.pointerSize, slot, r.HasUnknownBase() && !s.endsInUnknown && slot >= call.Old)
		}
	}
	return s
}

// storage gives the row of what the class holds after so many of the call's operations.
func (r rowBuilder) storage(done int) memoryRow {
	if done == 0 {
		return r.block(attach.Old, 0)
	}
	return r.block(attach.New, done)
}

// after gives the class's storage at a step, labelled with what was just done.
func (r rowBuilder) after(step int) memoryRow {
	s := r.storage(step)
	s.title = captions(r).stepName(step)
	if step == 0 {
		return s
	}
	switch op := r.ops[step-1]; op.Kind {
	case attach.Memmove:
		s.note = r.say(text.New("diagram.moved", "bytes", formatAmount(0, r.pointerSize, op.Count, r.HasUnknownBase()), "count", op.To))
	case attach.Keep:
		s.note = r.say(text.New("diagram.assigned"))
	case attach.Memcpy:
		s.note = r.say(text.New("diagram.copied", "bytes", formatAmount(0, r.pointerSize, op.Count, false)))
	case attach.ShiftLoop:
		s.note = r.say(text.New("diagram.shifted"))
	case attach.AddLoop, attach.UnpackLoop:
		s.note = r.say(text.New("diagram.looped"))
	default:
	}
	return s
}

// sources gives the rows to draw above a step: where its pointers come from,
// or the block that it frees. Only a compact picture repeats the row above.
func (r rowBuilder) sources(step int) []memoryRow {
	if step == 0 {
		return nil
	}
	switch op := r.ops[step-1]; {
	case op.Source == attach.Added && op.Count > 1 && !r.Compact:
		return []memoryRow{r.waiting(), r.addedLists()}
	case op.Source == attach.Added:
		return []memoryRow{r.addedLists()}
	case r.Compact && (op.Kind == attach.Memmove || op.Kind == attach.Realloc):
		s := r.after(step - 1)
		s.title = r.say(text.New("diagram.previous"))
		return []memoryRow{s}
	case op.Kind == attach.Free, op.Source == attach.Old && (op.Count > 0 || r.Compact):
		s := r.block(attach.Old, step)
		s.title = r.say(text.New("diagram.oldArray"))
		if s.countField == "" {
			s.title, s.single = r.say(text.New("diagram.oldValue")), op.Kind == attach.Keep
		}
		return []memoryRow{s}
	}
	return nil
}

// waiting shows a batch in the order found, which addedLists reverses.
func (r rowBuilder) waiting() memoryRow {
	before := r.call.Old - r.ownLists()
	return memoryRow{
		title: r.say(text.New("diagram.waiting")), note: r.say(text.New("diagram.waitingOrder")),
		length: r.call.Added, arrangement: asFound,
		cell:    func(slot int) attach.Cell { return attach.Cell{List: r.call.Old + slot} },
		caption: func(slot int) string { return "#" + strconv.Itoa(before+slot+1) },
	}
}

func (r rowBuilder) addedLists() memoryRow {
	s := memoryRow{
		title: "addedLists", note: r.say(text.New("diagram.oneList")),
		length: r.call.Added, single: r.call.Added == 1,
		cell:    func(slot int) attach.Cell { return r.call.Cell(nil, attach.Added, slot) },
		caption: func(slot int) string { return "[" + strconv.Itoa(slot) + "]" },
	}
	switch {
	case r.Lists[r.listAt(0)].Source != attach.FromCategory:
	case r.Runtime.Buffered:
		s.note, s.unusedSlots = r.say(text.New("diagram.stackBuffer")), attach.BufferSlots-s.length
	default:
		s.note = r.say(text.New("diagram.heapBuffer"))
	}
	return s
}
