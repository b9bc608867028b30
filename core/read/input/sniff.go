package input

import (
	"bytes"
	"encoding/binary"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"catscan/core/scene"
	"catscan/core/text"
)

// headSize is how much of a file decides what it is. It ends with the magic of a tar archive.
const headSize, tarMagicAt = 265, 257

type format uint8

const (
	formatUnknown format = iota
	formatMachO
	formatFat
	formatArchive
	formatZip
	formatTar
	formatGzip
	formatBzip2
	formatOtherArchive
	formatLinkMap
	formatJSON
	formatBitcode
	formatBigEndian
	formatThinArchive
	formatSharedCache
	formatELF
	formatPE
	formatLFS
	formatInstaller
	formatAppleDouble
)

const archiveMagic = "!<arch>\n"

var magics = [...]struct {
	prefix string
	format format
}{
	{"\xcf\xfa\xed\xfe", formatMachO}, {"\xce\xfa\xed\xfe", formatMachO},
	{"\xca\xfe\xba\xbe", formatFat}, {"\xca\xfe\xba\xbf", formatFat},
	{archiveMagic, formatArchive}, {"!<thin>\n", formatThinArchive},
	{"PK\x03\x04", formatZip}, {"PK\x05\x06", formatZip}, {"\x1f\x8b\x08", formatGzip}, {"BZh", formatBzip2},
	{"\xde\xc0\x17\x0b", formatBitcode}, {"BC\xc0\xde", formatBitcode},
	{"\xfe\xed\xfa\xce\x00\x00\x00\x12", formatBigEndian}, {"\xfe\xed\xfa\xcf\x01\x00\x00\x12", formatBigEndian},
	{"dyld_v1", formatSharedCache}, {"\x7fELF", formatELF}, {"MZ", formatPE},
	{"version https://git-lfs", formatLFS}, {"xar!", formatInstaller}, {"\x00\x05\x16\x07", formatAppleDouble},
}

// isTar tells the v7 format, which has no magic, by the octal numbers from the mode to the checksum.
func isTar(head []byte) bool {
	const modeAt, checksumAt, typeAt = 100, 148, 156
	switch string(head[min(tarMagicAt, len(head)):]) {
	case "ustar\x0000", "ustar  \x00":
		return true
	case "\x00\x00\x00\x00\x00\x00\x00\x00":
		return len(bytes.Trim(head[checksumAt:typeAt], " \x00")) >= 4 && len(bytes.Trim(head[modeAt:typeAt], "01234567 \x00")) == 0
	default:
		return false
	}
}

func sniff(head []byte) format {
	if isTar(head) {
		return formatTar
	}
	if otherArchiveOf(head) != nil {
		return formatOtherArchive
	}
	for _, magic := range magics {
		if !bytes.HasPrefix(head, []byte(magic.prefix)) {
			continue
		}
		// A Java class shares the magic, and has its version, 45 or more, in place of the count.
		const javaVersion = 45
		if magic.format == formatFat && len(head) >= 8 && binary.BigEndian.Uint32(head[4:]) >= javaVersion {
			return formatUnknown
		}
		return magic.format
	}
	decoded, _, _ := transform.Bytes(textDecoder(), head)
	switch decoded = bytes.TrimSpace(decoded); {
	case bytes.HasPrefix(decoded, []byte("# Path:")):
		return formatLinkMap
	case bytes.HasPrefix(decoded, []byte("{")):
		return formatJSON
	case bytes.IndexAny(decoded, "/`") == 0 && bytes.Contains(decoded, []byte(`"`+scene.Marker+`"`)):
		return formatJSON // a scene after a comment or a Markdown fence, which its error will point out
	default:
		return formatUnknown
	}
}

// textDecoder obeys a byte order mark, and otherwise leaves the bytes alone.
func textDecoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// OpenText reads a text file from its start. Call Release afterwards.
func (f *File) OpenText() io.Reader {
	return transform.NewReader(io.NewSectionReader(f.content, 0, f.size), textDecoder())
}

// whyUnreadable says why a file of an unsupported format cannot be read. It says nothing for an unrelated file in a
// folder, unless the name suggests code: such a file must never be skipped silently.
func whyUnreadable(file *File, format format, head []byte) text.Message {
	asset := !file.Given && file.Bundle != ""
	switch {
	case format == formatBitcode && (file.Given || path.Ext(file.Location) != ".air"): // Metal's shaders are bitcode too
		return text.New("unread.bitcode")
	case format == formatBigEndian:
		return text.New("unread.powerPC")
	case format == formatThinArchive:
		return text.New("unread.thinArchive")
	case format == formatSharedCache:
		return text.New("unread.sharedCache")
	case format == formatInstaller && !asset:
		return text.New("unread.installer")
	case format == formatOtherArchive && !asset && (file.Given || otherArchiveOf(head).mayHoldCode(file.Location)):
		return otherArchiveOf(head).advice(file.Location)
	case !asset && isDiskImage(file):
		return text.New("unread.diskImage")
	case !file.Given && (!namedLikeCode(file) || isHarmless(format, head)):
		return text.Message{}
	case file.size == 0:
		return text.New("unread.empty")
	case format == formatLFS:
		return text.New("unread.lfs")
	case format == formatELF:
		return text.New("unread.elf")
	case format == formatPE:
		return text.New("unread.pe")
	default:
		return text.New("unread.notMachO")
	}
}

// isDiskImage looks at the trailer, since a disk image has no magic at its start.
func isDiskImage(file *File) bool {
	const trailerSize = 512
	if !file.Given {
		return path.Ext(file.Location) == ".dmg"
	}
	trailer, err := readAt(file.content, max(file.size-trailerSize, 0), 4)
	return err == nil && string(trailer) == "koly"
}

// namedLikeCode reports whether a file is named like a library, an archive or a bundle's executable.
func namedLikeCode(file *File) bool {
	name, folder := path.Base(file.Location), path.Dir(file.Location)
	switch path.Ext(name) {
	case ".a", ".dylib", ".ipa":
		return true
	}
	if path.Ext(name) == ".zip" || namedLikeTar(name) {
		return file.Bundle == ""
	}
	if path.Base(path.Dir(folder)) == "Versions" {
		folder = path.Dir(path.Dir(folder))
	}
	folder = path.Base(strings.TrimSuffix(folder, "/Contents/MacOS"))
	return folder == name+".framework" || folder == name+".app" || folder == name+".appex"
}

// isHarmless reports whether a file may have a binary's name without being one: another system's library, Finder's
// metadata, a script, or a symbolic link that was turned into a file.
func isHarmless(format format, head []byte) bool {
	printable := len(head) > 0 && text.Printable(string(head)) == string(head)
	flattenedLink := printable && (bytes.ContainsRune(head, '/') || bytes.HasSuffix(head, []byte(".dylib")) || bytes.HasSuffix(head, []byte(".a")))
	return format == formatELF || format == formatAppleDouble || bytes.HasPrefix(head, []byte("#!")) ||
		bytes.HasPrefix(head, []byte("XSym\n")) || format == formatUnknown && flattenedLink
}
