package input

import (
	"bytes"
	"io"

	"catscan/core/text"
)

const bufferedBlock = 64 << 10

// zeroBlock stands for every block of zeros, which is what a sparse file or a compression bomb mostly has.
var zeroBlock [bufferedBlock]byte

// buffered keeps an entry of a stream in memory, as far as it has been read. So an asset costs one block, and a stated
// size that is false costs nothing. Once it holds the whole entry, it may be read in parallel.
type buffered struct {
	stream io.Reader
	// room is the largest size of which more than the first block may be kept.
	size, room int64
	blocks     [][]byte
	// spare is a block that turned out to be zeros, and is used again.
	spare []byte
	err   error
}

// readThrough reads on until the bytes before end are in memory.
func (b *buffered) readThrough(end int64) error {
	for b.err == nil && int64(len(b.blocks))*bufferedBlock < end {
		if len(b.blocks) > 0 && b.size > b.room {
			b.err = text.New("archive.memoryLimit")
			break
		}
		block, size := b.spare, min(bufferedBlock, b.size-int64(len(b.blocks))*bufferedBlock)
		if int64(len(block)) != size {
			block = make([]byte, size)
		}
		_, b.err = io.ReadFull(b.stream, block)
		b.spare = nil
		if bytes.Equal(block, zeroBlock[:]) {
			b.spare, block = block, zeroBlock[:]
		}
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
