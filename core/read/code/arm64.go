package code

import "encoding/binary"

// arm64 is decoded here, by the instruction classes of Arm's manual. Only the registers and
// the addresses matter, which takes a few masks; a full decoder is many times slower.
var arm64 = architecture{
	decode: decodeARM64, findReferences: findReferencesARM64, findNearby: findNearbyARM64, flagUse: flagUseARM64,
	arguments: []register{0, 1, 2, 3, 4, 5, 6, 7}, result: 0, stack: 31,
	clobbered: 1<<18 - 1 | 1<<30, scratch: 1<<18 - 1<<8, rewritten: true,
}

// word is one arm64 instruction.
type word uint32

func (w word) is(mask, value word) bool     { return w&mask == value }
func (w word) field(low, width uint) uint32 { return uint32(w) >> low & (1<<width - 1) }
func (w word) bit(n uint) bool              { return w>>n&1 != 0 }

func (w word) signed(low, width uint) int64 { return int64(int32(w)<<(32-low-width)) >> (32 - width) }

// registerOrSP reads a register field in which 31 is the stack pointer.
func (w word) registerOrSP(low uint) register { return register(w.field(low, 5)) }

// register reads a register field in which 31 is the zero register.
func (w word) register(low uint) register {
	if r := w.registerOrSP(low); r != 31 {
		return r
	}
	return noRegister
}

// relative gives the target of a branch or a literal load.
func (w word) relative(address uint64, low, width uint) uint64 {
	return address + uint64(4*w.signed(low, width))
}

// adr gives the target of adr or adrp.
func (w word) adr(address uint64) uint64 {
	distance := uint64(w.signed(5, 19)<<2) | uint64(w.field(29, 2))
	if w.bit(31) {
		return address&^0xfff + distance<<12
	}
	return address + distance
}

func decodeARM64(i *instruction, data []byte) bool {
	if len(data) < 4 {
		return false
	}
	w := word(binary.LittleEndian.Uint32(data))
	i.length = 4
	switch {
	case w == 0: // padding, which would trap
		i.op = opStop
	case w.is(0x1c00_0000, 0x1000_0000):
		decodeImmediate(i, w)
	case w.is(0x1c00_0000, 0x1400_0000):
		w = decodeControl(i, w)
	case w.is(0x0a00_0000, 0x0800_0000):
		decodeMemory(i, w)
	case w.is(0x0e00_0000, 0x0a00_0000):
		decodeRegisters(i, w)
	case w.is(0x0e00_0000, 0x0e00_0000):
		decodeVector(i, w)
	default:
		return false
	}
	binary.LittleEndian.PutUint32(i.encoding[:], uint32(w))
	return true
}

func decodeImmediate(i *instruction, w word) {
	i.reg = w.register(0)
	switch class := w.field(23, 3); {
	case class <= 1:
		i.op, i.target = opAddress, w.adr(i.address)
		if w.bit(31) {
			i.op = opPage
		}
	case class == 2 && !w.bit(29): // add and sub that set no flags
		i.op, i.reg, i.base = opAdd, w.registerOrSP(0), w.registerOrSP(5)
		i.offset, i.reads = int64(w.field(10, 12))<<(12*w.field(22, 1)), setOf(i.base)
		if w.bit(30) {
			i.offset = -i.offset
		} else {
			i.access = 1
		}
	case class == 5 && w.field(29, 2) == 3: // movk
		i.reads = setOf(i.reg)
	case class == 5:
	case class == 6 && w.field(29, 2) == 1: // bfm
		i.reads = setOf(i.reg, w.register(5))
	case class == 7: // extr
		i.reads = setOf(w.register(5), w.register(16))
	default:
		i.reads = setOf(w.register(5))
		if class == 4 && w.field(29, 2) != 3 { // and, orr and eor may write the stack pointer
			i.reg = w.registerOrSP(0)
		}
	}
	i.writes = setOf(i.reg)
}

// decodeControl gives the word without the distance of a branch.
func decodeControl(i *instruction, w word) word {
	switch {
	case w.is(0x7c00_0000, 0x1400_0000): // b and bl
		i.op, i.target = opJump, w.relative(i.address, 0, 26)
		if w.bit(31) {
			i.op = opCall
		}
		return w & 0xfc00_0000
	case w.is(0xff00_0000, 0x5400_0000): // b.cond
		i.op, i.target = opBranch, w.relative(i.address, 5, 19)
		return w & 0xff00_001f
	case w.is(0x7e00_0000, 0x3400_0000): // cbz and cbnz
		i.op, i.target, i.reads = opBranch, w.relative(i.address, 5, 19), setOf(w.register(0))
		return w & 0xff00_001f
	case w.is(0x7e00_0000, 0x3600_0000): // tbz and tbnz
		i.op, i.target, i.reads = opBranch, w.relative(i.address, 5, 14), setOf(w.register(0))
		return w & 0xfff8_001f
	case w.is(0xfec0_0000, 0xd600_0000): // br and blr, with or without authentication
		i.op, i.base, i.reads = opJump, w.register(5), setOf(w.register(5))
		if w.bit(21) {
			i.op = opCall
		}
	case w.is(0xfe00_0000, 0xd600_0000), w.is(0xffe0_0000, 0xd420_0000): // ret and brk
		i.op = opStop
	case w == 0xd503_201f:
		i.op = opNop
	case w.is(0xffe0_0000, 0xd520_0000): // mrs
		i.writes = setOf(w.register(0))
	default:
		i.reads = setOf(w.register(0))
	}
	return w
}

