package e2e

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/internal/fixture"
)

// zipFolder deflates every file of a folder at one level.
func zipFolder(t *testing.T, dir string, level int) []byte {
	t.Helper()
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, level) })
	require.NoError(t, archive.AddFS(os.DirFS(dir)))
	require.NoError(t, archive.Close())
	return zipped.Bytes()
}

func TestCodeNamedLikeAPictureIsRead(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, copyShop+"mv Shop.app/Frameworks/Layout.framework/Layout Shop.app/Layout.png; rm -r Shop.app/Frameworks/Layout.framework")
	want := run(t, dir, "scan", "--notes", "Shop.app").stdout
	require.Contains(t, want, "Layout.png")
	for _, level := range []int{flate.NoCompression, flate.BestSpeed} {
		assert.Equal(t, want, run(t, write(t, "in", zipFolder(t, dir, level)), "scan", "--notes", "in").stdout, level)
	}
	fixture.Run(t, dir, "zip -qr -n .png in.zip Shop.app")
	assert.Equal(t, want, run(t, dir, "scan", "--notes", "in.zip").stdout)
}

func TestAZippedPictureIsNotOpened(t *testing.T) {
	t.Parallel()
	dir, noise := fixture.Build(t, copyShop), make([]byte, 1<<16)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, name := range []string{"noise.png", "noise.bin"} {
		require.NoError(t, os.WriteFile(dir+"/Shop.app/"+name, noise, 0o600))
	}
	var opened []string
	source := core.Source{FS: os.DirFS(write(t, "in", zipFolder(t, dir, flate.BestSpeed))), Path: "in"}
	scan, err := core.Open(t.Context(), []core.Source{source}, core.Options{Progress: func(p core.Progress) { opened = append(opened, p.Name) }})
	require.NoError(t, err)
	defer scan.Close()
	assert.Contains(t, opened, "in/Shop.app/noise.bin")
	assert.NotContains(t, opened, "in/Shop.app/noise.png")
}
