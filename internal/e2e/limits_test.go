package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

const (
	mib = 1 << 20
	gib = 1 << 30
)

// zipped gives the archive that fill writes, as it would lie at offset in a file.
func zipped(t *testing.T, offset int64, fill func(*zip.Writer)) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.SetOffset(offset)
	fill(w)
	require.NoError(t, w.Close())
	return out.Bytes()
}

// add compresses data, and then so many zeros, as one entry.
func add(t *testing.T, w *zip.Writer, name string, data []byte, zeros int64) {
	entry, err := w.Create(name)
	require.NoError(t, err)
	_, err = io.Copy(entry, io.MultiReader(bytes.NewReader(data), io.LimitReader(zeroReader{}, zeros)))
	require.NoError(t, err)
}

type zeroReader struct{}

func (zeroReader) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

// noise does not compress.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func zipOf(t *testing.T, name string, data []byte) []byte {
	return zipped(t, 0, func(w *zip.Writer) { add(t, w, name, data, 0) })
}

// sparse writes the file "in", which takes no room on disk between its head and its tail.
func sparse(t *testing.T, size int64, head, tail []byte) string {
	dir := write(t, "in", head)
	file, err := os.OpenFile(filepath.Join(dir, "in"), os.O_WRONLY, 0)
	require.NoError(t, err)
	defer file.Close()
	require.NoError(t, file.Truncate(size))
	_, err = file.WriteAt(tail, size-int64(len(tail)))
	require.NoError(t, err)
	return dir
}

// readsExample requires the example's one finding from the file "in".
func readsExample(t *testing.T, memoryMiB int, dir string) {
	t.Helper()
	r := parse(t, runWithin(t, memoryMiB, dir, "scan", "--format", "json", "in"))
	assert.Empty(t, r.Unread)
	assert.Equal(t, []string{"warning collision -[TestObject whoami] certain: V2 V1 class"}, r.findings())
}

func TestLimitOnAnImage(t *testing.T) {
	t.Parallel()
	image := fixture.Read(t, example)
	readsExample(t, memoryCapMiB, sparse(t, 2*gib, image, nil))
	refused(t, sparse(t, 2*gib+1, image, nil), "in", "in", "2 GiB")
}

func TestLimitOnAnArchive(t *testing.T) {
	t.Parallel()
	fill := func(w *zip.Writer) { add(t, w, "Whoami", fixture.Read(t, example), 0) }
	archive := func(size int64) string {
		length := int64(len(zipped(t, size, fill)))
		return sparse(t, size, zipOf(t, "first", nil)[:30], zipped(t, size-length, fill))
	}
	readsExample(t, memoryCapMiB, archive(8*gib))
	refused(t, archive(8*gib+1), "in", "in", "8 GiB")
}

func TestLimitOnEntries(t *testing.T) {
	t.Parallel()
	archive := func(entries int) string {
		return write(t, "in", zipped(t, 0, func(w *zip.Writer) {
			add(t, w, "Whoami", fixture.Read(t, example), 0)
			for i := 1; i < entries; i++ {
				if _, err := w.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("%d.png", i)}); err != nil {
					t.Fatal(err)
				}
			}
		}))
	}
	readsExample(t, 1024, archive(500_000))
	refused(t, archive(500_001), "in", "in", "500,000")
}

func TestLimitOnNesting(t *testing.T) {
	t.Parallel()
	two := zipOf(t, "App.ipa", zipOf(t, "Whoami", fixture.Read(t, example)))
	readsExample(t, memoryCapMiB, write(t, "in", two))
	refused(t, write(t, "in", zipOf(t, "middle.zip", two)), "in", "App.ipa", "deep")

	library := zipOf(t, "SDK.zip", zipOf(t, "libAds.a", fixture.Read(t, "testdata/shop/libAds.a")))
	assert.Equal(t, 2, scan(t, write(t, "in", library), "in").only(t).Images[0].Categories, "a static library is no third level")
}

func TestLimitOnAnInnerArchive(t *testing.T) {
	t.Parallel()
	outer := func(size int64) string {
		fill := func(w *zip.Writer) { add(t, w, "Whoami", fixture.Read(t, example), 0) }
		head, length := zipOf(t, "first", nil)[:30], int64(len(zipped(t, 0, fill)))
		return write(t, "in", zipped(t, 0, func(w *zip.Writer) {
			entry, err := w.Create("App.ipa")
			require.NoError(t, err)
			gap := io.LimitReader(zeroReader{}, size-length-int64(len(head)))
			_, err = io.Copy(entry, io.MultiReader(bytes.NewReader(head), gap, bytes.NewReader(zipped(t, size-length, fill))))
			require.NoError(t, err)
		}))
	}
	if *long {
		readsExample(t, 1536, outer(gib))
		refused(t, outer(gib+1), "in", "App.ipa", "1 GiB")
	}
	refused(t, claiming(t, "App.ipa", zipOf(t, "Whoami", fixture.Read(t, example)), gib+1), "in", "App.ipa", "1 GiB")
}

// claiming writes the zip "in", whose one entry says that it inflates to size, and is large enough that it might.
func claiming(t *testing.T, name string, data []byte, size uint32) string {
	const uncompressedSize = 24
	archive := zipOf(t, name, append(data, noise(3*mib)...))
	le.PutUint32(archive[bytes.LastIndex(archive, []byte("PK\x01\x02"))+uncompressedSize:], size)
	return write(t, "in", archive)
}

func TestWhatAZipStatesIsNotTrusted(t *testing.T) {
	t.Parallel()
	refused(t, claiming(t, "App.ipa", zipOf(t, "Whoami", fixture.Read(t, example)), gib-1), "in", "App.ipa")
	refused(t, claiming(t, "Whoami", fixture.Read(t, example), 2*gib+1), "in", "Whoami", "2 GiB")

	const checksum = 16
	archive := zipOf(t, "Whoami", fixture.Read(t, example))
	archive[bytes.LastIndex(archive, []byte("PK\x01\x02"))+checksum]++
	refused(t, write(t, "in", archive), "in", "Whoami", "zip")

	p := newPatch(t, fixture.Read(t, example))
	p.put64(p.header("__LINKEDIT")+40, gib) // the segment's size in the file
	p.put32(p.command(lcDyldInfoOnly)+20, gib-mib)
	refused(t, claiming(t, "Whoami", p.data, 2*gib), "in", "Whoami")
}

// Neither an asset nor the unused part of an image may be held in memory.
func TestZipThatExpandsAThousandfold(t *testing.T) {
	t.Parallel()
	const zeros = memoryCapMiB * mib
	for _, asset := range []bool{true, false} {
		archive := zipped(t, 0, func(w *zip.Writer) {
			if asset {
				add(t, w, "Assets.car", nil, zeros)
				add(t, w, "Whoami", fixture.Read(t, example), 0)
			} else {
				add(t, w, "Whoami", fixture.Read(t, example), zeros)
			}
		})
		require.Greater(t, zeros, 950*len(archive))
		readsExample(t, memoryCapMiB, write(t, "in", archive))
	}
}

func TestNothingIsExtracted(t *testing.T) {
	dir := write(t, "in", zipOf(t, "App.ipa", zipOf(t, "../Whoami", fixture.Read(t, example))))
	t.Setenv("TMPDIR", filepath.Join(dir, "absent"))
	readsExample(t, memoryCapMiB, dir)
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, entries, 1)
}
