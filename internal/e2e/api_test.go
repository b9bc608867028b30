package e2e

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/internal/fixture"
)

// These tests call the Go API, for what a command line cannot show.

func TestProgressAndCancel(t *testing.T) {
	t.Parallel()
	shop := []core.Source{{FS: os.DirFS(fixture.Path("testdata/shop")), Path: "Shop.app"}}
	var steps []core.Progress
	_, err := core.Open(t.Context(), shop, core.Options{Progress: func(p core.Progress) { steps = append(steps, p) }})
	require.NoError(t, err)
	assert.True(t, slices.IsSortedFunc(steps, func(a, b core.Progress) int { return int(a.Done - b.Done) }))
	assert.Positive(t, steps[len(steps)-1].Total)

	for stopAt := range steps {
		ctx, cancel := context.WithCancel(t.Context())
		var calls int
		_, err := core.Open(ctx, shop, core.Options{Progress: func(core.Progress) {
			if calls++; calls > stopAt {
				cancel()
			}
		}})
		assert.ErrorIs(t, err, context.Canceled)
	}
}

// crowded is a folder that lists one asset over and over.
type crowded struct {
	fstest.MapFS
	entries int
}

func (c crowded) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := c.MapFS.ReadDir(name)
	return slices.Concat(entries[:1], slices.Repeat(entries[1:], c.entries-1)), err
}

func TestLimitOnEntriesInAFolder(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{"in/Whoami": {Data: fixture.Read(t, example)}, "in/pipe": {Mode: fs.ModeNamedPipe}}
	open := func(entries int) *core.Scan {
		scan, err := core.Open(t.Context(), []core.Source{{FS: crowded{files, entries}, Path: "in"}}, core.Options{})
		require.NoError(t, err)
		return scan
	}
	within, beyond := open(500_000), open(500_001)
	assert.Empty(t, within.Unread)
	assert.Len(t, within.Results, 1)
	require.Len(t, beyond.Unread, 1)
	assert.Contains(t, beyond.Unread[0].Reason.Error(), "500,000")
}
