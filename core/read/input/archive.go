package input

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

const (
	memberHeaderSize = 60
	maxMemberName    = 4 << 10
	maxNameTable     = 16 << 20
	// smallMember is the size up to which reading a member whole is quicker than reading its parts.
	smallMember = 64 << 10
	// maxStreamedMember is the largest member that is buffered from a zip, where going back means inflating again.
	maxStreamedMember = 256 << 20
)

// archive reads an ar file. Go has no well-kept library for one with the BSD
// names and the random access that static libraries need.
type archive struct {
	reader *io.SectionReader
	// bufferUpTo is the largest member that is read in one piece, into buffer.
	bufferUpTo int64
	buffered   *member
	buffer     []byte
}

type member struct {
	archive      *archive
	name         string
	offset, size int64
}

func (m *member) ReadAt(data []byte, offset int64) (int, error) {
	a := m.archive
	if m.size > a.bufferUpTo {
		return io.NewSectionReader(a.reader, m.offset, m.size).ReadAt(data, offset)
	}
	if a.buffered != m {
		a.buffered = nil
		if int64(cap(a.buffer)) < m.size {
			a.buffer = make([]byte, max(m.size, smallMember))
		}
		if err := readFull(a.buffer[:m.size], a.reader, m.offset); err != nil {
			return 0, err
		}
		a.buffered = m
	}
	return bytes.NewReader(a.buffer[:m.size]).ReadAt(data, offset)
}

func (m *member) readFormat() (format, error) {
	magic, err := readAt(m, 0, min(m.size, 8))
	return sniff(magic), err
}

// readMembers yields the archive's members, except its symbol and name tables. It stops after yielding an error.
func (s *Slice) readMembers() iter.Seq2[*member, error] {
	a := &archive{reader: s.reader(), bufferUpTo: smallMember}
	if s.File.deflated != nil {
		a.bufferUpTo = maxStreamedMember
	}
	return func(yield func(*member, error) bool) {
		defer func() { a.buffer, a.buffered = nil, nil }()
		var longNames []byte
		for offset, count := int64(len(archiveMagic)), 0; offset < s.size; count++ {
			m, err := a.readMember(offset, longNames)
			switch {
			case count > MaxEntries:
				err = text.New("unread.entryLimit", "limit", MaxEntries)
			case err == nil && m.name == "//":
				longNames, err = readAt(a.reader, m.offset, min(m.size, maxNameTable))
			}
			if err != nil {
				yield(nil, err)
				return
			}
			table := strings.HasPrefix(m.name, "__.SYMDEF") || m.name == "/" || m.name == "//" || m.name == "/SYM64/"
			if !table && !yield(m, nil) {
				return
			}
			offset = (m.offset + m.size + 1) &^ 1
		}
	}
}

func (a *archive) readMember(offset int64, longNames []byte) (*member, error) {
	header, err := readAt(a.reader, offset, memberHeaderSize)
	if err != nil {
		return nil, err
	}
	damaged := text.New("unread.archive", "offset", uint64(offset))
	m := &member{archive: a, name: strings.TrimRight(string(header[:16]), " "), offset: offset + memberHeaderSize}
	m.size, err = strconv.ParseInt(strings.TrimSpace(string(header[48:58])), 10, 64)
	if err != nil || m.size < 0 || string(header[58:]) != "`\n" {
		return nil, damaged
	}
	if m.size > a.reader.Size()-m.offset {
		return nil, io.EOF
	}
	if digits, bsd := strings.CutPrefix(m.name, "#1/"); bsd { // the name comes before the content
		length, err := strconv.ParseInt(digits, 10, 64)
		if err != nil || length < 0 || length > min(m.size, maxMemberName) {
			return nil, damaged
		}
		name, err := readAt(a.reader, m.offset, length)
		m.name, m.offset, m.size = strings.TrimRight(string(name), "\x00"), m.offset+length, m.size-length
		return m, err
	}
	if !strings.HasPrefix(m.name, "/") {
		m.name = strings.TrimSuffix(m.name, "/")
	} else if at, err := strconv.ParseUint(m.name[1:], 10, 64); err == nil && at < uint64(len(longNames)) { // GNU
		name, _, _ := bytes.Cut(longNames[at:min(at+maxMemberName, uint64(len(longNames)))], []byte("/\n"))
		m.name = string(name)
	}
	return m, nil
}

// errForeignArchive marks a static library for another system. It is reported only if the user named the file.
var errForeignArchive = errors.New("no Mach-O members")

// readArchiveHeader takes the architecture and the platform from the first Mach-O
// member that names both: one written in assembly may name no platform.
func (s *Slice) readArchiveHeader() (objc.Header, error) {
	header := objc.Header{Kind: objc.Archive}
	var problem error
	for m, err := range s.readMembers() {
		var format format
		if err == nil {
			format, err = m.readFormat()
		}
		if err != nil {
			problem = err
			break
		}
		switch format {
		case formatMachO:
			file, err := macho.Open(m, m.size)
			if err != nil {
				problem = text.New("unread.member", "member", m.name, "reason", macho.ReadError(err))
				continue
			}
			header.Arch, header.PointerSize = cmp.Or(header.Arch, file.Arch), cmp.Or(header.PointerSize, file.PointerSize)
			header.Platform, header.MinOS, header.Zippered = file.Platform, file.MinOS, file.Zippered
			if file.Platform != "" {
				return header, nil
			}
		case formatBitcode:
			problem = text.New("unread.bitcode")
		case formatELF:
			if header.Arch == "" {
				return header, errForeignArchive
			}
		}
	}
	switch {
	case header.Arch != "": // Load reports the members' problems
		return header, nil
	case problem == nil && s.Arch == "": // only a slice of a fat library may be empty
		return header, errForeignArchive
	default:
		return header, problem
	}
}
