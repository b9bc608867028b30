package code

import (
	"encoding/binary"
	"slices"

	"catscan/core/read/macho"
)

// A Swift string literal is a tagged count, and a tagged address that lies 32 bytes before its characters.
// On x86 the compiler folds that distance into the lea, which then points into whatever comes before.
const (
	swiftStringBias = 32
	swiftAddressTag = 0x8000_0000_0000_0000
	swiftCountTag   = 0xd000_0000_0000_0000
)

// makesSwiftStrings reports whether an x86 function has a movabs with one of the tags.
func (f *function) makesSwiftStrings() bool {
	return slices.ContainsFunc(f.instructions, func(i instruction) bool {
		number := binary.LittleEndian.Uint64(i.encoding[2:])
		return i.length == 10 && i.encoding[1]&0xf8 == 0xb8 && (number == swiftAddressTag || number&^0xffff_ffff == swiftCountTag)
	})
}

// nodeOfSwiftAddress describes what a lea means in such a function. It is opaque where that may be either of two strings.
func (s *shape) nodeOfSwiftAddress(lea *instruction) *node {
	characters := lea.target + swiftStringBias
	if content, _ := s.file.ContentAt(characters); content != macho.CStrings || s.isWithinString(characters) {
		return s.nodeAt(nodeKey{address: lea.target}, 0)
	}
	index, _ := s.indexOf(lea.address)
	for _, i := range s.instructions[index+1:] {
		writes := i.writes&setOf(lea.reg) != 0
		if isOr := i.length == 3 && i.encoding[1] == 0x09; isOr && (writes || register(i.encoding[0]&4<<1|i.encoding[2]>>3&7) == lea.reg) {
			return s.nodeAt(nodeKey{address: characters}, 0)
		}
		if writes || i.op >= opCall {
			break
		}
	}
	return &node{}
}
