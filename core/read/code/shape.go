package code

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// shape writes a function's instructions in a form that no linker changes.
//
// Each address outside the function becomes a child node. On arm64 a linker may also
// rewrite the instructions that build an address: adrp and add become adr and nop, a
// load through the GOT becomes an add, and so on. So those instructions are left out,
// and the address is recorded where it is used, or where it leaves the block.
type shape struct {
	flow
	bytes    []byte
	children []*node
	// keys and exposure are as in node.
	keys     []uint64
	exposure exposure
	// unused are the registers that hold an address of which the block has made no use yet.
	unused registerSet
	// unknownKey is as in node, and swiftStrings is set if the function makesSwiftStrings.
	unknownKey, swiftStrings bool
	// pending are the registers that hold an address which has not been recorded yet.
	pending registerSet
	// unusedPages holds the pages that no instruction has completed to an address.
	unusedPages map[uint64]bool
	complete    bool
}

// The kinds of record in a shape.
const (
	recordInstruction = iota
	recordAccess
	recordRegister
	recordOwnAddress
	recordExceptions
	recordJumpTables
	recordFragment
)

// describeFunction fills in a function's node, and reports whether all of it is known.
func (r *Reader) describeFunction(n *node) bool {
	f := r.readTransient(n.address)
	if f == nil || f.exceptions.unreadable {
		return false
	}
	s := shape{flow: flow{Reader: r, function: f}, unusedPages: map[uint64]bool{}, complete: true}
	s.swiftStrings = !r.arch.rewritten && f.makesSwiftStrings()
	s.bytes = make([]byte, 0, 8*len(f.instructions))
	last := f.instructions[len(f.instructions)-1].op
	if last != opStop && last != opJump && last != opCall || !s.walk(r.entryState(), s.add) {
		return false
	}
	s.addExceptions()
	n.exposure = new(s.exposure)
	s.addJumpTables()
	n.label, n.children, n.keys, n.unknownKey = string(s.bytes), s.children, s.keys, s.unknownKey
	n.thunk = len(f.instructions) == 1 && last == opJump && len(s.children) == 1 && f.instructions[0].size == 0
	return s.complete && !slices.Contains(slices.Collect(maps.Values(s.unusedPages)), true)
}

func (s *shape) write(numbers ...uint64) {
	for _, number := range numbers {
		s.bytes = binary.AppendUvarint(s.bytes, number)
	}
}

func (s *shape) add(index int, before *state) {
	i := &s.instructions[index]
	s.followAddresses(i, before, s.startsBlock[index+1])
	if called := s.fragmentOf(i); called != nil && called.sharesAddress(before) {
		s.addFragment(i, called, before)
	} else if s.swiftStrings && i.op == opAddress && !s.contains(i.target) {
		s.write(recordInstruction, i.address-s.start, recordRegister, uint64(i.reg))
		s.children = append(s.children, s.nodeOfSwiftAddress(i))
	} else {
		s.addAt(i, i.address-s.start, before, s.startsBlock[index+1] || !s.arch.rewritten)
	}
}

// addAt records an instruction at an offset. leaves is set if no address may stay pending after it.
func (s *shape) addAt(i *instruction, offset uint64, before *state, leaves bool) {
	address, accesses := accessed(before, i)
	if base := before.registers[i.base]; accesses && base.kind == pageValue {
		s.unusedPages[base.address] = false
	}
	_, isConstant := s.constant(before, i)
	switch {
	case i.op == opNop:
	case i.op == opPage:
		if _, known := s.unusedPages[i.target]; !known {
			s.unusedPages[i.target] = true
		}
	case isConstant:
	case accesses && i.access != 0:
		if i.op == opStore {
			s.addReads(before, setOf(i.reg), false)
		}
		s.write(recordAccess, offset, uint64(i.access))
		s.children = append(s.children, s.nodeAt(nodeKey{address, i.size}, 0))
	default:
		s.addInstruction(i, offset, before)
	}
	if isConstant && !s.arch.rewritten {
		s.write(recordInstruction, offset)
	}
	s.settle(i, before, isConstant, leaves)
}

