package macho

import (
	"slices"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/text"
)

// parseSegment reads a segment command after its size. word reads an address or
// a size, and reserved is the number of unused bytes that end each section's header.
func (f *File) parseSegment(s stream, word func(*stream) uint64, reserved int) bool {
	const nameSize, smallestSection = 16, 68
	seg := segment{name: s.fixedString(nameSize), address: word(&s)}
	_, seg.span = word(&s), span{word(&s), word(&s)}
	_, protection, count, _ := s.uint32(), types.VmProtection(s.uint32()), s.uint32(), s.uint32()
	seg.writable = protection.Write()
	f.segments = append(f.segments, seg)
	if seg.name == "__TEXT" {
		f.base = seg.address
	}
	f.sections = slices.Grow(f.sections, len(s.data)/smallestSection)
	for ; count > 0 && !s.bad; count-- {
		sec := section{name: s.fixedString(nameSize), segment: s.fixedString(nameSize), address: word(&s)}
		sec.size, sec.offset, _ = word(&s), s.uint32(), s.uint32()
		sec.relocations = s.table(relocationSize)
		sec.flags = types.SectionFlag(s.uint32())
		sec.onDisk = sec.offset != 0 && !sec.flags.IsZerofill() && !sec.flags.IsGbZerofill() && !sec.flags.IsThreadLocalZerofill()
		sec.content = sec.classify()
		sec.firstIndirect, sec.stubSize = s.uint32(), s.uint32()
		s.take(reserved)
		f.sections = append(f.sections, sec)
	}
	return !s.bad
}

func (f *File) checkSegments() error {
	for _, s := range f.segments {
		if f.check(s.span) != nil {
			return text.New("unread.truncated")
		}
	}
	for _, s := range f.sections {
		mapped := func(in segment) bool { return s.address-in.address < in.size }
		if f.Kind != objc.Object && s.onDisk && s.size > 0 && s.isMetadata() && !slices.ContainsFunc(f.segments, mapped) {
			return text.New("unread.pointer", "what", s.name, "address", s.address)
		}
	}
	return nil
}
