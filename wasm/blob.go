//go:build js && wasm

package main

import (
	"io"
	"io/fs"
	"runtime"
	"syscall/js"
	"unsafe"

	"github.com/hack-pad/safejs"

	"catscan/core/text"
)

// blob reads a dropped file through the worker's readFile, which writes straight into Go's memory.
type blob struct {
	value js.Value
	size  int64
}

var readFile = safejs.Safe(js.Global().Get("readFile"))

func newBlob(value js.Value) *blob {
	return &blob{value: value, size: int64(value.Get("size").Float())}
}

func (b *blob) Size() int64 { return b.size }

func (b *blob) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(unsafe.SliceData(p))
	done := 0
	for done < len(p) {
		if offset+int64(done) >= b.size {
			return done, io.EOF
		}
		copied, err := readFile.Invoke(uintptr(unsafe.Pointer(&p[done])), len(p)-done, b.value, offset+int64(done))
		if err != nil {
			return done, text.New("browser.unreadable") // the browser's own words name only its API
		}
		count := safejs.Unsafe(copied).Int()
		if count == 0 {
			return done, io.ErrUnexpectedEOF
		}
		done += count
	}
	return done, nil
}
