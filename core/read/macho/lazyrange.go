package macho

import (
	"bytes"
	"unsafe"

	"catscan/core/text"
)

const (
	// windowOverlap lets most records and strings that start in a window end in it.
	windowOverlap = 256
	// maxName bounds a name or a type encoding.
	maxName = 1 << 20
)

// lazyRange is a range of the file that is read when first needed: whole, or a window at a time.
type lazyRange struct {
	span
	file *File
	// window is how much is read at once, a power of two. It is 0 to read the whole range.
	window uint64
	// fix, if set, applies fixups to bytes that were just read from that offset.
	fix     func(start uint64, data []byte)
	whole   []byte
	windows map[uint64][]byte
}

// readAt gives at least size bytes from an offset, and whatever follows them in memory.
func (e *lazyRange) readAt(offset, size uint64) ([]byte, error) {
	if offset > e.size || size > e.size-offset {
		return nil, text.New("unread.outside", "offset", e.offset+offset, "size", size)
	}
	if e.window != 0 && e.windows == nil {
		e.mapWhole()
	}
	if e.window == 0 {
		if e.whole == nil {
			var err error
			if e.whole, err = e.load(0, e.size); err != nil {
				return nil, err
			}
		}
		return e.whole[offset:], nil
	}
	start := offset &^ (e.window - 1)
	window := e.windows[start]
	if needed := offset + size - start; uint64(len(window)) < needed {
		var err error
		length := max(needed, e.window+windowOverlap, 2*uint64(len(window)))
		if window, err = e.load(start, min(length, e.size-start)); err != nil {
			return nil, err
		}
		if e.windows == nil {
			e.windows = map[uint64][]byte{}
		}
		e.windows[start] = window
	}
	return window[min(offset-start, uint64(len(window))):], nil
}

// mapWhole does away with the windows if the range can be mapped, since the system then reads only what is touched.
func (e *lazyRange) mapWhole() {
	data := e.file.mapRange(e.span)
	if data == nil {
		return
	}
	if e.fix != nil {
		e.fix(0, data)
	}
	e.whole, e.window = data, 0
}

func (e *lazyRange) load(start, size uint64) ([]byte, error) {
	if err := e.file.check(e.span); err != nil {
		return nil, err
	}
	data, err := e.file.read(span{e.offset + start, size})
	if err == nil && e.fix != nil {
		e.fix(start, data)
	}
	return data, err
}

// readString gives the string at an offset.
func (e *lazyRange) readString(offset uint64) (string, error) {
	for size := uint64(1); size <= maxName; {
		data, err := e.readAt(offset, size)
		if err != nil {
			return "", err
		}
		if name, ok := cstring(data); ok {
			return name, nil
		}
		size = uint64(len(data)) + 1
	}
	return "", text.New("unread.nameLimit")
}

// cstring gives the string that data starts with. It shares data's memory,
// which is safe because loaded bytes never change once their fixups are applied.
func cstring(data []byte) (string, bool) {
	end := bytes.IndexByte(data[:min(len(data), maxName)], 0)
	if end <= 0 {
		return "", end == 0
	}
	return unsafe.String(&data[0], end), true //nolint:gosec // see above
}
