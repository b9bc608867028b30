package macho

import "encoding/binary"

// stream reads the byte codes of link-edit data. It keeps its first error: past
// the end, or on a malformed number, it gives zeros and sets bad.
type stream struct {
	data []byte
	bad  bool
}

func (s *stream) fail() { s.data, s.bad = nil, true }

func (s *stream) byte() byte {
	if len(s.data) == 0 {
		s.fail()
		return 0
	}
	b := s.data[0]
	s.data = s.data[1:]
	return b
}

func (s *stream) uleb() uint64 {
	value, size := binary.Uvarint(s.data)
	if size <= 0 {
		s.fail()
		return 0
	}
	s.data = s.data[size:]
	return value
}

// skipLEB passes a signed or unsigned number.
func (s *stream) skipLEB() {
	for s.byte()&0x80 != 0 {
		continue
	}
}

func (s *stream) cstring() string {
	name, ok := cstring(s.data)
	if !ok {
		s.fail()
		return ""
	}
	s.data = s.data[len(name)+1:]
	return name
}

// from gives a stream over data from an offset that may be out of range.
func from(data []byte, offset uint64) stream {
	if offset > uint64(len(data)) {
		return stream{bad: true}
	}
	return stream{data: data[offset:]}
}

func (s *stream) uint16() uint64 { return uint64(s.byte()) | uint64(s.byte())<<8 }
func (s *stream) uint32() uint64 { return s.uint16() | s.uint16()<<16 }
func (s *stream) uint64() uint64 { return s.uint32() | s.uint32()<<32 }
