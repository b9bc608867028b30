package main

import (
	"io/fs"
	"os"
	"runtime/debug"
	"sync"
	"syscall"
	"unsafe"

	"catscan/core/read/macho"
	"catscan/core/text"
)

// diskFS is what os.DirFS gives.
type diskFS interface {
	fs.StatFS
	fs.ReadDirFS
	fs.ReadLinkFS
}

// mappingFS is the whole file system, with files that can be mapped into memory. Names in the model point into
// the mappings, so they last until the process ends.
type mappingFS struct {
	diskFS
	lock     sync.Mutex
	mappings []mapping
}

type mapping struct {
	path string
	data []byte
}

var disk = &mappingFS{diskFS: os.DirFS("/").(diskFS)}

func (m *mappingFS) Open(name string) (fs.File, error) {
	file, err := m.diskFS.Open(name)
	if err != nil {
		return nil, err
	}
	return mappableFile{file.(*os.File), m}, nil
}

// explainFault says which file was cut short while it was mapped, or gives nil if the fault is in no mapping.
func (m *mappingFS) explainFault(fault macho.MappingFault) error {
	m.lock.Lock()
	defer m.lock.Unlock()
	for _, mapped := range m.mappings {
		if start := uintptr(unsafe.Pointer(&mapped.data[0])); fault.Addr()-start < uintptr(len(mapped.data)) { //nolint:gosec // only compared
			return text.New("cli.changed", "path", mapped.path)
		}
	}
	return nil
}

type mappableFile struct {
	*os.File
	fsys *mappingFS
}

// Map implements macho.Mapper.
func (f mappableFile) Map(offset, size int64) []byte {
	// Linux allows a process 65,530 mappings, and Go's heap needs some.
	const maxMappings = 20_000
	f.fsys.lock.Lock()
	defer f.fsys.lock.Unlock()
	if len(f.fsys.mappings) == maxMappings {
		return nil
	}
	slack := offset % int64(os.Getpagesize())
	data, err := syscall.Mmap(int(f.Fd()), offset-slack, int(size+slack), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE)
	if err != nil {
		return nil
	}
	f.fsys.mappings = append(f.fsys.mappings, mapping{f.Name(), data})
	return data[slack:]
}

// guardMappings runs a function, and turns the fault that comes from a mapped file being cut short into an error.
func guardMappings(run func() error) (err error) {
	debug.SetPanicOnFault(true)
	defer func() {
		cause := recover()
		if fault, ok := cause.(macho.MappingFault); ok {
			err = disk.explainFault(fault)
		}
		if cause != nil && err == nil {
			panic(cause)
		}
	}()
	return run()
}
