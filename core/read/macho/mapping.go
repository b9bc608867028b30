package macho

import "io"

// Mapper is a reader that can also map its file into memory, which is much quicker than filling fresh memory with a copy.
type Mapper interface {
	// Map gives a range of the file that stays valid, and that the caller may change without changing the file. It may give nil.
	Map(offset, size int64) []byte
}

// MappingFault is the panic that comes from touching a mapping after its file was cut short. See debug.SetPanicOnFault.
type MappingFault interface{ Addr() uintptr }

// mapRange maps a range if the file allows it and the range is large enough to gain by it. Otherwise it gives nil.
func (f *File) mapRange(s span) []byte {
	const worthMapping = 64 << 10
	if s.size < worthMapping || f.check(s) != nil || s.overlaps(f.encrypted) {
		return nil
	}
	for reader, offset := f.reader, int64(s.offset); ; {
		switch r := reader.(type) {
		case Mapper:
			return r.Map(offset, int64(s.size))
		case *io.SectionReader:
			outer, start, _ := r.Outer()
			reader, offset = outer, start+offset
		default:
			return nil
		}
	}
}
