package code

import (
	"bytes"
	"encoding/binary"

	"catscan/core/read/macho"
)

// skim describes a function of 32-bit ARM or i386, whose instructions are not decoded in full. It finds
// the few that hold an address, clears those fields, and keeps every other byte. That tells functions apart
// and matches an object to its image. It follows no path, so it does not prove two definitions the same.
type skim struct {
	*Reader
	start uint64
	// code is the file's, and masked the copy in which the fields are cleared.
	code, masked []byte
	children     []*node
	// unseen holds the fields of an object that have not been found yet, each with its Callee.
	unseen map[uint64]uint64
	failed bool
}

// skimFunction fills in a function's node, and reports whether it could.
func (r *Reader) skimFunction(n *node) bool {
	start, end, ok := r.file.FindFunction(n.address)
	if !ok || start != n.address || end-start > maxFunctionSize {
		return false
	}
	s := skim{Reader: r, start: start, code: r.file.ReadBytes(start, end-start), unseen: map[uint64]uint64{}}
	s.masked = bytes.Clone(s.code)
	for _, field := range r.file.ReadCodeFields(start, end) {
		s.unseen[field.Address] = field.Callee
	}
	switch {
	case r.image.Arch == "i386":
		s.skimI386()
	case r.file.IsThumb(start):
		s.skimThumb()
	default:
		return false
	}
	if r.image.Arch == "i386" || r.image.Arch == "armv7k" { // elsewhere a function takes the address of its table
		s.addCaught(r.readExceptionTable(r.file.FindExceptionTable(start), false))
	}
	n.label, n.children = string(s.masked), s.children
	return !s.failed && len(s.masked) > 0 && len(s.unseen) == 0
}

// maskField clears the bits of a mask in the four bytes at an offset.
func (s *skim) maskField(at int, mask uint32) {
	binary.LittleEndian.PutUint32(s.masked[at:], binary.LittleEndian.Uint32(s.masked[at:])&^mask)
	delete(s.unseen, s.start+uint64(at))
}

func (s *skim) contains(address uint64) bool { return address-s.start < uint64(len(s.code)) }

// addCall records a branch that leaves the function, whose distance is in the field at an offset.
func (s *skim) addCall(at int, mask uint32, target uint64) {
	callee, relocated := s.unseen[s.start+uint64(at)]
	if callee != 0 {
		target = callee
	} else if !relocated && s.contains(target) && target != s.start {
		return
	}
	s.maskField(at, mask)
	s.addTarget(s.pastShim(target), 0)
}

func (s *skim) addTarget(address uint64, size uint8) {
	content, section := s.file.ContentAt(address)
	if section == "__gcc_except_tab" {
		s.addCaught(s.readExceptionTable(address, true))
		return
	}
	if content == macho.Stubs {
		address = s.file.ReadIndirect(s.file.CodeAddress(address))
	}
	s.children = append(s.children, s.nodeAt(nodeKey{address, size}, 0))
}

func (s *skim) addCaught(table exceptionTable) {
	s.children, s.failed = append(s.children, s.caughtNodes(table)...), s.failed || table.unreadable
}
