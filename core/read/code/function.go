package code

import (
	"bytes"
	"cmp"
	"slices"
)

// maxFunctionSize bounds the work on one function. A larger one is not read.
const maxFunctionSize = 1 << 20

// function is a decoded function with its control flow.
type function struct {
	start, end   uint64
	instructions []instruction
	// startsBlock marks the instructions that are reached other than from the one before.
	startsBlock []bool
	// cases are the blocks that only a jump through a register can reach.
	cases []int
	// hasLoop is set where control can go back to an earlier instruction.
	hasLoop    bool
	exceptions exceptionTable
	// jumpTables are the bytes after the instructions, where some compilers put them.
	jumpTables []byte
}

func (f *function) contains(address uint64) bool { return f.start <= address && address < f.end }

func (f *function) indexOf(address uint64) (int, bool) {
	return slices.BinarySearchFunc(f.instructions, address, func(i instruction, address uint64) int { return cmp.Compare(i.address, address) })
}

// isLocalBranch tells a branch within the function from a tail call.
func (f *function) isLocalBranch(i *instruction) bool {
	return (i.op == opBranch || i.op == opJump && i.size == 0) && f.contains(i.target)
}

// isCall reports whether an instruction is a call or a tail call.
func (f *function) isCall(i *instruction) bool {
	return i.op == opCall || (i.op == opJump || i.op == opBranch) && !f.isLocalBranch(i)
}

// readFunction decodes the function that starts at an address. It gives nil if it cannot. It may use buffer for the instructions.
func (r *Reader) readFunction(address uint64, buffer []instruction) *function {
	start, end, ok := r.file.FindFunction(address)
	if !ok || start != address || end-start > maxFunctionSize {
		return nil
	}
	data := r.file.ReadBytes(start, end-start)
	f := &function{start: start, end: end, instructions: slices.Grow(buffer[:0], len(data)/4+1)}
	var pages [noRegister + 1]uint64
	// Zeros pad a section, and would not decode on x86.
	for codeEnd := end; address < codeEnd && data != nil && len(bytes.TrimLeft(data[address-start:], "\x00")) > 0; {
		f.instructions = append(f.instructions, instruction{})
		i := &f.instructions[len(f.instructions)-1]
		if !r.decode(i, address, data[address-start:]) {
			return nil
		}
		address += uint64(i.length)
		target := i.target
		switch i.op {
		case opPage:
			pages[i.reg] = target
			continue
		case opAdd:
			target = pages[i.base] + uint64(i.offset)
		default:
		}
		// An entry of a jump table is a negative distance, so its top byte is that of no instruction.
		if (i.op == opAddress || i.op == opAdd) && target >= address && target < codeEnd-3 && data[target-start+3] == 0xff {
			codeEnd, f.jumpTables = target, data[target-start:]
		}
	}
	for len(f.instructions) > 0 && f.instructions[len(f.instructions)-1].op == opNop {
		f.instructions = f.instructions[:len(f.instructions)-1]
	}
	f.exceptions = r.readExceptionTable(r.file.FindExceptionTable(start), false)
	if len(f.instructions) == 0 || !f.findBlocks() {
		return nil
	}
	return f
}

// readTransient decodes a function whose instructions last until the next call.
func (r *Reader) readTransient(address uint64) *function {
	f := r.readFunction(address, r.buffer)
	if f != nil {
		r.buffer = f.instructions
	}
	return f
}

func (r *Reader) decode(i *instruction, address uint64, data []byte) bool {
	*i = instruction{address: address, reg: noRegister, pair: noRegister, base: noRegister}
	return r.arch.decode(i, data)
}

// findBlocks reports whether every branch within the function leads to the start of an instruction.
func (f *function) findBlocks() bool {
	f.startsBlock = make([]bool, len(f.instructions)+1)
	f.startsBlock[0] = true
	for n := range f.instructions {
		i := &f.instructions[n]
		target := f.exceptions.landingPad(i.address - f.start)
		switch {
		case f.isLocalBranch(i):
			target = i.target - f.start
		case i.op != opCall || target == 0:
			continue
		}
		index, ok := f.indexOf(f.start + target)
		if !ok && index < len(f.instructions) {
			return false
		}
		f.startsBlock[index] = true
		f.hasLoop = f.hasLoop || index <= n
		if i.op == opCall {
			i.landingPad = int32(index)
		}
	}
	for n := range f.instructions {
		i := &f.instructions[n]
		f.hasLoop = f.hasLoop || i.op == opJump && i.target == 0 && len(f.cases) > 0
		if (i.op == opJump || i.op == opStop) && !f.startsBlock[n+1] && n+1 < len(f.instructions) {
			f.startsBlock[n+1], f.cases = true, append(f.cases, n+1)
		}
	}
	return true
}
