package code

import "slices"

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
	slots stackValues
	// flags holds the numbers and flags on the stack that are narrower than a word, and condition the one that was last tested.
	flags     stackValues
	condition value
}

func (s *state) clone() *state { return new(state).become(s) }

// become makes s a copy of another state, in the memory that it has.
func (s *state) become(other *state) *state {
	s.registers, s.condition = other.registers, other.condition
	s.slots, s.flags = append(s.slots[:0], other.slots...), append(s.flags[:0], other.flags...)
	return s
}

func (s *state) set(r register, v value) {
	if r != noRegister {
		s.registers[r] = v
	}
}

// The most slots and flags that a state keeps.
const maxSlots, maxFlags = 256, 16

func (s *state) setSlot(address uint64, v value) { s.slots.put(address, v, maxSlots) }
func (s *state) setFlag(address uint64, v value) { s.flags.put(address, v, maxFlags) }

// stackValues holds a few values by their address on the stack. States are copied at every branch, which would be slow with a map.
type stackValues []storedValue

type storedValue struct {
	at uint64
	value
}

func (values stackValues) find(address uint64) *value {
	for i := range values {
		if values[i].at == address {
			return &values[i].value
		}
	}
	return nil
}

func (values stackValues) at(address uint64) value {
	if v := values.find(address); v != nil {
		return *v
	}
	return value{}
}

// put stores a value, unless there are limit others already.
func (values *stackValues) put(address uint64, v value, limit int) {
	if known := values.find(address); known != nil {
		*known = v
	} else if len(*values) < limit {
		*values = append(*values, storedValue{address, v})
	}
}

// forget drops the slots and flags that overlap so many bytes at an address.
func (s *state) forget(address, size, wordSize uint64) {
	s.slots = slices.DeleteFunc(s.slots, func(v storedValue) bool { return v.at-address < size || address-v.at < wordSize })
	s.flags = slices.DeleteFunc(s.flags, func(v storedValue) bool { return v.at-address < size })
}

// join makes s cover another state too, and reports whether that changed it.
func (s *state) join(other *state) (changed bool) {
	for r := range s.registers {
		changed = s.registers[r].cover(other.registers[r]) || changed
	}
	for i := range s.slots {
		changed = s.slots[i].cover(other.slots.at(s.slots[i].at)) || changed
	}
	for _, v := range other.slots {
		if v.isHidden() && s.slots.find(v.at) == nil {
			s.setSlot(v.at, value{kind: lostValue})
		}
	}
	flagCount := len(s.flags)
	s.flags = slices.DeleteFunc(s.flags, func(v storedValue) bool { return other.flags.at(v.at) != v.value })
	return s.condition.cover(other.condition) || changed || len(s.flags) < flagCount
}

// cover joins another value into v, and reports whether that changed it.
func (v *value) cover(other value) bool {
	before := *v
	if before != other {
		*v = before.join(other)
	}
	return *v != before
}