// settle records the pending addresses that an instruction overwrites, or that leave the block after it.
func (s *shape) settle(i *instruction, before *state, isConstant, leaves bool) {
	escapes := leaves && (isConstant || s.pending != 0)
	if s.pending&i.writes == 0 && !escapes {
		if isConstant {
			s.pending |= setOf(i.reg)
		}
		return
	}
	// The step is made again by the flow, and no slot of the stack matters here.
	after := &state{registers: before.registers}
	s.step(after, i)
	overwritten := s.pending & i.writes
	if _, accesses := accessed(before, i); accesses {
		overwritten &^= setOf(i.base) // it was only a step towards this address
	}
	s.addPending(before, overwritten)
	s.pending &^= i.writes
	if isConstant {
		s.pending |= setOf(i.reg)
	}
	if leaves {
		s.addPending(after, s.pending)
	}
}

func (s *shape) addInstruction(i *instruction, offset uint64, before *state) {
	// A page may be copied and spilled on its way to the instruction that completes it.
	copies := i.op == opAdd && i.offset == 0 && i.access == 0 || i.op == opStore && before.registers[i.base].kind == stackValue
	if s.arch.rewritten { // elsewhere an address is recorded where it is made
		s.addReads(before, i.reads, copies)
	}
	switch i.op {
	case opCall:
		s.addPending(before, s.pending&s.arch.clobbered)
	case opJump, opBranch, opStop:
		s.addPending(before, s.pending)
	default:
	}
	if i.op == opCall || i.op == opJump {
		s.addKey(i, before)
	}
	s.write(recordInstruction, offset, uint64(i.length))
	s.bytes = append(s.bytes, i.encoding[:i.length]...)
	switch {
	case i.target == 0:
	case s.isLocalBranch(i):
		s.write(i.target - s.start)
	case i.size == 0 && i.op != opAddress:
		s.children = append(s.children, s.nodeOfCallee(s.calleeOf(before, i)))
	default:
		s.children = append(s.children, s.nodeAt(nodeKey{i.target, i.size}, 0))
	}
}

// addReads records the address in each register that an instruction reads.
func (s *shape) addReads(before *state, registers registerSet, copies bool) {
	for r := range registers.all() {
		switch v := before.registers[r]; {
		case v.isAddress():
			s.addRegister(r, v)
		case v.kind == lostValue && !copies, v.kind == pageValue && !copies:
			s.complete = false
		}
	}
}

func (s *shape) addPending(at *state, registers registerSet) {
	for r := range registers.all() {
		if v := at.registers[r]; v.isAddress() && !v.consumed {
			s.addRegister(r, v)
		}
	}
	s.pending &^= registers
}

func (s *shape) addRegister(r register, v value) {
	s.pending &^= setOf(r)
	if s.contains(v.address) && v.address != s.start {
		s.write(recordOwnAddress, uint64(r), s.ownOffset(v.address))
		return
	}
	s.write(recordRegister, uint64(r))
	s.children = append(s.children, s.nodeOfValue(v))
}

// ownOffset counts the address of a jump table from the first one, since the padding before that varies.
func (s *shape) ownOffset(address uint64) uint64 {
	if tables := s.end - uint64(len(s.jumpTables)); address >= tables {
		return maxFunctionSize + address - tables
	}
	return address - s.start
}

func (s *shape) addExceptions() {
	for _, site := range s.exceptions.sites {
		s.write(recordExceptions, site.start, site.length, site.landingPad)
	}
	for _, action := range s.exceptions.actions {
		s.write(uint64(action))
	}
	for _, caught := range s.exceptions.types {
		s.write(min(caught, 1))
	}
	s.children = append(s.children, s.caughtNodes(s.exceptions)...)
}

// addJumpTables records where each entry leads. An entry is a negative distance from its table, and only padding may follow them.
func (s *shape) addJumpTables() {
	data := s.jumpTables
	for tables := s.end - uint64(len(data)); len(data) >= 4 && data[3] == 0xff; data = data[4:] {
		s.write(recordJumpTables, tables+distanceAt(data)-s.start)
	}
	var padding instruction
	for len(bytes.TrimLeft(data, "\x00")) > 0 && s.complete {
		s.complete = s.decode(&padding, 0, data) && padding.op == opNop
		data = data[padding.length:]
	}
}
