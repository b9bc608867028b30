package input

import (
	"archive/tar"
	"bufio"
	"errors"
	"io"
	"path"
	"slices"

	"catscan/core/text"
)

const tarBlock = 512

// tarWalker finds the files of one tar archive.
type tarWalker struct {
	*walker
	archive *File
	depth   int
	reader  *tar.Reader
	// direct is the whole archive if its entries can be read in place. Otherwise those that matter are kept in memory.
	direct *io.SectionReader
	// room is how many more bytes may be kept in memory.
	room int64
	// end is how far the entries so far reach into direct.
	end int64
}

// addTar adds the files of a tar archive, which may be compressed. A damaged archive gives none: its checksum, which
// comes last, does not say which of them are wrong.
func (w *walker) addTar(file *File, format format, depth int) {
	w.archives = append(w.archives, file)
	before := len(w.files)
	err := checkArchiveLimits(file, depth)
	if err == nil {
		err = w.readTar(file, format, depth)
	}
	if err != nil {
		w.files = w.files[:before]
		w.forgetBundlesIn(file.Location)
		w.refuse(file.Location, tarError(err))
		return
	}
	w.files = append(w.files[:before], withoutReplaced(w.files[before:])...)
}

func (w *walker) readTar(file *File, format format, depth int) error {
	t := &tarWalker{walker: w, archive: file, depth: depth, room: MaxInnerZipSize}
	whole := io.NewSectionReader(file.content, 0, file.size)
	if format == formatTar && file.deflated == nil {
		t.direct, t.reader = whole, tar.NewReader(whole)
		if err := t.readEntries(); err != nil {
			return err
		}
		// A whole archive ends with a block of zeros. Without it, further entries may have been cut off.
		if read, _ := whole.Seek(0, io.SeekCurrent); read < t.end+tarBlock && w.ctx.Err() == nil {
			return io.ErrUnexpectedEOF
		}
		return file.Verify()
	}
	const block = 256 << 10 // in a browser each read is costly
	stream, err := decompress(bufio.NewReaderSize(whole, block), format)
	if err != nil {
		return err
	}
	limited := &io.LimitedReader{R: stream, N: MaxArchiveSize + 1}
	t.reader = tar.NewReader(limited)
	if err = t.readEntries(); err == nil && w.ctx.Err() == nil {
		err = readToChecksum(limited)
	}
	switch {
	case limited.N == 0:
		return text.New("unread.archiveLimit")
	case err != nil:
		return err
	default:
		return file.Verify()
	}
}

func (t *tarWalker) readEntries() error {
	var total int64
	for count := 0; t.ctx.Err() == nil; count++ {
		header, err := t.reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil && !errors.Is(err, tar.ErrInsecurePath): // entryLocation keeps every name inside
			return err
		case count >= MaxEntries:
			return text.New("unread.entryLimit", "limit", MaxEntries)
		case header.Size > MaxArchiveSize-total:
			return text.New("unread.archiveLimit")
		}
		total += header.Size
		if t.direct != nil {
			t.end, _ = t.direct.Seek(0, io.SeekCurrent)
		}
		location := entryLocation(t.archive, header.Name)
		t.noteArchiveEntry(location)
		switch header.Typeflag {
		case tar.TypeSymlink:
			t.addArchiveLink(location, path.Join(path.Dir(location), header.Linkname))
		case tar.TypeLink:
			t.addArchiveLink(location, entryLocation(t.archive, header.Linkname))
		case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
			if err := t.readEntry(location, header); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *tarWalker) readEntry(location string, header *tar.Header) error {
	file := t.newFile(location)
	file.size = header.Size
	sparse := header.Typeflag == tar.TypeGNUSparse || header.PAXRecords["GNU.sparse.realsize"]+header.PAXRecords["GNU.sparse.size"] != ""
	if t.direct != nil && !sparse {
		file.content = io.NewSectionReader(t.direct, t.end, file.size)
		t.end += file.size
		t.add(file, t.depth)
		return nil
	}
	content, before := &buffered{stream: t.reader, size: file.size, room: t.room}, len(t.files)
	file.content = content
	t.add(file, t.depth)
	if slices.ContainsFunc(t.files[before:], func(found *File) bool { return found.Kind != Unreadable }) {
		t.room -= file.size
		return content.readThrough(file.size)
	}
	content.blocks = nil
	return content.err
}

// withoutReplaced keeps the last of the files at each location, as unpacking does.
func withoutReplaced(files []*File) []*File {
	last := make(map[string]*File, len(files))
	for _, file := range files {
		last[file.Location] = file
	}
	return slices.DeleteFunc(slices.Clone(files), func(file *File) bool { return last[file.Location] != file })
}

func tarError(err error) text.Message {
	if message, worded := errors.AsType[text.Message](err); worded {
		return message
	}
	return text.New("archive.damagedTar", "error", err.Error())
}
