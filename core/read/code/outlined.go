package code

import (
	"encoding/binary"
	"maps"
	"slices"

	"catscan/core/read/macho"
)

// fragment is a function with no branch and no frame, as those are that a compiler outlines at -Oz.
// Such a function shares all registers with its caller, so an adrp may be in one and its offset in the other.
type fragment struct {
	// instructions ends with a return or a tail call.
	instructions []instruction
	// inherited are the registers that it reads before it has set them.
	inherited registerSet
	// opensPage is set if it has an adrp that it does not complete itself.
	opensPage bool
}

// fragmentOf gives the fragment that a call or a tail call leads to, or nil.
func (f *flow) fragmentOf(i *instruction) *fragment {
	if !f.arch.rewritten || i.op != opCall && i.op != opJump || i.target == 0 || f.function == nil || f.isLocalBranch(i) {
		return nil
	}
	found, known := f.fragments[i.target]
	if !known {
		found = f.readFragment(i.target)
		f.fragments[i.target] = found
	}
	return found
}

func (r *Reader) readFragment(address uint64) *fragment {
	// Outlined code that makes a call first saves the link register alone: str x30, [sp, #-16]!
	const maxInstructions, saveLinkRegister = 64, 0xf81f_0ffe
	if content, _ := r.file.ContentAt(address); content != macho.Instructions {
		return nil
	}
	var f fragment
	var i instruction
	var written, pages registerSet
	var mayCall bool
	for ; len(f.instructions) < maxInstructions && r.decodeAt(&i, address); address += uint64(i.length) {
		if i.op == opBranch || i.op == opCall && !mayCall {
			break
		}
		mayCall = mayCall || binary.LittleEndian.Uint32(i.encoding[:]) == saveLinkRegister
		f.instructions, f.inherited = append(f.instructions, i), f.inherited|i.reads&^written
		written, pages = written|i.writes, pages&^(i.reads|i.writes)
		switch i.op {
		case opPage:
			pages |= i.writes
		case opJump, opStop:
			f.opensPage = pages != 0
			if start, end, _ := r.file.FindFunction(address); i.op == opJump && start <= i.target && i.target < end {
				return nil
			}
			return &f
		default:
		}
	}
	return nil
}

// sharesAddress reports whether the fragment and its caller each hold a part of one address.
func (f *fragment) sharesAddress(before *state) bool {
	for r := range f.inherited.all() {
		if before.registers[r].isHidden() {
			return true
		}
	}
	return f.opensPage
}

// runFragment gives the registers after a fragment. visit may be nil.
func (f *flow) runFragment(called *fragment, before *state, visit func(*instruction, *state)) *state {
	s := &state{registers: before.registers}
	for _, i := range called.instructions {
		if visit != nil {
			visit(&i, s)
		}
		if i.op == opCall || i.op == opJump {
			f.clobber(s, value{})
		} else {
			f.step(s, &i)
		}
	}
	return s
}

// stepFragment applies a call to a fragment. Only what it does to pages is kept: an object
// may import the same function, and must have the shape that it has once it is linked.
func (f *flow) stepFragment(s *state, called *fragment) {
	after := f.runFragment(called, s, nil)
	f.clobber(s, value{})
	for r, v := range after.registers {
		switch {
		case v.kind == pageValue:
			s.registers[r] = v
		case v.isHidden():
			s.registers[r] = value{kind: lostValue}
		case s.registers[r].isHidden() && !v.isHidden():
			s.registers[r] = value{}
		}
	}
}

// addFragment describes a fragment in the place of the call to it, where both parts of each address are known.
func (s *shape) addFragment(call *instruction, called *fragment, before *state) {
	s.addPending(before, s.pending)
	s.write(recordFragment, call.address-s.start, uint64(call.op))
	first := called.instructions[0].address
	s.runFragment(called, before, func(i *instruction, at *state) {
		// A fragment within a fragment is not followed.
		if inner := s.fragmentOf(i); inner != nil && inner.sharesAddress(at) {
			s.complete = false
		}
		s.followAddresses(i, at, true)
		s.addAt(i, i.address-first, at, false)
	})
	s.write(recordFragment)
}

// firstKept is the first of x19 to x28, which a function keeps for its caller. Only an outlined one uses what its caller has put there.
const (
	firstKept     register    = 19
	keptRegisters registerSet = 1<<29 - 1<<firstKept
)

// replaceOutlined puts their callers in the place of the outlined ones among some functions, and gives those too.
// Swift passes self in such a register, so a function that nothing calls directly stays.
func (r *Reader) replaceOutlined(functions []uint64) (replaced []uint64, outlined map[uint64]*fragment) {
	if !r.arch.rewritten {
		return functions, nil
	}
	outlined = map[uint64]*fragment{}
	for _, address := range functions {
		if f := r.readFragment(address); f != nil && f.inherited&keptRegisters != 0 {
			outlined[address] = f
		}
	}
	callers, isCalled := r.findReferrers(slices.Collect(maps.Keys(outlined))), map[uint64]bool{}
	for _, address := range callers {
		delete(outlined, address) // one within another is not followed
	}
	for _, address := range callers {
		if f := r.readTransient(address); f != nil {
			for n := range f.instructions {
				if i := &f.instructions[n]; f.isCall(i) && outlined[i.target] != nil {
					isCalled[i.target] = true
				}
			}
		}
	}
	replaced = slices.DeleteFunc(slices.Concat(functions, callers), func(address uint64) bool { return isCalled[address] })
	slices.Sort(replaced)
	return slices.Compact(replaced), outlined
}
