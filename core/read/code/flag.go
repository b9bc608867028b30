package code

import (
	"encoding/binary"
	"slices"

	"golang.org/x/arch/x86/x86asm"
)

// A swizzling helper often takes a BOOL, which says whether a selector is that of a class method. This file follows such a flag from
// the caller that gives it to the branch that it decides. A function's own conditions are never evaluated.

// flagOperation is what an instruction would do with a value that is 0 or 1.
type flagOperation uint8

const (
	// flagOther may change the processor's condition, and flagNone does not.
	flagOther flagOperation = iota
	flagNone
	// flagConstant sets the register to 1 if nonzero is set, and else to 0.
	flagConstant
	// flagCopy moves the source to the register, and flagStore moves it to memory.
	flagCopy
	flagStore
	// flagTest makes the source the condition. It copies it too.
	flagTest
	// flagTestOne compares the source with 1, which makes its opposite the condition.
	flagTestOne
	// flagSelect sets the register to whether the condition is as nonzero says, and flagBranch branches if the source is.
	flagSelect
	flagBranch
)

// The sources that are not registers.
const (
	inMemory register = noRegister + 1 + iota
	inCondition
)

type flagUse struct {
	op          flagOperation
	reg, source register
	nonzero     bool
}

func bitOf(kind valueKind, set bool) value {
	if set {
		return value{kind: kind, address: 1}
	}
	return value{kind: kind}
}

// bitIn gives the number or the flag in an instruction's source, or an unknown value.
func (s *state) bitIn(source register, i *instruction) (v value) {
	switch base := s.registers[i.base]; {
	case source == inCondition:
		v = s.condition
	case source != inMemory:
		v = s.registers[source]
	case base.kind == stackValue && i.size <= 4:
		v = s.flags.at(base.address + uint64(i.offset))
	}
	if v.kind != numberValue && v.kind != flagValue {
		return value{}
	}
	return v
}

// stepWithFlags is step for a flow that follows flags. It reports whether a branch may be taken, and whether it may be passed.
func (f *flow) stepWithFlags(s *state, i *instruction) (taken, passed bool) {
	use := f.arch.flagUse(i)
	source, base := s.bitIn(use.source, i), s.registers[i.base]
	decided, holds := source.kind == flagValue, use.nonzero == (source.address != 0)
	f.step(s, i)
	switch use.op {
	case flagOther:
		s.condition = value{}
	case flagConstant:
		s.set(use.reg, bitOf(numberValue, use.nonzero))
		s.condition = value{}
	case flagTest, flagCopy:
		if source.kind != unknownValue {
			s.set(use.reg, source)
		}
		if use.op == flagTest {
			s.condition = source
		}
	case flagTestOne:
		s.condition = bitOf(source.kind, source.kind != unknownValue && source.address == 0)
	case flagStore:
		if source.kind != unknownValue && base.kind == stackValue {
			s.setFlag(base.address+uint64(i.offset), source)
		}
	case flagSelect:
		if decided {
			s.set(use.reg, bitOf(flagValue, holds))
		}
	case flagBranch:
		f.decided = f.decided || decided
		return !decided || holds, !decided || !holds
	case flagNone:
	}
	return true, true
}

// mayTake reports whether a call can be made, since a flag may rule out a tail call on a condition.
func (f *flow) mayTake(s *state, i *instruction) bool {
	if i.op != opBranch {
		return true
	}
	taken, _ := f.stepWithFlags(s.clone(), i)
	return taken
}

func flagUseARM64(i *instruction) flagUse {
	switch w := word(binary.LittleEndian.Uint32(i.encoding[:])); {
	case w.is(0x7fff_ffc0, 0x5280_0000): // mov of 0 or 1
		return flagUse{op: flagConstant, reg: i.reg, nonzero: w.bit(5)}
	case w.is(0xffff_ffe0, 0x3200_03e0), w.is(0x7fff_ffe0, 0x2a1f_03e0): // orr of 1, and mov of the zero register
		return flagUse{op: flagConstant, reg: i.reg, nonzero: w.bit(28)}
	case w.is(0xffff_e000, 0x1200_0000) && w.field(10, 3)%7 == 0, w.is(0xbfff_fc00, 0x1300_1c00): // and with 1 or 0xff, sxtb and uxtb
		return flagUse{op: flagCopy, reg: i.reg, source: w.register(5)}
	case w.is(0xffff_fc00, 0x7100_0000), w.is(0xffff_fc00, 0x7200_0000): // subs with 0, and ands with 1
		return flagUse{op: flagTest, reg: i.reg, source: w.register(5)}
	case w.is(0xffff_fc00, 0x7100_0400): // subs with 1
		return flagUse{op: flagTestOne, source: w.register(5)}
	case w.is(0xffff_efe0, 0x1a9f_07e0): // cset of eq or ne, whose condition is encoded inverted
		return flagUse{op: flagSelect, reg: i.reg, source: inCondition, nonzero: !w.bit(12)}
	case w.is(0xff00_001e, 0x5400_0000): // b.eq and b.ne
		return flagUse{op: flagBranch, source: inCondition, nonzero: w.bit(0)}
	case w.is(0x7e00_0000, 0x3400_0000), w.is(0xfef8_0000, 0x3600_0000): // cbz and cbnz, and tbz and tbnz of bit 0
		return flagUse{op: flagBranch, source: w.register(0), nonzero: w.bit(24)}
	case i.op == opLoad && !i.paired:
		return flagUse{op: flagCopy, reg: i.reg, source: inMemory}
	case i.op == opStore && i.size <= 4:
		return flagUse{op: flagStore, source: i.reg}
	case i.op == opOther, i.op == opCall:
		return flagUse{}
	default:
		return flagUse{op: flagNone}
	}
}

func flagUseX86(i *instruction) flagUse {
	inst, _ := x86asm.Decode(i.encoding[:i.length], 64)
	operand := func(argument x86asm.Arg) register {
		if _, isMemory := argument.(x86asm.Mem); isMemory {
			return inMemory
		}
		if r, _ := argument.(x86asm.Reg); r >= x86asm.AH && r <= x86asm.BH {
			return noRegister
		}
		return generalRegister(argument)
	}
	first, second := operand(inst.Args[0]), operand(inst.Args[1])
	zero, one, same := inst.Args[1] == x86asm.Imm(0), inst.Args[1] == x86asm.Imm(1), inst.Args[0] == inst.Args[1]
	switch op, moves := inst.Op, slices.Contains([]x86asm.Op{x86asm.MOV, x86asm.MOVSX, x86asm.MOVZX}, inst.Op); {
	case moves && first == inMemory:
		return flagUse{op: flagStore, source: second}
	case moves && (zero || one), op == x86asm.XOR && same:
		return flagUse{op: flagConstant, reg: first, nonzero: one}
	case moves:
		return flagUse{op: flagCopy, reg: first, source: second}
	case op == x86asm.AND && one && first != inMemory:
		return flagUse{op: flagTest, reg: first, source: first}
	case op == x86asm.CMP && zero, op == x86asm.TEST && (same || one):
		return flagUse{op: flagTest, reg: noRegister, source: first}
	case op == x86asm.CMP && one:
		return flagUse{op: flagTestOne, source: first}
	case op == x86asm.JE, op == x86asm.JNE:
		return flagUse{op: flagBranch, source: inCondition, nonzero: op == x86asm.JNE}
	case op == x86asm.LEA:
		return flagUse{op: flagNone}
	default:
		return flagUse{}
	}
}
