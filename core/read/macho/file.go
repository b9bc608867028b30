// Package macho reads one thin Mach-O image into the model. go-macho reads the
// load commands; the Objective-C metadata is walked here, a section at a time,
// because go-macho's reader makes one read per field and cannot read objects.
package macho

import (
	"debug/dwarf"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/text"
)

// maxTable bounds any one section or table that is held in memory.
const maxTable = 512 << 20

var le = binary.LittleEndian

// File is an image whose load commands have been read. It reads the rest on
// request, so its reader must stay usable. It is not safe for concurrent use.
type File struct {
	objc.Header
	// AppleLinked is set where the image names Apple's ld as its linker. Old ones name none.
	AppleLinked bool

	reader io.ReaderAt
	size   uint64
	cpu    types.CPU
	flags  types.HeaderFlag

	segments []segment
	sections []section
	// base is the address of the Mach-O header.
	base      uint64
	encrypted span

	rebases                           span
	binds, lazyBinds, exports, chains span
	nlists, strings, externalRelocs   span
	functionStarts, indirectSymbols   span

	// preloaded is what Preload read ahead, and setAside what it kept for OpenCode.
	preloaded, setAside []preloadedSpan
	// codeOpen is set from OpenCode until its result is closed.
	codeOpen bool
	// loading is held while a section is loaded, since copies of one memory share their sections.
	loading sync.Mutex
	// forwardOnly is set for a file that Preload was called on, in which going back is slow.
	forwardOnly bool
	// walked is what is kept of a linked image's memory after Read, for its selectors and its code.
	walked    *memory
	symbols   *symbolTable
	dwarf     *dwarf.Data
	dwarfOnce sync.Once
}

// span is a range of the file.
type span struct{ offset, size uint64 }

func (s span) end() uint64 { return s.offset + s.size }

func (s span) overlaps(other span) bool {
	return s.size > 0 && other.size > 0 && s.offset < other.end() && other.offset < s.end()
}

type segment struct {
	span
	name     string
	address  uint64
	writable bool
	// chainStarts holds the offset of the first chained fixup in each page.
	chainStarts []byte
	pageSize    uint64
}

type section struct {
	span
	segment, name string
	address       uint64
	relocations   span
	flags         types.SectionFlag
	content       Content
	// firstIndirect is the indirect symbol of its first stub or pointer.
	firstIndirect, stubSize uint64
	// onDisk is false for zero-filled sections, and those that a dSYM leaves out.
	onDisk bool
}

// Size is the length of the image in bytes.
func (f *File) Size() int64 { return int64(f.size) }

// Reader gives the image's bytes.
func (f *File) Reader() io.ReaderAt { return f.reader }

// SymbolCount is the number of entries in the symbol table.
func (f *File) SymbolCount() int { return int(f.nlists.size / f.nlistSize()) }

// Encrypted reports whether a part of the image is encrypted.
func (f *File) Encrypted() bool { return f.encrypted.size > 0 }

// HasSection reports whether the image has a section of that name.
func (f *File) HasSection(name string) bool {
	return slices.ContainsFunc(f.sections, func(s section) bool { return s.name == name })
}

// Section is where a section lies in memory.
type Section struct {
	Segment, Name string
	Address, Size uint64
}

// Sections lists the sections in load-command order.
func (f *File) Sections() []Section {
	sections := make([]Section, len(f.sections))
	for i, s := range f.sections {
		sections[i] = Section{Segment: s.segment, Name: s.name, Address: s.address, Size: s.size}
	}
	return sections
}

// check tests that a range lies within the file, before anything is allocated for it.
func (f *File) check(s span) error {
	if s.size > 0 && (s.offset > f.size || s.size > f.size-s.offset) {
		return text.New("unread.outside", "offset", s.offset, "size", s.size)
	}
	return nil
}

// read gives the bytes of a range. The caller may change them.
func (f *File) read(s span) ([]byte, error) {
	if err := f.check(s); err != nil || s.size == 0 {
		return nil, err
	}
	if s.size > maxTable {
		return nil, text.New("unread.tableLimit")
	}
	if s.overlaps(f.encrypted) {
		return nil, errEncrypted
	}
	if data := f.takePreloaded(s); data != nil {
		return data, nil
	}
	if data := f.mapRange(s); data != nil {
		return data, nil
	}
	data := make([]byte, s.size)
	if n, err := f.reader.ReadAt(data, int64(s.offset)); n < len(data) {
		return nil, ReadError(err)
	}
	return data, nil
}

var errEncrypted = errors.New("encrypted")

// ReadError words an error in reading for a user.
func ReadError(err error) text.Message {
	if message, ok := errors.AsType[text.Message](err); ok {
		return message
	}
	if errors.Is(err, errEncrypted) {
		return text.New("unread.encrypted")
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return text.New("unread.truncated")
	}
	return text.New("unread.io", "error", err.Error())
}
