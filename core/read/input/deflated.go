package input

import (
	"archive/zip"
	"bufio"
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
)

// deflated reads a compressed zip entry at any offset without keeping its bytes. It inflates up to the offset, and
// starts again to go back.
type deflated struct {
	entry    *zip.File
	stream   *bufio.Reader
	position int64
}

// lookAhead is the largest read that leaves the position unchanged, so that a header can be sniffed and then read.
const lookAhead = 4 << 10

// newInflater reads in large blocks, since in a browser each read is costly.
func newInflater(compressed io.Reader) io.ReadCloser {
	const block = 256 << 10
	size := int64(block)
	if section, ok := compressed.(*io.SectionReader); ok {
		size = min(size, section.Size())
	}
	return flate.NewReader(bufio.NewReaderSize(compressed, int(size)))
}

func (d *deflated) seek(offset int64) error {
	if d.stream == nil || offset < d.position {
		d.release()
		stream, err := d.entry.Open()
		if err != nil {
			return err
		}
		d.stream = bufio.NewReaderSize(stream, lookAhead) // it holds nothing that needs closing
	}
	skipped, err := io.CopyN(io.Discard, d.stream, offset-d.position)
	d.position += skipped
	return err
}

func (d *deflated) ReadAt(data []byte, offset int64) (int, error) {
	if err := d.seek(offset); err != nil {
		return 0, zipError(err)
	}
	if len(data) <= lookAhead {
		if ahead, err := d.stream.Peek(len(data)); err == nil {
			return copy(data, ahead), nil
		}
	}
	n, err := io.ReadFull(d.stream, data)
	d.position += int64(n)
	if err != nil {
		if uint64(d.position) == d.entry.UncompressedSize64 {
			return n, io.EOF
		}
		return n, zipError(err)
	}
	return n, nil
}

var headInflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// readHead inflates only the entry's first bytes. A normal read would fill the inflater's whole window for every asset.
func (d *deflated) readHead(size int64) ([]byte, error) {
	const enough = 1 << 10
	raw, err := d.entry.OpenRaw()
	if err != nil {
		return nil, zipError(err)
	}
	compressed := make([]byte, enough)
	n, _ := io.ReadFull(raw, compressed)
	inflater := headInflaters.Get().(io.Reader)
	defer headInflaters.Put(inflater)
	head := make([]byte, size)
	if inflater.(flate.Resetter).Reset(bytes.NewReader(compressed[:n]), nil) == nil {
		if _, err := io.ReadFull(inflater, head); err == nil {
			return head, nil
		}
	}
	return head, readFull(head, d, 0)
}

// verify reads on to the end, where archive/zip compares the CRC. A nil d has no checksum, and passes.
func (d *deflated) verify() error {
	if d == nil {
		return nil
	}
	defer d.release()
	err := d.seek(d.position)
	if err == nil {
		_, err = io.Copy(io.Discard, d.stream)
	}
	if err != nil {
		return zipError(err)
	}
	return nil
}

func (d *deflated) release() { d.stream, d.position = nil, 0 }
