package macho

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	gomacho "github.com/blacktop/go-macho"
	"github.com/blacktop/go-macho/types"

	"catscan/core/objc"
	"catscan/core/text"
)

// parsedCommands are the load commands that go-macho parses. The rest are read here or not at all: go-macho would
// decode every symbol of LC_SYMTAB and every relocation of a segment, and it prints while parsing some others.
var parsedCommands = []types.LoadCmd{
	types.LC_UUID, types.LC_ID_DYLIB, types.LC_RPATH,
	types.LC_LOAD_DYLIB, types.LC_LOAD_WEAK_DYLIB, types.LC_REEXPORT_DYLIB, types.LC_LOAD_UPWARD_DYLIB,
	types.LC_LAZY_LOAD_DYLIB, types.LC_DYLD_INFO, types.LC_DYLD_INFO_ONLY, types.LC_DYLD_CHAINED_FIXUPS,
	types.LC_DYLD_EXPORTS_TRIE, types.LC_ENCRYPTION_INFO, types.LC_ENCRYPTION_INFO_64, types.LC_BUILD_VERSION,
	types.LC_VERSION_MIN_IPHONEOS, types.LC_VERSION_MIN_MACOSX, types.LC_VERSION_MIN_TVOS,
	types.LC_VERSION_MIN_WATCHOS, types.LC_FUNCTION_STARTS,
}

var kinds = map[types.HeaderFileType]objc.Kind{
	types.MH_EXECUTE: objc.Executable, types.MH_DYLIB: objc.Dylib, types.MH_DYLIB_STUB: objc.Dylib,
	types.MH_BUNDLE: objc.Bundle, types.MH_KEXT_BUNDLE: objc.Bundle, types.MH_OBJECT: objc.Object,
	types.MH_DSYM: objc.DSYM,
}

// Open reads the header and the load commands. Its errors are text.Messages.
func Open(reader io.ReaderAt, size int64) (*File, error) {
	f := &File{reader: reader, size: uint64(size)}
	commands, err := f.readCommands()
	if err != nil {
		return nil, ReadError(err)
	}
	parsed, err := parse(commands)
	if err != nil {
		return nil, text.New("unread.commands", "error", err.Error())
	}
	var known bool
	if f.Kind, known = kinds[parsed.Type]; !known {
		return nil, text.New("unread.fileType", "type", uint64(parsed.Type))
	}
	f.cpu, f.flags, f.Arch = parsed.CPU, parsed.Flags, ArchName(parsed.CPU, parsed.SubCPU)
	for _, load := range parsed.Loads {
		f.applyCommand(load)
	}
	f.Interposes = slices.ContainsFunc(f.sections, func(s section) bool { return s.name == "__interpose" || s.flags.IsInterposing() })
	if err := f.checkSegments(); err != nil {
		return nil, err
	}
	return f, nil
}

// parse guards against go-macho, which panics on some damaged commands.
func parse(commands []byte) (parsed *gomacho.File, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return gomacho.NewFile(bytes.NewReader(commands), gomacho.FileConfig{LoadIncluding: parsedCommands})
}

// readCommands gives the header and the load commands, once their sizes have been checked.
func (f *File) readCommands() ([]byte, error) {
	if f.size < types.FileHeaderSize64 {
		return nil, io.EOF
	}
	header, err := f.read(span{0, types.FileHeaderSize64})
	if err != nil {
		return nil, err
	}
	start := uint64(types.FileHeaderSize64)
	switch types.Magic(le.Uint32(header)) {
	case types.Magic64:
		f.PointerSize = 8
	case types.Magic32:
		f.PointerSize, start = 4, types.FileHeaderSize32
	default:
		return nil, text.New("unread.notMachO")
	}
	count, end := le.Uint32(header[16:]), start+uint64(le.Uint32(header[20:]))
	if end > f.size {
		return nil, io.EOF
	}
	rest, err := f.read(span{types.FileHeaderSize64, max(end, types.FileHeaderSize64) - types.FileHeaderSize64})
	if err != nil {
		return nil, err
	}
	commands := slices.Concat(header, rest)[:end]
	for rest = commands[start:]; count > 0; count-- {
		sizeField := streamAt(rest, 4)
		size := sizeField.uint32()
		if size < 8 || size > uint64(len(rest)) || !f.parseRawCommand(rest[:size]) {
			return nil, text.New("unread.commandSize")
		}
		rest = rest[size:]
	}
	return commands, nil
}

