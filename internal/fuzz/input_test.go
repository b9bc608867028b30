package fuzz

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"catscan/core/read/input"
	"catscan/internal/fixture"
)

// FuzzInput covers the containers: fat files, static libraries, zips and tars.
func FuzzInput(f *testing.F) {
	object := fixture.Read(f, "testdata/seeds/swift.o")
	member := func(name string, data []byte) string { return fmt.Sprintf("%-48s%-10d`\n%s", name, len(data), data) }
	gnu := []byte("!<arch>\n" + member("//", []byte("a-long-member-name.o/\n")) + member("/0", object))
	for _, seed := range [][]byte{
		fixture.Read(f, shopLibrary), gnu, fat(object), fat(gnu), []byte("\xef\xbb\xbf# Path: App\r\n"),
		zipped(f, zip.Store, object), zipped(f, zip.Deflate, fat(gnu)),
		zipped(f, zip.Store, zipped(f, zip.Store, gnu)), zipped(f, zip.Deflate, zipped(f, zip.Deflate, object)),
		tarred(f, gnu), fixture.Gzip(f, tarred(f, object)), fixture.Gzip(f, tarred(f, zipped(f, zip.Deflate, object))),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		frugal(t)
		set, err := input.Open(t.Context(), []input.Source{{FS: fstest.MapFS{"in": {Data: data}}, Path: "in"}}, nil)
		require.NoError(t, err)
		defer set.Release()
		require.NotEmpty(t, set.Files, "a given file vanished")
		set.AssignPaths(func(*input.File) bool { return true })
		set.At("in/link/file")
		for _, file := range set.Files {
			if file.Kind == input.Unreadable {
				explained(t, file.Problem)
				continue
			}
			for _, arch := range file.Archs() {
				if slice := file.OpenSlice(arch); slice.Problem.IsZero() {
					if loaded := slice.Load(true); loaded.Image == nil {
						explained(t, loaded.Problem)
					}
				}
			}
		}
	})
}

func fat(arm64 []byte) []byte {
	const magic, slices, cpu, subtype, offset, align = 0xcafebabe, 1, 0x0100000c, 0, 32, 2
	header, _ := binary.Append(nil, binary.BigEndian, []uint32{magic, slices, cpu, subtype, offset, uint32(len(arm64)), align, 0})
	return append(header, arm64...)
}

// zipped gives an archive of one file, and a symbolic link to its folder.
func zipped(f *testing.F, method uint16, data []byte) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	add := func(name string, mode fs.FileMode, data []byte) {
		header := &zip.FileHeader{Name: name, Method: method}
		header.SetMode(mode)
		entry, err := w.CreateHeader(header)
		require.NoError(f, err)
		_, err = entry.Write(data)
		require.NoError(f, err)
	}
	add("folder/file", 0o644, data)
	add("link", fs.ModeSymlink, []byte("folder"))
	require.NoError(f, w.Close())
	return out.Bytes()
}

func tarred(f *testing.F, data []byte) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	require.NoError(f, w.AddFS(fstest.MapFS{"folder/file": {Data: data}}))
	require.NoError(f, w.Close())
	return out.Bytes()
}
