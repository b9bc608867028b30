package code

import (
	"iter"
	"math/bits"
)

// operation is as much of an instruction's meaning as is needed to follow addresses through a function.
type operation uint8

const (
	// opOther leaves unknown values in the registers that it writes.
	opOther operation = iota
	opNop
	// opPage is adrp: the register gets the target's page, and a later instruction adds the rest.
	opPage
	// opAddress puts the target in the register.
	opAddress
	// opAdd puts base plus offset in the register. With no offset it is a move.
	opAdd
	// opLoad and opStore access size bytes at the target, or at base plus offset.
	opLoad
	opStore
	// opCall and opJump go to the target, to the address in base, or through the pointer at the target if size is set.
	opCall
	opJump
	// opBranch goes to the target on some condition.
	opBranch
	// opStop returns or traps.
	opStop
)

// register is the number of a general-purpose register, as the architecture encodes it.
type register uint8

// noRegister stands for the zero register, a vector register, or none.
const noRegister register = 32

type registerSet uint64

func setOf(registers ...register) (set registerSet) {
	for _, r := range registers {
		set |= 1 << r
	}
	return set &^ (1 << noRegister)
}

// all yields the registers, the lowest first.
func (s registerSet) all() iter.Seq[register] {
	return func(yield func(register) bool) {
		for ; s != 0; s &= s - 1 {
			if !yield(register(bits.TrailingZeros64(uint64(s)))) {
				return
			}
		}
	}
}

// instruction is one decoded instruction of either architecture.
type instruction struct {
	address uint64
	// target is the address that the instruction gives relative to itself, or 0.
	target uint64
	offset int64
	// writeback is added to base afterwards.
	writeback     int64
	reads, writes registerSet
	// encoding is the instruction's bytes, with those of a target outside the function cleared.
	encoding [16]byte
	// landingPad is the index of the instruction at which an exception from a call arrives, or 0.
	landingPad int32
	// access encodes a load or a store apart from its address, the same in every form that a
	// linker may give it. It is 0 for the other forms, and for an opAdd that no linker rewrites.
	access uint16
	op     operation
	// reg is the register that is set or stored, and pair the second one of an ldp or stp.
	reg, pair, base register
	length, size    uint8
	// paired is set where a second general-purpose register, or zero, is accessed after the first.
	paired bool
}

// architecture is an instruction set with its calling convention.
type architecture struct {
	// decode fills in the instruction that data starts with, and reports whether it could.
	decode func(i *instruction, data []byte) bool
	// findReferences gives the address of each instruction that may refer to a wanted address. text holds whole functions.
	findReferences func(start uint64, text []byte, wanted *addressSet) []uint64
	// findNearby is slower, and is for whole ranges of constants, which any kind of instruction may refer to.
	findNearby func(start uint64, text []byte, wanted func(address uint64) bool) []uint64
	// flagUse says what an instruction would do with a BOOL.
	flagUse       func(i *instruction) flagUse
	arguments     []register
	result, stack register
	// clobbered are the registers that a call may change. Of these, scratch never hold an argument.
	clobbered, scratch registerSet
	// rewritten is set where linkers move and drop the instructions that build an address.
	rewritten bool
	// returnAddress is the number of bytes that a call pushes.
	returnAddress uint64
}

func architectureOf(name string) *architecture {
	switch name {
	case "arm64", "arm64e", "arm64_32":
		return &arm64
	case "x86_64", "x86_64h":
		return &x86
	default:
		return nil
	}
}
