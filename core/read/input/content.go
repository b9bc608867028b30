package input

import (
	"errors"
	"io"
	"io/fs"
	"sync"

	"catscan/core/read/macho"
)

// readHead reads the first bytes of the file as cheaply as it can.
func (f *File) readHead() ([]byte, error) {
	if f.deflated != nil {
		return f.deflated.readHead(min(f.size, headSize))
	}
	return readAt(f.content, 0, min(f.size, headSize))
}

func readAt(reader io.ReaderAt, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	return data, readFull(data, reader, offset)
}

func readFull(data []byte, reader io.ReaderAt, offset int64) error {
	if len(data) == 0 {
		return nil
	}
	if n, err := reader.ReadAt(data, offset); n < len(data) {
		return err
	}
	return nil
}

// plainFile is a file of an fs.FS. It is closed between uses, since a folder can hold more files than a process may
// open.
type plainFile struct {
	fsys fs.FS
	name string
	// opening guards file, because a zip's entries are read in parallel.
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

func (p *plainFile) readSize() (int64, error) {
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
	return reader.ReadAt(data, offset)
}

// Map implements macho.Mapper, if the file system's file does.
func (p *plainFile) Map(offset, size int64) []byte {
	file, _ := p.open() // ReadAt reports the error
	if mapper, ok := file.(macho.Mapper); ok {
		return mapper.Map(offset, size)
	}
	return nil
}

func (p *plainFile) release() {
	p.opening.Lock()
	defer p.opening.Unlock()
	if p.file != nil {
		_ = p.file.Close() // it was only read
		p.file = nil
	}
}
