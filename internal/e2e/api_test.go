package e2e

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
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

// metered counts the bytes that are read from its files.
type metered struct {
	fs.FS
	bytes *atomic.Int64
}

type meteredFile struct {
	fs.File
	bytes *atomic.Int64
}

func (m metered) Open(name string) (fs.File, error) {
	file, err := m.FS.Open(name)
	return meteredFile{file, m.bytes}, err
}

func (m meteredFile) ReadAt(data []byte, offset int64) (int, error) {
	m.bytes.Add(int64(len(data)))
	return m.File.(io.ReaderAt).ReadAt(data, offset)
}

func TestAZippedImageIsInflatedOnce(t *testing.T) {
	t.Parallel()
	padding := filepath.Join(write(t, "padding", noise(4*mib)), "padding")
	dir := fixture.Build(t, `
		A.o: UIView(A) -xx_go
		B.o: UIView(B) -xx_go
		Send.o: @xx_go; @xx_missing
		app App A.o B.o Send.o -sectcreate __TEXT __padding `+padding+`; ipa App.ipa App.app`)
	files := metered{os.DirFS(dir), new(atomic.Int64)}
	scan, err := core.Open(t.Context(), []core.Source{{FS: files, Path: "App.ipa"}}, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	findings := scan.Results[0].ReadFindings(check.Warning)
	require.Len(t, findings, 2)
	assert.NotEmpty(t, findings[0].Senders)
	assert.Less(t, files.bytes.Load(), int64(6*mib))
}

func TestOnlyTheStartOfAnAssetIsRead(t *testing.T) {
	t.Parallel()
	archive := zipped(t, 0, func(w *zip.Writer) {
		add(t, w, "Payload/App.app/Assets.car", noise(4*mib), 0)
		add(t, w, "Payload/App.app/App", fixture.Read(t, example), 0)
	})
	files := metered{fstest.MapFS{"App.ipa": {Data: archive}}, new(atomic.Int64)}
	scan, err := core.Open(t.Context(), []core.Source{{FS: files, Path: "App.ipa"}}, core.Options{})
	require.NoError(t, err)
	assert.Len(t, scan.Results, 1)
	assert.Less(t, files.bytes.Load(), int64(mib))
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
