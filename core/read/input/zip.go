package input

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"catscan/core/read/macho"
	"catscan/core/text"
)

func (w *walker) addZip(file *File, depth int) {
	// An Android library holds further archives. Those that lie too deep to be read are no loss.
	if depth > MaxZipDepth && slices.Contains([]string{".jar", ".aar", ".apk"}, path.Ext(file.Location)) {
		return
	}
	archive, problem := openZip(file, depth)
	w.archives = append(w.archives, file)
	if archive == nil {
		w.refuse(file.Location, problem)
		return
	}
	archive.RegisterDecompressor(zip.Deflate, newInflater)
	locked, compresses := false, slices.ContainsFunc(archive.File, shrank)
	for _, entry := range archive.File {
		if w.ctx.Err() != nil {
			return
		}
		location := entryLocation(file, entry.Name)
		w.noteArchiveEntry(location)
		const encrypted = 0x1
		switch mode := entry.Mode(); {
		case mode.IsDir():
		case entry.Flags&encrypted != 0:
			locked = true
		case mode&fs.ModeSymlink != 0:
			w.addZipLink(location, entry)
		case compresses && isMedia(entry) && w.newFile(location).Bundle != "": // outside a bundle, it may be a renamed archive
		default:
			w.addZipEntry(location, entry, file.content, depth)
		}
	}
	if locked {
		w.forgetBundlesIn(file.Location)
		w.refuse(file.Location, text.New("unread.password"))
	}
}

// entryLocation roots an entry's name, which keeps ".." from leading out of the archive.
func entryLocation(archive *File, name string) string {
	return archive.Location + path.Clean("/"+strings.ReplaceAll(name, `\`, "/"))
}

func checkArchiveLimits(file *File, depth int) error {
	switch {
	case depth > MaxZipDepth:
		return text.New("unread.depthLimit", "limit", MaxZipDepth)
	case file.size > MaxArchiveSize:
		return text.New("unread.archiveLimit")
	default:
		return nil
	}
}

func openZip(file *File, depth int) (*zip.Reader, text.Message) {
	switch err := checkArchiveLimits(file, depth); {
	case err != nil:
		return nil, macho.ReadError(err)
	case file.deflated != nil && file.size > MaxInnerZipSize:
		return nil, text.New("unread.innerLimit")
	case file.deflated != nil:
		data, err := inflateAll(file)
		if err != nil {
			return nil, macho.ReadError(err)
		}
		file.content, file.deflated = bytes.NewReader(data), nil
	}
	if readEntryCount(file) > MaxEntries {
		return nil, text.New("unread.entryLimit", "limit", MaxEntries)
	}
	counter := &entryCounter{ReaderAt: file.content, counting: true}
	archive, err := zip.NewReader(counter, file.size)
	counter.counting = false
	if errors.Is(err, errTooManyEntries) || archive != nil && len(archive.File) > MaxEntries {
		return nil, text.New("unread.entryLimit", "limit", MaxEntries)
	}
	if archive == nil {
		return nil, zipError(err)
	}
	// Refuse entries that overlap, as those of a zip bomb do.
	room := uint64(file.size)
	for _, entry := range archive.File {
		if entry.CompressedSize64 > room {
			return nil, text.New("unread.zipSizes")
		}
		room -= entry.CompressedSize64
	}
	return archive, text.Message{}
}

// inflateAll inflates a zip entry into memory. It verifies a large stated size before allocating for it.
func inflateAll(file *File) ([]byte, error) {
	defer file.Release()
	const trusted = 64 << 20
	if file.size > trusted {
		if err := file.deflated.verify(); err != nil {
			return nil, err
		}
	}
	data, err := readAt(file.content, 0, file.size)
	if err != nil {
		return nil, err
	}
	return data, file.deflated.verify()
}

// readEntryCount returns the count in a zip64 end record, or 0. archive/zip gives the count only after loading the
// directory, which takes 200 MB at the limit.
func readEntryCount(file *File) uint64 {
	const tailSize, countAt = 1 << 10, 32
	tail, err := readAt(file.content, max(file.size-tailSize, 0), min(file.size, tailSize))
	record := bytes.LastIndex(tail, []byte("PK\x06\x06"))
	if err != nil || record < 0 || len(tail) < record+countAt+8 || !bytes.HasPrefix(tail[min(record+56, len(tail)):], []byte("PK\x06\x07")) {
		return 0
	}
	return binary.LittleEndian.Uint64(tail[record+countAt:])
}

var errTooManyEntries = errors.New("too many entries")

// entryCounter stops archive/zip from loading a directory far past the limit, whatever the zip states.
type entryCounter struct {
	io.ReaderAt
	counting bool
	entries  int
}

func (c *entryCounter) ReadAt(data []byte, offset int64) (int, error) {
	n, err := c.ReaderAt.ReadAt(data, offset)
	if c.counting {
		// The directory's end is read twice; the exact count is checked afterwards.
		const slack = 10_000
		c.entries += bytes.Count(data[:n], []byte("PK\x01\x02"))
		if c.entries > MaxEntries+slack {
			return 0, errTooManyEntries
		}
	}
	return n, err
}

func (w *walker) addZipLink(location string, entry *zip.File) {
	const maxTarget = 1024
	link := &deflated{entry: entry}
	defer link.release()
	if target, err := readAt(link, 0, int64(min(entry.UncompressedSize64, maxTarget))); err == nil {
		w.addArchiveLink(location, path.Join(path.Dir(location), string(target)))
	}
}

func (w *walker) addZipEntry(location string, entry *zip.File, archive io.ReaderAt, depth int) {
	// Deflate cannot shrink data further than this.
	const maxRatio = 1032
	file := w.newFile(location)
	file.size = int64(entry.UncompressedSize64)
	switch {
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		w.refuse(location, text.New("unread.compression", "method", int(entry.Method)))
		return
	case entry.UncompressedSize64 > entry.CompressedSize64*maxRatio,
		entry.Method == zip.Store && entry.UncompressedSize64 != entry.CompressedSize64:
		w.refuse(location, text.New("unread.zipSizes"))
		return
	case entry.Method == zip.Deflate:
		file.deflated = &deflated{entry: entry}
		file.content = file.deflated
	default:
		offset, err := entry.DataOffset()
		if err != nil {
			w.refuse(location, zipError(err))
			return
		}
		file.content, file.stored = io.NewSectionReader(archive, offset, file.size), entry
	}
	w.add(file, depth)
	file.Release()
}

// Verify compares a zip entry's bytes with its checksum. Any other file has none, and passes.
func (f *File) Verify() error {
	if f.stored == nil {
		return f.deflated.verify()
	}
	const block = 1 << 20 // in a browser each read is costly
	sum := crc32.NewIEEE()
	if _, err := io.CopyBuffer(sum, io.NewSectionReader(f.content, 0, f.size), make([]byte, min(f.size+1, block))); err != nil {
		return zipError(err)
	}
	if sum.Sum32() != f.stored.CRC32 {
		return zipError(zip.ErrChecksum)
	}
	f.stored = nil
	return nil
}

// ReadStoredProblem says what is wrong with the checksum of a zip entry that is not compressed. It spares any other file the cost of inflating.
func (f *File) ReadStoredProblem() text.Message {
	if f.stored != nil {
		if err := f.Verify(); err != nil {
			return macho.ReadError(err)
		}
	}
	return text.Message{}
}

func zipError(err error) text.Message { return text.New("unread.zip", "error", err.Error()) }
