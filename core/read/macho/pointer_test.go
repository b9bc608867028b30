package macho

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/objc"
)

// The format numbers and bit layouts are those of <mach-o/fixup-chains.h>. Every word has bits set in
// the fields that are not its target, such as next, high8, addend and diversity.
func TestPointerFormats(t *testing.T) {
	const base = 0x1_0000_0000
	for _, c := range []struct {
		name   string
		format uint16
		size   int
		raw    uint64
		want   pointer
	}{
		{"unchained", 0, 8, 0x1_0000_8000, 0x1_0000_8000},
		{"null", 6, 8, 0, 0},
		{"64 rebase holds an address", 2, 8, 0xfff<<51 | 0xff<<36 | 0x9_0000_8000, 0x9_0000_8000},
		{"64_OFFSET rebase holds an offset", 6, 8, 2<<51 | 0x8000, base + 0x8000},
		{"64 bind", 2, 8, 1<<63 | 2<<51 | 0xff<<24 | 0x812345, bindTag | 0x812345},
		{"32 rebase", 3, 4, 0x1f<<26 | 0x200_4000, 0x200_4000},
		{"32 bind", 3, 4, 1<<31 | 1<<26 | 0x3f<<20 | 0x81234, bindTag | 0x81234},
		{"ARM64E rebase holds an address", 1, 8, 1<<51 | 0xff<<43 | 0x400_0000_8000, 0x400_0000_8000},
		{"ARM64E signed rebase holds an offset", 1, 8, 1<<63 | 1<<51 | 2<<49 | 1<<48 | 0xc311<<32 | 0x8000_8000, base + 0x8000_8000},
		{"ARM64E bind", 1, 8, 1<<62 | 1<<51 | 5<<32 | 0x8001, bindTag | 0x8001},
		{"ARM64E signed bind", 9, 8, 3<<62 | 0x6ae1<<32 | 7, bindTag | 7},
		{"USERLAND rebase holds an offset", 9, 8, 1<<51 | 0x8000, base + 0x8000},
		{"USERLAND24 bind", 12, 8, 1<<62 | 1<<51 | 0x812345, bindTag | 0x812345},
	} {
		m := memory{File: &File{Header: objc.Header{PointerSize: c.size}, base: base}, pointerFormat: c.format}
		assert.Equal(t, c.want, m.pointer(le.AppendUint64(nil, c.raw)), c.name)
	}
}

// The layouts are those of relocation_info and scattered_relocation_info in <mach-o/reloc.h>.
func TestRelocations(t *testing.T) {
	for words, want := range map[[2]uint32]relocation{
		{0x18, 1<<27 | 3<<25 | 5}:                       {offset: 0x18, symbol: 5, size: 8, external: true},
		{0x20, 2<<28 | 2<<25 | 1<<24 | 9}:               {offset: 0x20, symbol: 9, size: 4, kind: 2, pcRelative: true},
		{1<<31 | 1<<30 | 2<<28 | 4<<24 | 0x30, 0x12345}: {offset: 0x30, size: 4, kind: 4, pcRelative: true},
	} {
		var got []relocation
		for r := range relocations(le.AppendUint32(le.AppendUint32(nil, words[0]), words[1])) {
			got = append(got, r)
		}
		assert.Equal(t, []relocation{want}, got)
	}
}
