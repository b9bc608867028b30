package macho

import "encoding/binary"

// stream reads load commands and link-edit data. It keeps its first error: past
// the end, or on a malformed number, it gives zeros and sets bad.
type stream struct {
	data []byte
	bad  bool
}

func (s *stream) fail() { s.data, s.bad = nil, true }

func (s *stream) byte() byte { return s.take(1)[0] }

func (s *stream) uleb() uint64 {
	value, size := binary.Uvarint(s.data)
	if size <= 0 {
		s.fail()
		return 0
	}
	s.data = s.data[size:]
	return value
}

func (s *stream) sleb() (value int64) {
	for shift := 0; ; shift += 7 {
		next := s.byte()
		if next&0x80 == 0 {
			return value | int64(int8(next<<1)>>1)<<shift
		}
		value |= int64(next&0x7f) << shift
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

// streamAt gives a stream over data from an offset that may be out of range.
func streamAt(data []byte, offset uint64) stream {
	if offset > uint64(len(data)) {
		return stream{bad: true}
	}
	return stream{data: data[offset:]}
}

// take gives the next bytes, of which there are at most 16.
func (s *stream) take(size int) []byte {
	if size > len(s.data) {
		s.fail()
		return zeros[:size]
	}
	taken := s.data[:size]
	s.data = s.data[size:]
	return taken
}

var zeros [16]byte

func (s *stream) uint16() uint64 { return uint64(le.Uint16(s.take(2))) }
func (s *stream) uint32() uint64 { return uint64(le.Uint32(s.take(4))) }
func (s *stream) uint64() uint64 { return le.Uint64(s.take(8)) }

// fixedString reads a name that is padded with zeros, or fills its field.
func (s *stream) fixedString(size int) string {
	field := s.take(size)
	if name, ok := cstring(field); ok {
		return name
	}
	return string(field)
}

// table reads a file offset and a number of entries.
func (s *stream) table(entrySize uint64) span { return span{s.uint32(), s.uint32() * entrySize} }
