package input

import (
	"compress/bzip2"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"

	"catscan/core/text"
)

// decompress gives the content of a gzip or bzip2 stream. A stream of any other format is its own content.
func decompress(stream io.Reader, format format) (io.Reader, error) {
	switch format {
	case formatGzip:
		return gzip.NewReader(stream)
	case formatBzip2:
		return bzip2.NewReader(stream), nil
	default:
		return stream, nil
	}
}

// readToChecksum reads the rest of a stream, so that its checksum is compared. The zeros with which tar pads its
// compressed output come after that checksum, and are no error.
func readToChecksum(stream io.Reader) error {
	_, err := io.Copy(io.Discard, stream)
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, bzip2.StructuralError("bad magic value in continuation file")) {
		return nil
	}
	return err
}

// addCompressed reads a gzip or bzip2 file that holds a tar archive, and reports one that holds other code.
func (w *walker) addCompressed(file *File, format format, depth int) {
	head := make([]byte, headSize)
	stream, err := decompress(io.NewSectionReader(file.content, 0, file.size), format)
	if err == nil {
		_, _ = io.ReadFull(stream, head) // what is short or damaged is judged by its name
	}
	switch inner := sniff(head); {
	case inner == formatTar || namedLikeTar(file.Location):
		w.addTar(file, format, depth)
	case slices.Contains(mayBeCode, inner):
		w.refuse(file.Location, text.New("archive.compressed", "command", decompressors[format]))
	case file.Given:
		w.refuse(file.Location, text.New("unread.notMachO"))
	}
}

var decompressors = [...]string{formatGzip: "gunzip", formatBzip2: "bunzip2"}

var mayBeCode = []format{formatMachO, formatFat, formatArchive, formatZip, formatGzip, formatBzip2, formatInstaller, formatOtherArchive}

// namedLikeTar recognizes a tar archive whose start is damaged.
func namedLikeTar(location string) bool {
	return slices.ContainsFunc([]string{".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz", ".tbz2"}, func(suffix string) bool {
		return strings.HasSuffix(location, suffix)
	})
}

// otherArchive is a kind of archive that is not read.
type otherArchive struct {
	magic, name string
	// extensions are those by which one is reported inside a folder. Xcode's own data uses some of these formats.
	extensions []string
	// command unpacks one, and tarCommand one that holds a tar archive.
	command, tarCommand string
}

var otherArchives = [...]otherArchive{
	{archiveMagic + "debian-binary", "Debian", []string{".deb", ".ipk"}, "dpkg-deb -x FILE FOLDER", ""},
	{"\xfd7zXZ\x00", "xz", []string{".xz", ".txz"}, "xz -d FILE", "tar -xf FILE"},
	{"\x5d\x00\x00", "LZMA", []string{".lzma", ".tlz"}, "xz -d FILE", "tar -xf FILE"},
	{"\x28\xb5\x2f\xfd", "Zstandard", []string{".zst", ".tzst"}, "zstd -d FILE", "tar -xf FILE"},
	{"\x04\x22\x4d\x18", "LZ4", []string{".lz4"}, "lz4 -d FILE", ""},
	{"\x1f\x9d", "compress", []string{".z"}, "uncompress FILE", "tar -xf FILE"},
	{"LZIP", "lzip", []string{".lz"}, "lzip -d FILE", "tar -xf FILE"},
	{"7z\xbc\xaf\x27\x1c", "7-Zip", []string{".7z"}, "7z x FILE", ""},
	{"Rar!\x1a\x07", "RAR", []string{".rar"}, "unrar x FILE", ""},
	{"07070", "cpio", []string{".cpio"}, "cpio -id < FILE", ""},
	{"pbz", "Apple Archive", []string{".aar", ".yaa"}, "aa extract -i FILE", ""},
	{"AA01", "Apple Archive", []string{".aar", ".yaa"}, "aa extract -i FILE", ""},
}

// dataExtensions are those of files that hold no code, whatever compresses them.
var dataExtensions = []string{".txt", ".log", ".json", ".xml", ".csv", ".html", ".js", ".css", ".map", ".md", ".sql", ".so", ".wasm"}

func otherArchiveOf(head []byte) *otherArchive {
	for i := range otherArchives {
		if magic := otherArchives[i].magic; len(head) >= len(magic) && string(head[:len(magic)]) == magic {
			return &otherArchives[i]
		}
	}
	return nil
}

// mayHoldCode judges a file that was found in a folder by its name. An expanded .pkg keeps its files in Payload.
func (a *otherArchive) mayHoldCode(location string) bool {
	if path.Base(location) == "Payload" {
		return true
	}
	extension := path.Ext(location)
	return slices.Contains(a.extensions, strings.ToLower(extension)) && !slices.Contains(dataExtensions, path.Ext(strings.TrimSuffix(location, extension)))
}

func (a *otherArchive) advice(location string) text.Message {
	command := a.command
	if name := strings.ToLower(path.Base(location)); a.tarCommand != "" && (strings.Contains(name, ".tar.") || strings.HasPrefix(path.Ext(name), ".t")) {
		command = a.tarCommand
	}
	return text.New("archive.other", "format", a.name, "command", command)
}
