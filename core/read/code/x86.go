package code

import (
	"encoding/binary"

	"golang.org/x/arch/x86/x86asm"
)

// The registers that the calling convention names, by their encoding.
const (
	rax, rcx, rdx, rsp, rbp, rsi, rdi register = 0, 1, 2, 4, 5, 6, 7
	r8, r9                            register = 8, 9
)

var x86 = architecture{
	decode: decodeX86, findReferences: findReferencesX86, findNearby: findNearbyX86, flagUse: flagUseX86,
	arguments: []register{rdi, rsi, rdx, rcx, r8, r9}, result: rax, stack: rsp,
	clobbered: 1<<rax | 1<<rcx | 1<<rdx | 1<<rsi | 1<<rdi | 0xf<<r8, returnAddress: 8,
}

// generalRegister gives the register of which an operand is all or a part.
func generalRegister(operand x86asm.Arg) register {
	switch r, _ := operand.(x86asm.Reg); {
	case r >= x86asm.AX && r <= x86asm.R15:
		return register(r-x86asm.AX) % 16
	case r >= x86asm.AH && r <= x86asm.R15B:
		return register(r - x86asm.AH)
	case r >= x86asm.AL && r <= x86asm.BL:
		return register(r - x86asm.AL)
	default:
		return noRegister
	}
}

// wholeRegister gives the register of a 64-bit operand, which alone can hold an address.
func wholeRegister(operand x86asm.Arg) register {
	if r, _ := operand.(x86asm.Reg); r >= x86asm.RAX && r <= x86asm.R15 {
		return register(r - x86asm.RAX)
	}
	return noRegister
}

// vectorPrefixes has the length of each prefix of AVX, by its first byte.
var vectorPrefixes = [256]uint8{0xc5: 2, 0xc4: 3, 0x62: 4}

// decodeWhole makes up for what the decoder gets wrong or lacks, among the instructions that compilers use.
func decodeWhole(data []byte) (x86asm.Inst, error) {
	switch {
	case len(data) > 3 && data[0] == 0xc5 && data[2] == 0x77: // vzeroupper has no ModRM, but would be given one
		data = data[:3]
	case len(data) > 4 && data[0] == 0xc4 && data[1]&0x1f == 1 && data[3] == 0x77:
		data = data[:4]
	case len(data) > 4 && data[0] == 0xc4 && data[1]&0x1f >= 2 && data[3] >= 0xf0:
		return decodeBitManipulation(data)
	}
	inst, err := x86asm.Decode(data, 64)
	if inst.Op == x86asm.FLD && inst.MemBytes == 0 {
		inst.MemBytes = 10
	}
	return inst, err
}

// decodeBitManipulation decodes shlx and its kin as the add or, for rorx, the imul that has the same operands.
func decodeBitManipulation(data []byte) (x86asm.Inst, error) {
	const shorter, add, imul = 2, 0x03, 0x6b
	plain := append([]byte{0x40 | data[2]>>7<<3 | ^data[1]>>5, add}, data[4:min(len(data), 11)]...)
	if data[1]&0x1f == 3 {
		plain[1] = imul
	}
	inst, err := x86asm.Decode(plain, 64)
	inst.Len, inst.PCRelOff = inst.Len+shorter, inst.PCRelOff+shorter
	if writesThird := data[3] == 0xf3 || data[3] == 0xf6; writesThird { // blsr and mulx, to the register in their prefix
		inst.Op, inst.Args[1], inst.Args[2] = x86asm.XADD, x86asm.RAX+x86asm.Reg(^data[2]>>3&15), inst.Args[1]
	}
	return inst, err
}

func decodeX86(i *instruction, data []byte) bool {
	inst, err := decodeWhole(data)
	if err != nil || inst.Op == 0 {
		return false
	}
	i.length, i.size = uint8(inst.Len), uint8(inst.MemBytes)
	copy(i.encoding[:], data[:inst.Len])
	next := i.address + uint64(inst.Len)
	for _, operand := range inst.Args {
		switch operand := operand.(type) {
		case x86asm.Reg:
			i.reads |= setOf(wholeRegister(operand))
		case x86asm.Rel:
			i.target = next + uint64(operand)
		case x86asm.Mem:
			// The decoder does not report that an AVX operand is relative. Its distance follows the prefix, the opcode and ModRM.
			if prefix := vectorPrefixes[data[0]]; prefix > 0 && data[prefix+1]&0xc7 == 5 {
				operand.Base, inst.PCRelOff, inst.PCRel = x86asm.RIP, int(prefix)+2, 4
			}
			i.reads |= setOf(wholeRegister(operand.Base), wholeRegister(operand.Index))
			if operand.Base == x86asm.RIP {
				i.target = next + uint64(int32(operand.Disp))
			} else if operand.Index == 0 {
				i.base, i.offset = wholeRegister(operand.Base), int64(int32(operand.Disp))
			}
		}
	}
	if i.target != 0 {
		if inst.PCRel == 0 {
			return false
		}
		clear(i.encoding[inst.PCRelOff:][:inst.PCRel])
	}
	classifyX86(i, &inst)
	return true
}

