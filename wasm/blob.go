//go:build js && wasm

package main

import (
	"io"
	"io/fs"
	"slices"
	"syscall/js"

	"github.com/hack-pad/safejs"
)

// FileReaderSync costs a millisecond or more a call, however little it reads,
// so small reads are served from blocks, which grow while a file is read from
// front to back. They stay on JavaScript's heap: WebAssembly memory never shrinks.
const (
	smallestBlock = 512 << 10
	largestBlock  = 16 << 20
	keptBytes     = 48 << 20
	keptBlocks    = 64
	// headSize is the block at offset 0. Most files in a folder are only
	// looked at to see what they are.
	headSize = 16 << 10
)

type block struct {
	blob       *blob
	start, end int64
	bytes      js.Value
}

// blocks are the latest ones used, newest first.
var blocks []block

// blob reads a JavaScript Blob or File, or the ArrayBuffer that the page sends
// in its place to a worker that cannot read one.
type blob struct {
	value js.Value
	size  int64
	// whole is set for an ArrayBuffer.
	whole *block
	// last is the range that was read last.
	last struct{ start, end int64 }
}

func newBlob(value js.Value) *blob {
	if !value.InstanceOf(js.Global().Get("ArrayBuffer")) {
		return &blob{value: value, size: int64(value.Get("size").Float())}
	}
	bytes := js.Global().Get("Uint8Array").New(value)
	return &blob{size: int64(bytes.Length()), whole: &block{bytes: bytes}}
}

func (b *blob) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	done := 0
	for done < len(p) {
		at := offset + int64(done)
		if at >= b.size {
			return done, io.EOF
		}
		held, err := b.blockAt(at, int64(len(p)-done))
		if err != nil {
			return done, err
		}
		done += js.CopyBytesToGo(p[done:], held.bytes.Call("subarray", at-held.start))
	}
	return done, nil
}

func (b *blob) blockAt(offset, wanted int64) (block, error) {
	if b.whole != nil {
		return *b.whole, nil
	}
	for i, held := range blocks {
		if held.blob == b && held.start <= offset && offset < held.end {
			copy(blocks[1:], blocks[:i])
			blocks[0] = held
			return held, nil
		}
	}
	if offset+wanted <= headSize {
		return b.keep(0, headSize)
	}
	start, size := offset/smallestBlock*smallestBlock, int64(smallestBlock)
	if start <= b.last.end && b.last.end <= offset {
		start, size = b.last.end, min(max(2*(b.last.end-b.last.start), size), largestBlock)
	}
	b.last.start, b.last.end = start, (max(start+size, offset+wanted)+smallestBlock-1)/smallestBlock*smallestBlock
	return b.keep(b.last.start, b.last.end)
}

func (b *blob) keep(start, end int64) (block, error) {
	fresh, err := b.read(start, end)
	if err != nil {
		return fresh, err
	}
	blocks = slices.Insert(blocks, 0, fresh)
	var held int64
	for i, kept := range blocks {
		if held += kept.end - kept.start; held > keptBytes || i == keptBlocks {
			blocks = slices.Delete(blocks, i, len(blocks))
			break
		}
	}
	return fresh, nil
}

// read fails where the file has changed or gone since it was dropped.
func (b *blob) read(start, end int64) (block, error) {
	reader := safejs.Safe(js.Global().Get("FileReaderSync").New())
	buffer, err := reader.Call("readAsArrayBuffer", b.value.Call("slice", start, end))
	if err != nil {
		return block{}, err
	}
	bytes := js.Global().Get("Uint8Array").New(safejs.Unsafe(buffer))
	if bytes.Length() == 0 {
		return block{}, io.ErrUnexpectedEOF
	}
	return block{b, start, start + int64(bytes.Length()), bytes}, nil
}