func decodeMemory(i *instruction, w word) {
	vector, size, opc := w.field(26, 1), w.field(30, 2), w.field(22, 2)
	if vector == 0 {
		i.reg = w.register(0)
	}
	i.base = w.registerOrSP(5)
	single := func() {
		i.size = 1 << (size | vector&(opc>>1)<<2)
		i.access = uint16(1<<10 | size<<8 | vector<<7 | opc<<5 | w.field(0, 5))
		i.op = opLoad
		if opc == 0 || vector == 1 && opc == 2 {
			i.op = opStore
		} else if vector == 0 && size == 3 && opc == 2 { // prfm names no register
			i.reg = noRegister
		}
	}
	switch {
	case w.is(0x3b00_0000, 0x1800_0000): // a literal, which is described as the same load with an offset would be
		forms := [2][4][2]uint32{{{2, 1}, {3, 1}, {2, 2}, {3, 2}}, {{2, 1}, {3, 1}, {0, 3}, {0, 3}}}
		size, opc = forms[vector][size][0], forms[vector][size][1]
		single()
		i.base, i.target = noRegister, w.relative(i.address, 5, 19)
	case w.is(0x3b00_0000, 0x3900_0000): // an unsigned offset
		single()
		i.offset = int64(w.field(10, 12)) * int64(i.size)
	case w.is(0x3b20_0000, 0x3800_0000): // an unscaled offset
		single()
		i.access = 0
		i.index(w.signed(12, 9), w.field(10, 2))
	case w.is(0x3a00_0000, 0x2800_0000): // ldp and stp
		i.op, i.size = opStore, 4<<(size>>1)
		if w.bit(22) {
			i.op = opLoad
		}
		if vector == 0 {
			i.pair, i.paired = w.register(10), true
			i.index(w.signed(15, 7)*int64(i.size), w.field(23, 2))
		} else {
			i.index(w.signed(15, 7)*(4<<size), w.field(23, 2))
			i.size = 8 << size
		}
	case w.is(0x3b20_0c00, 0x3820_0800): // a register offset, so the address is not known
		single()
		i.reads = setOf(i.base, w.register(16))
		i.access, i.base = 0, noRegister
	case vector == 1: // ld1 and its kin
		i.reads = setOf(i.base)
		if w.bit(23) {
			i.reads, i.writes = setOf(i.base, w.register(16)), setOf(i.base)
		}
	case w.is(0x3f60_0000, 0x0840_0000): // ldar and ldxr
		i.reads, i.writes = setOf(i.base), setOf(i.reg)
	case w.is(0x3f20_0000, 0x0800_0000): // stlr, and stxr with its status
		i.reads, i.writes = setOf(i.base, i.reg), setOf(w.register(16))
	default: // other exclusive and atomic accesses may read or write any register that they name
		i.writes = setOf(i.reg, w.register(16))
		if w.is(0x3f20_0000, 0x0820_0000) {
			i.writes |= setOf(w.register(10))
		}
		i.reads = i.writes | setOf(i.base)
	}
	switch i.op {
	case opLoad:
		i.reads, i.writes = i.reads|setOf(i.base), setOf(i.reg, i.pair)
	case opStore:
		i.reads |= setOf(i.base, i.reg, i.pair)
	default:
	}
}

// index applies an offset in one of the modes: 1 is after the access, and 3 is before it with writeback.
func (i *instruction) index(offset int64, mode uint32) {
	if mode != 1 {
		i.offset = offset
	}
	if mode&1 != 0 {
		i.writeback = offset
	}
}

func decodeRegisters(i *instruction, w word) {
	i.reg, i.reads = w.register(0), setOf(w.register(5), w.register(16))
	switch {
	case w.is(0x7fe0_ffe0, 0x2a00_03e0): // mov
		i.op, i.base = opAdd, w.register(16)
	case w.is(0xffff_c000, 0xdac1_0000): // signing a pointer leaves what it points to
		i.op, i.base, i.reads = opAdd, i.reg, setOf(i.reg, w.register(5))
	case w.is(0x5fe0_0000, 0x5ac0_0000): // one source
		i.reads = setOf(w.register(5))
	case w.is(0x1fe0_0800, 0x1a40_0800): // ccmp with an immediate
		i.reg, i.reads = noRegister, setOf(w.register(5))
	case w.is(0x1fe0_0000, 0x1a40_0000): // ccmp
		i.reg = noRegister
	case w.is(0x1f00_0000, 0x1b00_0000): // three sources
		i.reads |= setOf(w.register(10))
	case w.is(0x3f20_0000, 0x0b20_0000): // add and sub with an extended register may write the stack pointer
		i.reg = w.registerOrSP(0)
	}
	i.writes = setOf(i.reg)
}

// decodeVector finds the few floating-point and vector instructions that use a general-purpose register.
func decodeVector(i *instruction, w word) {
	switch opcode := w.field(16, 3); {
	case w.is(0x5f20_fc00, 0x1e20_0000), w.is(0x5f20_0000, 0x1e00_0000): // conversions and fmov
		if opcode == 2 || opcode == 3 || opcode == 7 {
			i.reads = setOf(w.register(5))
		} else {
			i.writes = setOf(w.register(0))
		}
	case w.is(0xbfe0_ec00, 0x0e00_0c00): // dup and ins
		i.reads = setOf(w.register(5))
	case w.is(0xbfe0_ec00, 0x0e00_2c00): // smov and umov
		i.writes = setOf(w.register(0))
	}
}
