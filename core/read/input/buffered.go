package input

import (
	"io"

	"catscan/core/text"
)

const bufferedBlock = 64 << 10

// buffered keeps an entry of a stream in memory, as far as it has been read. So an asset costs one block, and a stated
// size that is false costs nothing. Once it holds the whole entry, it may be read in parallel.
type buffered struct {
	stream io.Reader
	// room is the largest size of which more than the first block may be kept.
	size, room int64
	blocks     [][]byte
	err        error
}

// readThrough reads on until the bytes before end are in memory.
func (b *buffered) readThrough(end int64) error {
	for b.err == nil && int64(len(b.blocks))*bufferedBlock < end {
		if len(b.blocks) > 0 && b.size > b.room {
			b.err = text.New("archive.memoryLimit")
			break
		}
		block := make([]byte, min(bufferedBlock, b.size-int64(len(b.blocks))*bufferedBlock))
		_, b.err = io.ReadFull(b.stream, block)
		b.blocks = append(b.blocks, block)
	}
	return b.err
}

func (b *buffered) ReadAt(data []byte, offset int64) (n int, err error) {
	end := min(offset+int64(len(data)), b.size)
	if err := b.readThrough(end); err != nil {
		return 0, err
	}
	for at := offset; at >= 0 && at < end; at = offset + int64(n) {
		n += copy(data[n:], b.blocks[at/bufferedBlock][at%bufferedBlock:])
	}
	if n < len(data) {
		return n, io.EOF
	}
	return n, nil
}