// parseRawCommand reads a command that go-macho is not asked for, and reports whether its fields fit in its size.
func (f *File) parseRawCommand(command []byte) bool {
	switch s := streamAt(command, 8); types.LoadCmd(le.Uint32(command)) {
	case types.LC_SEGMENT:
		return f.parseSegment(s, (*stream).uint32, 0)
	case types.LC_SEGMENT_64:
		return f.parseSegment(s, (*stream).uint64, 4)
	case types.LC_SYMTAB:
		f.nlists, f.strings = s.table(f.nlistSize()), s.table(1)
		return !s.bad
	case types.LC_DYSYMTAB:
		s = streamAt(command, 56)
		f.indirectSymbols, f.externalRelocs = s.table(4), s.table(relocationSize)
		return !s.bad
	default:
		return true
	}
}

func (f *File) applyCommand(load gomacho.Load) {
	switch c := load.(type) {
	case *gomacho.UUID:
		f.UUID = c.UUID
	case *gomacho.IDDylib:
		f.InstallName = c.Name
	case *gomacho.Rpath:
		f.RPaths = append(f.RPaths, c.Path)
	case *gomacho.LoadDylib:
		f.addLink(&c.Dylib, objc.Link{})
	case *gomacho.WeakDylib:
		f.addLink(&c.Dylib, objc.Link{Weak: true})
	case *gomacho.ReExportDylib:
		f.addLink(&c.Dylib, objc.Link{Reexport: true})
	case *gomacho.UpwardDylib:
		f.addLink(&c.Dylib, objc.Link{Upward: true})
	case *gomacho.LazyLoadDylib:
		f.addLink(&c.Dylib, objc.Link{Delayed: true})
	case *gomacho.DyldInfo:
		f.setDyldInfo(&c.DyldInfoCmd)
	case *gomacho.DyldInfoOnly:
		f.setDyldInfo(&c.DyldInfoCmd)
	case *gomacho.DyldChainedFixups:
		f.chains = span32(c.Offset, c.Size)
	case *gomacho.DyldExportsTrie:
		f.exports = span32(c.Offset, c.Size)
	case *gomacho.FunctionStarts:
		f.functionStarts = span32(c.Offset, c.Size)
	case *gomacho.EncryptionInfo:
		f.setEncryption(c.CryptID, c.Offset, c.Size)
	case *gomacho.EncryptionInfo64:
		f.setEncryption(c.CryptID, c.Offset, c.Size)
	default:
		f.setPlatform(load)
	}
}

func span32(offset, size uint32) span { return span{uint64(offset), uint64(size)} }

func (f *File) setDyldInfo(c *types.DyldInfoCmd) {
	f.binds, f.lazyBinds = span32(c.BindOff, c.BindSize), span32(c.LazyBindOff, c.LazyBindSize)
	f.rebases, f.exports = span32(c.RebaseOff, c.RebaseSize), cmp.Or(f.exports, span32(c.ExportOff, c.ExportSize))
}

func (f *File) setEncryption(id types.EncryptionSystem, offset, size uint32) {
	if id != 0 {
		f.encrypted = span32(offset, size)
	}
}

// addLink records a dependency. The flags of a dylib_use_command override the kind of the command.
func (f *File) addLink(dylib *gomacho.Dylib, link objc.Link) {
	const useMarker, useSize = 0x1a741800, 28
	if dylib.Timestamp == useMarker && dylib.NameOffset == useSize {
		flags := le.Uint32(dylib.LoadBytes[24:])
		link = objc.Link{Weak: flags&1 != 0, Reexport: flags&2 != 0, Upward: flags&4 != 0, Delayed: flags&8 != 0}
	}
	link.Name = dylib.Name
	f.Links = append(f.Links, link)
}
