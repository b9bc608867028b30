package attach

import "slices"

// Block is a piece of memory that a call touches.
type Block uint8

// The blocks.
const (
	// Old is what the class held before the call: nothing, one pointer or an array.
	Old Block = iota
	// New is what it holds afterwards. realloc may or may not leave it at Old's address.
	New
	// Added is the addedLists argument.
	Added
)

// OpKind names a statement of attachLists.
type OpKind uint8

// The operations.
const (
	Store OpKind = iota // the only pointer goes into the field
	Malloc
	Realloc
	Keep // the one old pointer goes to the end of the first array
	Memmove
	Memcpy
	ShiftLoop  // old pointers, last to first
	AddLoop    // added pointers, first to last
	UnpackLoop // preattached lists, first to last
	Free       // the old array is freed and the new one takes its place
	Publish    // the new array takes the place of the list of lists
)

// Op is one operation. If it copies, it puts the first Count pointers of
// Source into New, from slot To on.
type Op struct {
	Kind      OpKind
	Source    Block
	To, Count int
}

// Ops gives the operations of a call, in the order of that runtime's source.
func (t *Trace) Ops(call Call) []Op {
	old := func(kind OpKind, source Block) Op {
		return Op{Kind: kind, Source: source, To: call.Added, Count: call.Old}
	}
	add := Op{Kind: Memcpy, Source: Added, Count: call.Added}
	if t.Runtime.Loops {
		add.Kind = AddLoop
	}
	switch {
	case call.Branch == Single:
		return []Op{{Kind: Store, Source: Added, Count: 1}}
	case call.Branch == Grow && call.Old == 0:
		return []Op{{Kind: Malloc}, add}
	case call.Branch == Grow:
		return []Op{{Kind: Malloc}, old(Keep, Old), add}
	case call.Branch == Unpack:
		return []Op{{Kind: Malloc}, add, old(UnpackLoop, Old), {Kind: Publish}}
	case t.Runtime.Loops:
		return []Op{{Kind: Malloc}, old(ShiftLoop, Old), add, {Kind: Free}}
	default:
		return []Op{{Kind: Realloc}, old(Memmove, New), add}
	}
}

// State is what a slot's bytes are worth.
type State uint8

// The states of a slot.
const (
	Live State = iota
	// Written is live, and was stored by the latest operation.
	Written
	// Stale is the copy that memmove leaves behind.
	Stale
	Uninitialised
	Freed
)

// Cell is one slot at one moment.
type Cell struct {
	State State
	// List is an index into Trace.Lists. It means nothing where Uninitialised.
	List int
}

// Cell gives one slot of a block after the operations done. It follows them
// backwards, so its cost does not grow with the array.
func (c Call) Cell(done []Op, block Block, slot int) Cell {
	switch block {
	case Added:
		return Cell{List: c.Total() - 1 - slot}
	case Old:
		if len(done) > 0 && done[len(done)-1].Kind == Free {
			return Cell{State: Freed, List: c.Old - 1 - slot}
		}
		return Cell{List: c.Old - 1 - slot}
	case New:
	}
	for n, op := range slices.Backward(done) {
		switch {
		case slot >= op.To && slot < op.To+op.Count:
			cell := c.Cell(done[:n], op.Source, slot-op.To)
			if n == len(done)-1 {
				cell.State = Written
			}
			return cell
		case op.Kind == Memmove && slot < op.Count:
			return Cell{State: Stale, List: c.Cell(done[:n], New, slot).List}
		case op.Kind == Realloc && slot < c.Old:
			return c.Cell(nil, Old, slot)
		}
	}
	return Cell{State: Uninitialised}
}
