package macho

import (
	"fmt"
	"hash/fnv"
	"io"
)

// ReadDigest hashes all that decides what an image does: its sections and its binds, and not its symbols or
// its debug information. The UUID stands for what is encrypted, since that differs from one download to the next.
func (f *File) ReadDigest() string {
	hash := fnv.New64a()
	add := func(s span) {
		if s.overlaps(f.encrypted) {
			hash.Write(f.UUID[:])
		} else if f.check(s) == nil {
			_, _ = io.Copy(hash, io.NewSectionReader(f.reader, int64(s.offset), int64(s.size))) // a part that is not read gives another hash
		}
	}
	for _, s := range f.sections {
		if s.onDisk && s.segment != "__DWARF" && s.segment != "__LLVM" {
			add(s.span)
		}
	}
	for _, s := range []span{f.chains, f.binds, f.lazyBinds} {
		add(s)
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}
