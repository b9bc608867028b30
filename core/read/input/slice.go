package input

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// Slice is one architecture of a Binary.
type Slice struct {
	objc.Header
	File *File
	// MachO is nil for a static library.
	MachO *macho.File
	// Problem says why even the Header could not be read.
	Problem text.Message

	offset, size int64
	opened       bool
}

// findSlices lists the architectures. It returns false for a static library of another system.
func (f *File) findSlices(format format, head []byte) bool {
	var err error
	if format == formatFat {
		f.slices, f.Problem = f.readFatTable(head)
	} else {
		thin := &Slice{File: f, size: f.size}
		err = thin.open()
		f.slices, f.Problem = []*Slice{thin}, thin.Problem
	}
	if f.Problem.IsZero() {
		f.Kind = Binary
	}
	return !errors.Is(err, errForeignArchive)
}

// readFatTable reads a fat file's table of slices. go-macho would parse every slice whole, and fails on static
// libraries.
func (f *File) readFatTable(head []byte) ([]*Slice, text.Message) {
	const headerSize = 8
	be := binary.BigEndian
	if len(head) < headerSize {
		return nil, text.New("unread.truncated")
	}
	wide, entrySize := types.Magic(be.Uint32(head)) == types.MagicFat64, 20
	if wide {
		entrySize = 32
	}
	table, err := readAt(f.content, headerSize, int64(be.Uint32(head[4:]))*int64(entrySize))
	if err != nil {
		return nil, macho.ReadError(err)
	}
	var found []*Slice
	for entry := range slices.Chunk(table, entrySize) {
		offset, size := uint64(be.Uint32(entry[8:])), uint64(be.Uint32(entry[12:]))
		if wide {
			offset, size = be.Uint64(entry[8:]), be.Uint64(entry[16:])
		}
		if offset > uint64(f.size) || size > uint64(f.size)-offset {
			return nil, text.New("unread.truncated")
		}
		slice := &Slice{File: f, offset: int64(offset), size: int64(size)}
		slice.Arch = macho.ArchName(types.CPU(be.Uint32(entry)), types.CPUSubtype(be.Uint32(entry[4:])))
		found = append(found, slice)
	}
	if len(found) == 0 {
		return nil, text.New("unread.notMachO")
	}
	slices.SortStableFunc(found, func(a, b *Slice) int { return cmp.Compare(ArchRank(a.Arch), ArchRank(b.Arch)) })
	return found, text.Message{}
}

// ArchRank orders architectures by preference, unknown ones last.
func ArchRank(arch string) int {
	if rank := slices.Index(objc.Archs, arch); rank >= 0 {
		return rank
	}
	return len(objc.Archs)
}

// Archs lists a Binary's architectures, the preferred one first.
func (f *File) Archs() []string {
	archs := make([]string, len(f.slices))
	for i, slice := range f.slices {
		archs[i] = slice.Arch
	}
	return archs
}

// OpenSlice returns one architecture with its Header or its Problem, or nil if the file lacks it. The first call reads the
// header.
func (f *File) OpenSlice(arch string) *Slice {
	for _, slice := range f.slices {
		if slice.Arch == arch && f.Kind == Binary {
			if !slice.opened {
				_ = slice.open() // the error is in slice.Problem
				f.Release()
			}
			return slice
		}
	}
	return nil
}

// ProbeDSYM reports whether the file holds another image's symbols.
func (f *File) ProbeDSYM() bool {
	return f.Kind == Binary && f.OpenSlice(f.slices[0].Arch).Kind == objc.DSYM
}

// Size is the slice's length in bytes.
func (s *Slice) Size() int64 { return s.size }

func (s *Slice) reader() *io.SectionReader {
	return io.NewSectionReader(s.File.content, s.offset, s.size)
}

// open reads the Header. It returns any error, and also words it in Problem.
func (s *Slice) open() error {
	s.opened = true
	header, err := s.readHeader()
	switch {
	case errors.Is(err, errForeignArchive):
		s.Problem = text.New("unread.foreignArchive")
	case err != nil:
		s.Problem = macho.ReadError(err)
	default:
		header.Arch = cmp.Or(s.Arch, header.Arch)
		s.Header = header
	}
	return err
}

func (s *Slice) readHeader() (header objc.Header, err error) {
	if s.size > MaxImageSize {
		return header, text.New("unread.imageLimit")
	}
	magic, err := readAt(s.reader(), 0, min(s.size, int64(len(archiveMagic))))
	if err != nil {
		return header, err
	}
	switch sniff(magic) {
	case formatArchive:
		return s.readArchiveHeader()
	case formatBitcode:
		return header, text.New("unread.bitcode")
	case formatBigEndian:
		return header, text.New("unread.powerPC")
	default:
		if s.MachO, err = macho.Open(s.reader(), s.size); err != nil {
			return header, err
		}
		return s.MachO.Header, nil
	}
}

// Preload reads a Mach-O slice's metadata front to back, if the file is one in which going back is slow.
// withCode keeps its code in memory too, which saves a second pass.
func (s *Slice) Preload(withCode bool) {
	if s.File.deflated != nil {
		s.MachO.Preload(withCode)
	}
}

// Loaded is an image with its Mach-O files, from which symbols and code are read later.
type Loaded struct {
	// Image is nil where nothing could be read.
	Image *objc.Image
	Slice *Slice
	// Objects has a file for each of Image.Objects().
	Objects []*macho.File
	// Problem says what is missing from Image.
	Problem text.Message
}

// Load reads the metadata into an image. Slices may be loaded in parallel. withCode is as in Preload.
func (s *Slice) Load(withCode bool) (loaded *Loaded) {
	s.File.reading.Lock()
	defer s.File.reading.Unlock()
	defer s.File.Release()
	loaded = &Loaded{Slice: s}
	defer recoverAsProblem(&loaded.Problem)
	if s.Kind == objc.Archive {
		s.loadArchive(loaded)
	} else {
		s.Preload(withCode)
		loaded.Objects = []*macho.File{s.MachO}
		loaded.Image, loaded.Problem = s.MachO.Read()
	}
	if loaded.Image == nil {
		return loaded
	}
	if err := s.File.Verify(); err != nil {
		return &Loaded{Slice: s, Problem: macho.ReadError(err)}
	}
	loaded.Image.Arch = s.Arch
	return loaded
}

// recoverAsProblem, when deferred, turns a panic into a problem, so that a bug in reading one image does not lose the
// others.
func recoverAsProblem(problem *text.Message) {
	switch cause := recover().(type) {
	case nil:
	case macho.MappingFault:
		*problem = text.New("unread.truncated")
	default:
		*problem = text.New("unread.internal", "error", fmt.Sprint(cause))
	}
}

// SetPath names the image, which can be done only once it is known which files are used.
func (l *Loaded) SetPath(path string) {
	if l.Image != nil {
		l.Image.Path = path
		for _, member := range l.Image.Members {
			member.Path = path
		}
	}
}
