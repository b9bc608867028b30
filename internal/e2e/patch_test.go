package e2e

import (
	"bytes"
	"debug/macho"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

var le = binary.LittleEndian

// Load commands that debug/macho does not name.
const (
	lcDyldInfoOnly     = 0x80000022
	lcEncryptionInfo64 = 0x2c
	lcChainedFixups    = 0x80000034
)

// patch edits a copy of a thin Mach-O file, which the standard library reads.
type patch struct {
	t    *testing.T
	data []byte
	file *macho.File
}

func newPatch(t *testing.T, data []byte) *patch {
	t.Helper()
	file, err := macho.NewFile(bytes.NewReader(data))
	require.NoError(t, err)
	return &patch{t, slices.Clone(data), file}
}

func (p *patch) get32(offset int) int           { return int(le.Uint32(p.data[offset:])) }
func (p *patch) put32(offset int, value uint32) { le.PutUint32(p.data[offset:], value) }
func (p *patch) put64(offset int, value uint64) { le.PutUint64(p.data[offset:], value) }

// command gives the file offset of the first load command of a kind, or 0.
func (p *patch) command(kind macho.LoadCmd) int {
	for _, load := range p.file.Loads {
		if le.Uint32(load.Raw()) == uint32(kind) {
			return bytes.Index(p.data, load.Raw())
		}
	}
	return 0
}

// section gives the file offset of a section's contents, and header that of its header.
func (p *patch) section(name string) int { return int(p.file.Section(name).Offset) }
func (p *patch) header(name string) int  { return bytes.Index(p.data, []byte(name)) }

func (p *patch) address(symbol string) uint64 {
	i := slices.IndexFunc(p.file.Symtab.Syms, func(s macho.Symbol) bool { return s.Name == symbol && s.Type&0xe0 == 0 })
	require.GreaterOrEqual(p.t, i, 0, symbol)
	return p.file.Symtab.Syms[i].Value
}

// symbol gives the file offset of what a symbol names.
func (p *patch) symbol(name string) int {
	address := p.address(name)
	i := slices.IndexFunc(p.file.Sections, func(s *macho.Section) bool { return address-s.Addr < s.Size })
	return int(address-p.file.Sections[i].Addr) + int(p.file.Sections[i].Offset)
}

// chainStarts gives the file offset of each dyld_chained_starts_in_segment.
func (p *patch) chainStarts() []int {
	command := p.command(lcChainedFixups)
	if command == 0 {
		return nil
	}
	header := p.get32(command + 8)
	image := header + p.get32(header+4)
	var starts []int
	for segment := range p.get32(image) {
		if offset := p.get32(image + 4 + 4*segment); offset != 0 {
			starts = append(starts, image+offset)
		}
	}
	return starts
}

// pointerFormat is the offset of that field in a dyld_chained_starts_in_segment.
const pointerFormat = 6
