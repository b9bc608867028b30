package macho

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestExportTrie(t *testing.T) {
	// The layout is that of <mach-o/loader.h>: _a lies at offset 16, and _ab is library 1's _c.
	trie := exportTrie("\x00\x01_a\x00\x06" + "\x02\x00\x10\x01b\x00\x0d" + "\x05\x08\x01_c\x00\x00")
	want := map[string]trieExport{"_a": {offset: 16}, "_ab": {reexport: true, ordinal: 1, original: "_c"}}
	got := map[string]trieExport{}
	assert.True(t, trie.walk(func(name []byte, export trieExport) { got[string(name)] = export }))
	assert.Equal(t, want, got)
	for _, name := range []string{"", "_", "_a", "_ab", "_abc", "_b"} {
		export, found := trie.find(name)
		_, listed := want[name]
		assert.Equal(t, listed, found, name)
		assert.Equal(t, want[name], export, name)
	}
}

func TestADamagedExportTrieEnds(t *testing.T) {
	for name, trie := range map[string]exportTrie{
		"a cycle":       exportTrie("\x00\x02a\x00\x00\x00\x00"),
		"cut short":     exportTrie("\x00\x02a\x00"),
		"a stray child": exportTrie("\x00\x01a\x00\x7f"),
	} {
		assert.False(t, trie.walk(func([]byte, trieExport) {}), name)
		_, found := trie.find("aaa")
		assert.False(t, found, name)
	}
}
