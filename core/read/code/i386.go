package code

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/arch/x86/x86asm"

	"catscan/core/read/macho"
)

// skimI386 knows that a function calls its next instruction to learn where it is, and counts its addresses from there.
func (s *skim) skimI386() {
	var base uint64
	// computed holds the registers that were given something else since the last jump or call.
	computed := map[x86asm.Reg]bool{}
	// Jump tables may follow the instructions, and padding follows everything.
	end, tables := 0, len(s.code)
	for at := 0; at < tables && len(bytes.TrimLeft(s.code[at:], "\x00")) > 0; {
		inst, err := x86asm.Decode(s.code[at:tables], 32)
		if err != nil {
			s.failed = true
			return
		}
		next := s.start + uint64(at+inst.Len)
		for _, operand := range inst.Args {
			switch operand := operand.(type) {
			case x86asm.Rel:
				if _, relocated := s.unseen[next-4]; inst.Op == x86asm.CALL && operand == 0 && !relocated {
					base = next
				} else if inst.PCRel == 4 {
					s.addCall(at+inst.PCRelOff, 0xffff_ffff, next+uint64(operand))
				}
			case x86asm.Mem:
				field := bytes.Index(s.code[at:at+inst.Len], binary.LittleEndian.AppendUint32(nil, uint32(operand.Disp)))
				target := uint64(uint32(base) + uint32(operand.Disp))
				switch {
				case base == 0 || field < 0 || operand.Base == x86asm.ESP || operand.Base == x86asm.EBP || operand.Disp == 0:
				case computed[operand.Base] && (operand.Scale != 1 || computed[operand.Index]):
				case operand.Index != 0 && s.contains(target) && target >= next && inst.Op != x86asm.LEA:
					tables = min(tables, int(target-s.start))
				case s.mayBeAddress(s.start+uint64(at+field), target, inst.Op == x86asm.LEA):
					s.maskField(at+field, 0xffff_ffff)
					if operand.Index != 0 { // it indexes a table, of which any part may be read
						inst.MemBytes = 0
					}
					s.addTarget(target, uint8(inst.MemBytes))
				}
			}
		}
		noteComputed(computed, &inst)
		at += inst.Len
		if inst.Op != x86asm.NOP {
			end = at
		}
	}
	// An entry of a jump table is a distance from the base to an instruction.
	data := s.masked[tables:]
	s.masked = s.masked[:end:end]
	for ; len(data) >= 4 && base+uint64(binary.LittleEndian.Uint32(data))-s.start < uint64(end) && binary.LittleEndian.Uint32(data) != 0; data = data[4:] {
		s.masked = append(s.masked, data[:4]...)
	}
}

// noteComputed knows that the base only comes into a register from the stack or from another register.
func noteComputed(computed map[x86asm.Reg]bool, inst *x86asm.Inst) {
	written, _ := inst.Args[0].(x86asm.Reg)
	source, fromMemory := inst.Args[1].(x86asm.Mem)
	switch inst.Op {
	case x86asm.JMP, x86asm.RET, x86asm.CALL, x86asm.UD2:
		clear(computed)
	case x86asm.ADD, x86asm.SUB, x86asm.IMUL, x86asm.LEA:
		computed[written] = written != 0
	case x86asm.MOV:
		computed[written] = fromMemory && source.Base != x86asm.ESP && source.Base != x86asm.EBP
	default:
		delete(computed, written)
	}
}

// mayBeAddress tells an address from the offset of a struct's field. An object says which it is. In a linked image an address leads to data or to a function's start.
func (s *skim) mayBeAddress(field, target uint64, isTaken bool) bool {
	if _, relocated := s.unseen[field]; s.image.Kind.Static() {
		return relocated
	}
	if content, _ := s.file.ContentAt(target); content != macho.Instructions {
		return content != macho.Opaque && content != macho.Stubs
	}
	start, _, _ := s.file.FindFunction(target)
	return isTaken && start == target
}
