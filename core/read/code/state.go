package code

import "maps"

// valueKind is what is known of the content of a register or a stack slot.
type valueKind uint8

const (
	unknownValue valueKind = iota
	// lostValue may be an address that the function's shape has left out.
	lostValue
	// pageValue is the result of adrp.
	pageValue
	addressValue
	// selectorValue is a SEL, and its address is that of the name.
	selectorValue
	// stackValue is an address on the stack, counted from where the reading began.
	stackValue

	// The rest arise only where swizzles are followed.

	// numberValue is 0 or 1, held in address. It becomes a flagValue when it is passed to a callee.
	numberValue
	flagValue
	// argumentValue comes from a caller that is not known.
	argumentValue
	classValue
	// methodValue is a Method, and impValue the IMP that it had.
	methodValue
	impValue
	// functionValue is an IMP that was made from a block.
	functionValue
)

type value struct {
	address uint64
	// detail says more where swizzles are followed.
	detail *detail
	kind   valueKind
	// consumed is set on an address in a scratch register once a load or a store has gone through it.
	// A linker may leave out such a value, and so does the function's shape.
	consumed bool
}

func (v value) isAddress() bool { return v.kind == addressValue || v.kind == selectorValue }

// isHidden reports whether the function's shape has not recorded how the register got its value.
func (v value) isHidden() bool { return v.kind == pageValue || v.kind == lostValue || v.consumed }

// join gives what is known where two paths meet.
func (v value) join(other value) value {
	switch {
	case v.kind == other.kind && v.address == other.address && v.detail == other.detail:
		v.consumed = v.consumed || other.consumed
		return v
	case v.isHidden() || other.isHidden():
		return value{kind: lostValue}
	case v.kind == argumentValue || other.kind == argumentValue:
		return value{kind: argumentValue}
	default:
		return value{}
	}
}

// state is what is known before an instruction.
type state struct {
	// registers has an entry for noRegister, which is always unknown.
	registers [noRegister + 1]value
	// slots holds words on the stack, by their stackValue address.
	slots map[uint64]value
	// flags holds the numbers and flags on the stack that are narrower than a word, and condition the one that was last tested.
	flags     map[uint64]value
	condition value
}

func (s *state) clone() *state {
	return &state{s.registers, maps.Clone(s.slots), maps.Clone(s.flags), s.condition}
}

func (s *state) set(r register, v value) {
	if r != noRegister {
		s.registers[r] = v
	}
}

// The most slots and flags that a state keeps.
const maxSlots, maxFlags = 256, 16

func (s *state) setSlot(address uint64, v value) { s.slots = putBounded(s.slots, address, v, maxSlots) }

func (s *state) setFlag(address uint64, v value) { s.flags = putBounded(s.flags, address, v, maxFlags) }

// putBounded adds a value to a map, which may be nil, unless that is full.
func putBounded(values map[uint64]value, address uint64, v value, limit int) map[uint64]value {
	if values == nil {
		values = map[uint64]value{}
	}
	if len(values) < limit {
		values[address] = v
	}
	return values
}

// forget drops the slots and flags that overlap so many bytes at an address.
func (s *state) forget(address, size, wordSize uint64) {
	for offset := uint64(0); offset < size+wordSize-4 && len(s.slots) > 0; offset += 4 {
		delete(s.slots, address&^3+4-wordSize+offset)
	}
	if len(s.flags) > 0 {
		maps.DeleteFunc(s.flags, func(at uint64, _ value) bool { return at-address < size })
	}
}

// join makes s cover another state too, and reports whether that changed it.
func (s *state) join(other *state) (changed bool) {
	for r, v := range s.registers {
		if joined := v.join(other.registers[r]); joined != v {
			s.registers[r], changed = joined, true
		}
	}
	for address, v := range s.slots {
		if joined := v.join(other.slots[address]); joined != v {
			s.slots[address], changed = joined, true
		}
	}
	for address, v := range other.slots {
		if _, known := s.slots[address]; !known && v.isHidden() {
			s.setSlot(address, value{kind: lostValue})
		}
	}
	for address, v := range s.flags {
		if other.flags[address] != v {
			delete(s.flags, address)
			changed = true
		}
	}
	if joined := s.condition.join(other.condition); joined != s.condition {
		s.condition, changed = joined, true
	}
	return changed
}
