package macho

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/objc"
)

// runBinds applies bind opcodes to a segment of 32 zeroed words. It returns the bound symbols by offset.
func runBinds(opcodes string) (map[uint64]importedSymbol, error) {
	const address, size = 0x4000, 256
	data, content := span{0, size}, strings.Repeat("\x00", size)+opcodes
	file := &File{
		Header: objc.Header{PointerSize: 8}, reader: strings.NewReader(content), size: uint64(len(content)),
		segments: []segment{{span: data, address: address}},
		sections: []section{{span: data, name: "__objc_const", address: address, onDisk: true}},
		binds:    span{size, uint64(len(opcodes))},
	}
	m := file.newMemory()
	m.applyFixups()
	bound := map[uint64]importedSymbol{}
	for offset := uint64(0); offset < size; offset += 8 {
		if p := m.pointer(m.readBytes(address+offset, 8, "word")); p.isBind() {
			bound[offset], _ = m.importOf(p)
		}
	}
	return bound, m.fault
}

// The opcodes are the BIND_OPCODE_* of <mach-o/loader.h>. start selects library 1, the symbol _a and offset 16.
const start = "\x11" + "\x40_a\x00" + "\x51" + "\x70\x10"

func TestBindOpcodes(t *testing.T) {
	a := importedSymbol{"_a", 1, 0}
	for name, c := range map[string]struct {
		opcodes string
		want    map[uint64]importedSymbol
	}{
		"DO_BIND steps one word":       {"\x90\x90", map[uint64]importedSymbol{16: a, 24: a}},
		"DONE":                         {"\x90\x00\x90", map[uint64]importedSymbol{16: a}},
		"ADD_ADDR_ULEB":                {"\x80\x80\x01\x90", map[uint64]importedSymbol{144: a}},
		"ADD_ADDR_ULEB wraps back":     {"\x80\xf8\xff\xff\xff\xff\xff\xff\xff\xff\x01\x90", map[uint64]importedSymbol{8: a}},
		"DO_BIND_ADD_ADDR_ULEB":        {"\xa0\x10\x90", map[uint64]importedSymbol{16: a, 40: a}},
		"DO_BIND_ADD_ADDR_IMM_SCALED":  {"\xb3\x90", map[uint64]importedSymbol{16: a, 48: a}},
		"DO_BIND_ULEB_TIMES_SKIPPING":  {"\xc0\x03\x08", map[uint64]importedSymbol{16: a, 32: a, 48: a}},
		"SET_ADDEND_SLEB":              {"\x60\x90\x7f\x90", map[uint64]importedSymbol{16: {"_a", 1, -112}}},
		"SET_DYLIB_ORDINAL_ULEB":       {"\x20\xac\x02\x90", map[uint64]importedSymbol{16: {"_a", 300, 0}}},
		"SET_DYLIB_SPECIAL_IMM (flat)": {"\x90\x3e\x40_b\x00\x90", map[uint64]importedSymbol{16: a, 24: {"_b", -2, 0}}},
	} {
		got, err := runBinds(start + c.opcodes)
		assert.NoError(t, err, name)
		assert.Equal(t, c.want, got, name)
	}
}

func TestDamagedBindOpcodes(t *testing.T) {
	for name, opcodes := range map[string]string{
		"an unknown opcode":        start + "\xe0",
		"no segment":               "\x90",
		"a segment that is absent": "\x71\x00",
		"a bind past the segment":  start + "\x80\xf0\x01\x90",
		"a name with no end":       "\x40_a",
		"an endless repeat":        start + "\xc0\xff\xff\xff\xff\x0f\xf8\xff\xff\xff\xff\xff\xff\xff\xff\x01",
	} {
		_, err := runBinds(opcodes)
		assert.Error(t, err, name)
	}
}
