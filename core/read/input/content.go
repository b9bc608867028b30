package input

import (
	"errors"
	"io"
	"io/fs"
	"runtime"
	"sync"
)

// content is a file's bytes, opened when first read.
type content interface {
	io.ReaderAt
	// head gives the first bytes as cheaply as it can.
	head(size int) ([]byte, error)
	// streamed reports whether going back means starting again.
	streamed() bool
	// verify holds what was read against a checksum, where there is one.
	verify() error
	release()
}

// seekable is content that needs nothing but its ReaderAt.
type seekable struct{ io.ReaderAt }

func (s seekable) head(size int) ([]byte, error) { return readAt(s, 0, int64(size)) }
func (seekable) streamed() bool                  { return false }
func (seekable) verify() error                   { return nil }
func (seekable) release()                        {}

func readAt(reader io.ReaderAt, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	return data, fill(data, reader, offset)
}

func fill(data []byte, reader io.ReaderAt, offset int64) error {
	if len(data) == 0 {
		return nil
	}
	if n, err := reader.ReadAt(data, offset); n < len(data) {
		return err
	}
	return nil
}

// plainFile is closed between uses, since a folder can hold more files than a process may open.
type plainFile struct {
	seekable
	fsys fs.FS
	name string
	// opening guards file: a zip's entries are read in parallel.
	opening sync.Mutex
	file    fs.File
}

func (p *plainFile) open() (fs.File, error) {
	p.opening.Lock()
	defer p.opening.Unlock()
	if p.file == nil {
		file, err := p.fsys.Open(p.name)
		if err != nil {
			return nil, err
		}
		p.file = file
	}
	return p.file, nil
}

func (p *plainFile) size() (int64, error) {
	file, err := p.open()
	if err != nil {
		return 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

func (p *plainFile) ReadAt(data []byte, offset int64) (int, error) {
	file, err := p.open()
	if err != nil {
		return 0, err
	}
	reader, ok := file.(io.ReaderAt)
	if !ok {
		return 0, errors.ErrUnsupported
	}
	return readShared(reader, data, offset)
}

// readShared gives half of a large read to another core: most of its time goes
// to the kernel's mapping of fresh memory.
func readShared(reader io.ReaderAt, data []byte, offset int64) (int, error) {
	const worthSharing = 1 << 20
	if len(data) < worthSharing || runtime.GOMAXPROCS(0) == 1 {
		return reader.ReadAt(data, offset)
	}
	half := len(data) / 2
	var helper sync.WaitGroup
	var later int
	var laterErr error
	helper.Go(func() { later, laterErr = reader.ReadAt(data[half:], offset+int64(half)) })
	n, err := reader.ReadAt(data[:half], offset)
	if helper.Wait(); n < half {
		return n, err
	}
	return half + later, laterErr
}

func (p *plainFile) head(size int) ([]byte, error) { return readAt(p, 0, int64(size)) }

func (p *plainFile) release() {
	p.opening.Lock()
	defer p.opening.Unlock()
	if p.file != nil {
		_ = p.file.Close() // it was only read
		p.file = nil
	}
}
