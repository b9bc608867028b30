package code

import (
	"maps"
	"slices"

	"catscan/core/read/macho"
)

// flow follows constants through one function, along every path.
type flow struct {
	*Reader
	*function
	// call, if set, gives the result of a call, and makes the flow track every value on the stack.
	call func(*state, callee) value
	// entries holds what is known at the start of each block that has been reached.
	entries map[int]*state
	waiting []int
	// passesOn is set while the state at the end of a block is added to its successors.
	passesOn bool
	// followsFlags lets a caller's flag decide a branch. decided is set once one has, and blocks that are not reached are then left out.
	followsFlags, decided bool
}

// entryState is what is known when any function is entered.
func (r *Reader) entryState() *state {
	s := &state{}
	s.registers[r.arch.stack] = value{kind: stackValue, address: 1 << 32}
	return s
}

// walk calls visit with each instruction in turn, and with what is known before it, which visit must not keep.
// It reports whether it could: a damaged function may take too long to settle.
func (f *flow) walk(entry *state, visit func(index int, before *state)) bool {
	const maxVisits = 16
	f.entries, f.passesOn = map[int]*state{}, true
	defer func() { f.spareStates = slices.AppendSeq(f.spareStates, maps.Values(f.entries)) }()
	f.reach(0, entry)
	var scratch state
	// Without a loop, each block's state is settled by the time that it is visited.
	for budget := maxVisits * len(f.instructions); f.hasLoop && len(f.waiting) > 0; {
		first := f.waiting[0]
		f.waiting = f.waiting[1:]
		budget -= f.runBlock(first, scratch.become(f.entries[first]), nil)
		if budget < 0 {
			return false
		}
	}
	for first := range f.instructions {
		if f.startsBlock[first] {
			s, reached := f.entries[first]
			if !reached && f.decided {
				continue
			}
			if !reached {
				s = scratch.become(&state{})
			}
			f.passesOn = reached && !f.hasLoop
			f.runBlock(first, s, visit)
		}
	}
	return true
}

func (r *Reader) spareState() *state {
	last := len(r.spareStates) - 1
	if last < 0 {
		return &state{}
	}
	spare := r.spareStates[last]
	r.spareStates = r.spareStates[:last]
	return spare
}

func (f *flow) reach(index int, s *state) {
	switch known := f.entries[index]; {
	case !f.passesOn || index >= len(f.instructions):
		return
	case known == nil:
		f.entries[index] = f.spareState().become(s)
	case !known.join(s):
		return
	}
	if at, waits := slices.BinarySearch(f.waiting, index); !waits && f.hasLoop {
		f.waiting = slices.Insert(f.waiting, at, index)
	}
}

// runBlock steps through a block and passes its state on. It gives the work that this took. visit may be nil.
func (f *flow) runBlock(first int, s *state, visit func(int, *state)) (work int) {
	returns := true
	for n := first; n == first || n < len(f.instructions) && !f.startsBlock[n]; n++ {
		i := &f.instructions[n]
		if visit != nil {
			visit(n, s)
		}
		work++
		returns = returns && (i.op != opCall || !neverReturns(f.calleeOf(s, i).name))
		taken, passed := true, true
		if f.followsFlags {
			taken, passed = f.stepWithFlags(s, i)
		} else {
			f.step(s, i)
		}
		if i.landingPad != 0 {
			f.reach(int(i.landingPad), s)
		}
		if f.isLocalBranch(i) && taken {
			target, _ := f.indexOf(i.target)
			f.reach(target, s)
		} else if i.op == opJump && i.target == 0 {
			for _, index := range f.cases {
				f.reach(index, s)
			}
			work += len(f.cases) / 8
		}
		if !passed {
			break
		}
		if f.startsBlock[n+1] && returns && i.op != opJump && i.op != opStop {
			f.reach(n+1, s)
		}
	}
	return work
}

func neverReturns(name string) bool {
	switch name {
	case "___stack_chk_fail", "_abort", "___assert_rtn", "__Unwind_Resume", "_objc_exception_throw", "_objc_exception_rethrow",
		"_objc_terminate", "___cxa_throw", "___cxa_rethrow":
		return true
	default:
		return false
	}
}

// accessed gives the address that an instruction loads from or stores to, if that is a constant.
func accessed(s *state, i *instruction) (uint64, bool) {
	if base := s.registers[i.base]; i.access != 0 && (base.kind == pageValue || base.kind == addressValue) && !macho.LeavesImport(base.address, i.offset) {
		return base.address + uint64(i.offset), true
	}
	return i.target, i.target != 0
}

