// Package fuzz has a fuzz target for each parser. An ordinary test run tries only the seeds. To fuzz one:
//
//	go test ./internal/fuzz -run '^$' -fuzz FuzzImage -fuzztime 10m -fuzzminimizetime 1x
package fuzz

import (
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core/text"
	"catscan/internal/fixture"
)

const (
	shopDSYM    = "testdata/shop/Shop.app.dSYM/Contents/Resources/DWARF/Shop"
	shopLibrary = "testdata/shop/libAds.a"
)

// images gives one small image of each architecture and kind of fixup.
func images(f *testing.F) [][]byte {
	entries, err := os.ReadDir(fixture.Path("testdata/seeds"))
	require.NoError(f, err)
	var all [][]byte
	for _, entry := range entries {
		all = append(all, fixture.Read(f, filepath.Join("testdata/seeds", entry.Name())))
	}
	return all
}

// frugal fails the test if, by its end, it has allocated what only a trusted size field would explain.
func frugal(t *testing.T) {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	t.Cleanup(func() { require.Less(t, allocated()-before, uint64(128<<20), "bytes allocated") })
}

// explained requires a sentence from the catalogue, and not the one for a recovered panic.
func explained(t *testing.T, problem text.Message) {
	t.Helper()
	require.False(t, problem.IsZero(), "refused without a reason")
	require.NotContains(t, problem.Error(), strings.Split(text.English.Topic("unread")["internal"], "{")[0])
}