func classifyX86(i *instruction, inst *x86asm.Inst) {
	first, second := inst.Args[0], inst.Args[1]
	_, toMemory := first.(x86asm.Mem)
	_, fromMemory := second.(x86asm.Mem)
	_, relative := first.(x86asm.Rel)
	immediate, hasImmediate := second.(x86asm.Imm)
	i.writes = setOf(generalRegister(first))
	switch op := inst.Op; {
	case op == x86asm.NOP:
		i.op, i.writes = opNop, 0
	case op == x86asm.RET, op == x86asm.UD2, op == x86asm.INT, op == x86asm.HLT:
		i.op = opStop
	case op == x86asm.CALL, op == x86asm.JMP:
		i.op, i.writes = opJump, 0
		if op == x86asm.CALL {
			i.op = opCall
		}
		i.base = wholeRegister(first)
	case relative:
		i.op = opBranch
	case op == x86asm.CMP, op == x86asm.TEST, op == x86asm.BT:
		i.writes = 0
	case op == x86asm.PUSH:
		i.op, i.reg, i.base, i.writes = opStore, wholeRegister(first), rsp, 0
		i.offset, i.writeback, i.size = -8, -8, 8
	case op == x86asm.POP:
		i.op, i.reg, i.base, i.writeback, i.size = opLoad, wholeRegister(first), rsp, 8, 8
	case op == x86asm.LEA && wholeRegister(first) != noRegister:
		i.op, i.reg = opAdd, wholeRegister(first)
		if i.target != 0 {
			i.op = opAddress
		}
	case op == x86asm.MOV && fromMemory:
		i.op, i.reg = opLoad, wholeRegister(first)
	case op == x86asm.MOV && wholeRegister(first) != noRegister && !hasImmediate:
		i.op, i.reg, i.base = opAdd, wholeRegister(first), wholeRegister(second)
	case op == x86asm.MOV && toMemory:
		i.op, i.reg = opStore, wholeRegister(second)
	case (op == x86asm.ADD || op == x86asm.SUB) && hasImmediate && wholeRegister(first) != noRegister:
		i.op, i.reg, i.base, i.offset = opAdd, wholeRegister(first), wholeRegister(first), int64(immediate)
		if op == x86asm.SUB {
			i.offset = -i.offset
		}
	case op == x86asm.XCHG, op == x86asm.XADD:
		i.writes |= setOf(generalRegister(second))
	case op == x86asm.LEAVE:
		i.writes = setOf(rsp, rbp)
	case writesImplicitly(inst):
		i.writes |= setOf(rax, rcx, rdx, rsi, rdi)
	}
	if i.op == opOther && toMemory && inst.Op != x86asm.CMP && inst.Op != x86asm.TEST {
		i.op = opStore
	}
}

func writesImplicitly(inst *x86asm.Inst) bool {
	switch inst.Op {
	case x86asm.IMUL:
		return inst.Args[1] == nil
	case x86asm.MUL, x86asm.DIV, x86asm.IDIV, x86asm.CDQ, x86asm.CQO, x86asm.CDQE, x86asm.CWDE, x86asm.CMPXCHG, x86asm.CMPXCHG16B,
		x86asm.MOVSB, x86asm.MOVSD, x86asm.MOVSQ, x86asm.STOSB, x86asm.STOSD, x86asm.STOSQ, x86asm.CPUID, x86asm.RDTSC, x86asm.SYSCALL:
		return true
	default:
		return false
	}
}

// findReferencesX86 reads four bytes at every offset as a distance, since instructions have no fixed length.
func findReferencesX86(start uint64, text []byte, wanted *addressSet) (found []uint64) {
	for at := 1; at+4 <= len(text); at++ {
		target := start + uint64(at+4) + uint64(int32(binary.LittleEndian.Uint32(text[at:])))
		if wanted.words.at(uint32(target>>2)) != 0 && wanted.has(target) {
			found = append(found, start+uint64(at))
		}
	}
	return found
}