// constant gives the address that an instruction puts in its register, if that is all it does.
func (r *Reader) constant(s *state, i *instruction) (value, bool) {
	address, known := accessed(s, i)
	switch {
	case !known || i.reg == noRegister:
	case i.op == opAddress || i.op == opAdd:
		return value{kind: addressValue, address: address}, true
	case i.op == opLoad && uint64(i.size) == r.wordSize:
		switch content, _ := r.file.ContentAt(address); content {
		case macho.SelectorPointers:
			return value{kind: selectorValue, address: r.file.ReadPointer(address)}, true
		case macho.Pointers:
			return value{kind: addressValue, address: r.file.ReadPointer(address)}, true
		default:
		}
	}
	return value{}, false
}

// step applies one instruction to a state.
func (f *flow) step(s *state, i *instruction) {
	if i.op == opCall {
		f.stepCall(s, i)
		return
	}
	base := s.registers[i.base]
	first, isConstant := f.constant(s, i)
	var second value
	switch slot := base.address + uint64(i.offset); {
	case isConstant:
	case i.op == opPage:
		first = value{kind: pageValue, address: i.target}
	case i.op == opAdd && base.kind == stackValue:
		first = value{kind: stackValue, address: slot}
	case i.op == opAdd && (i.offset == 0 || base.kind == argumentValue):
		first, first.consumed = base, false
	case i.op == opLoad && base.kind == stackValue && uint64(i.size) == f.wordSize:
		first, second = s.slots.at(slot), s.slots.at(slot+f.wordSize)
	case i.op == opLoad && base.kind == argumentValue:
		first, second = base, base
	case i.op == opLoad && f.call != nil:
		first = f.loadConstant(s, i)
	case i.op == opStore && base.kind == stackValue:
		f.store(s, slot, i.size, i.reg)
		if i.paired {
			f.store(s, slot+uint64(i.size), i.size, i.pair)
		}
	}
	if base.kind == addressValue && i.access != 0 && f.arch.scratch&setOf(i.base) != 0 {
		s.registers[i.base].consumed = true
	}
	if i.writeback != 0 {
		s.set(i.base, value{})
		if base.kind == stackValue {
			s.set(i.base, value{kind: stackValue, address: base.address + uint64(i.writeback)})
		}
	}
	for r := range i.writes.all() {
		s.registers[r] = value{}
	}
	if i.op != opStore && i.op != opOther {
		s.set(i.pair, second)
		s.set(i.reg, first)
	}
}

// loadConstant follows a constant pointer, such as an NSString *const.
func (f *flow) loadConstant(s *state, i *instruction) value {
	if address, known := accessed(s, i); known && uint64(i.size) == f.wordSize {
		if content, _ := f.file.ContentAt(address); content == macho.ConstantPointers {
			return value{kind: addressValue, address: f.file.ReadPointer(address)}
		}
	}
	return value{}
}

// store keeps a page on the stack, where unoptimized code puts it between its two instructions.
// Other values are kept only with a model of calls, since a callee can change them.
func (f *flow) store(s *state, slot uint64, size uint8, source register) {
	s.forget(slot, uint64(size), f.wordSize)
	if v := s.registers[source]; uint64(size) >= f.wordSize && (v.kind == pageValue || f.call != nil && v.kind != unknownValue) {
		s.setSlot(slot, v)
	}
}

func (f *flow) stepCall(s *state, i *instruction) {
	if f.call != nil {
		f.clobber(s, f.call(s, f.calleeOf(s, i)))
	} else if called := f.fragmentOf(i); called != nil {
		f.stepFragment(s, called)
	} else {
		f.clobber(s, value{})
	}
}

// clobber leaves the registers as the calling convention says that a call does.
func (f *flow) clobber(s *state, result value) {
	for r := range f.arch.clobbered.all() {
		if s.registers[r].kind == unknownValue {
			continue
		}
		// A function that the compiler outlined keeps more registers than the convention says.
		hidden := s.registers[r].isHidden()
		s.registers[r] = value{}
		if hidden {
			s.registers[r].kind = lostValue
		}
	}
	s.registers[f.arch.result] = result
	if f.arch.rewritten {
		s.registers[1] = value{} // a small struct comes back in two registers
	}
}
