package code

import (
	"bytes"
	"encoding/binary"
)

// thumbNumber is a number that a register was given, by a movw and a movt or from a literal pool. Adding the pc makes it an address.
type thumbNumber struct {
	value uint32
	// fields are the offsets of what holds it, and mask its bits there.
	fields []int
	mask   uint32
}

// skimThumb reads each instruction as a word whose low half comes first.
func (s *skim) skimThumb() {
	const moveMask, branchMask = 0x70ff_040f, 0x3fff_07ff // a linker also turns a bl into a blx
	var numbers [16]thumbNumber
	pool := map[int]bool{}
	for at := 0; at+2 <= len(s.code); at += 2 {
		w := word(binary.LittleEndian.Uint16(s.code[at:]))
		if pool[at] {
			continue
		}
		isWide := w>>11 >= 0x1d && at+4 <= len(s.code)
		if isWide {
			w = word(binary.LittleEndian.Uint32(s.code[at:]))
		}
		pc := s.start + uint64(at) + 4
		literal := func(distance uint32, size int) (number thumbNumber) {
			first := int(pc&^3-s.start) + int(distance)
			for half := 0; half < size; half += 2 {
				pool[first+half] = true
			}
			if first+4 <= len(s.code) {
				number = thumbNumber{binary.LittleEndian.Uint32(s.code[first:]), []int{first}, 0xffff_ffff}
			}
			return number
		}
		immediate, number := w.field(0, 4)<<12|w.field(10, 1)<<11|w.field(28, 3)<<8|w.field(16, 8), &numbers[w.field(24, 4)]
		switch {
		case w.is(0x8000_fbf0, 0xf240): // movw
			*number = thumbNumber{immediate, []int{at}, moveMask}
		case w.is(0x8000_fbf0, 0xf2c0) && len(number.fields) == 1 && number.mask == moveMask: // movt
			number.value, number.fields = number.value|immediate<<16, append(number.fields, at)
		case w.is(0xf800, 0x4800): // ldr
			numbers[w.field(8, 3)] = literal(4*w.field(0, 8), 4)
		case w.is(0xffff, 0xf8df): // ldr.w
			numbers[w.field(28, 4)] = literal(w.field(16, 12), 4)
		case w.is(0xffbf, 0xed9f): // vldr
			literal(4*w.field(16, 8), 4<<w.field(24, 1))
		case w.is(0xff78, 0x4478): // add the pc
			number = &numbers[w.field(7, 1)<<3|w.field(0, 3)]
			s.addThumbAddress(*number, pc)
			*number = thumbNumber{}
		case w.is(0x8000_f800, 0x8000_f000) && (w.bit(28) || w.bit(30)): // b.w, bl and blx
			s.addCall(at, branchMask, thumbTarget(w, pc))
		}
		if isWide {
			at += 2
		}
	}
	for _, padding := range []string{"\x00\x00", "\xc0\x46", "\x00\xbf", "\x00\x00"} {
		for bytes.HasSuffix(s.masked, []byte(padding)) {
			s.masked = s.masked[:len(s.masked)-2]
		}
	}
}

func (s *skim) addThumbAddress(number thumbNumber, pc uint64) {
	for _, at := range number.fields {
		s.maskField(at, number.mask)
	}
	if len(number.fields) > 0 {
		s.addTarget(uint64(number.value+uint32(pc)), 0)
	}
}

// thumbTarget gives where a branch leads. A blx counts from a whole word.
func thumbTarget(w word, pc uint64) uint64 {
	sign := w.field(10, 1)
	distance := sign<<24 | (1^sign^w.field(29, 1))<<23 | (1^sign^w.field(27, 1))<<22 | w.field(0, 10)<<12 | w.field(16, 11)<<1
	if !w.bit(28) {
		return pc&^3 + uint64(word(distance).signed(0, 25))
	}
	return pc + uint64(word(distance).signed(0, 25))
}

// pastShim sees through the code that a linker adds where Thumb code jumps to ARM code, such as a stub.
func (s *skim) pastShim(address uint64) uint64 {
	const shim = "\xdf\xf8\x04\xc0\xfc\x44\x60\x47" // ldr.w ip, [pc, #4]; add ip, pc; bx ip
	if _, imported := s.file.ImportAt(address); imported {
		return address
	}
	if data := s.file.ReadBytes(address, 12); bytes.HasPrefix(data, []byte(shim)) {
		return uint64(uint32(address) + 8 + binary.LittleEndian.Uint32(data[8:]))
	}
	return address
}
