package e2e

import (
	"archive/tar"
	"bytes"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

const tarBlock = 512

// tarEntry gives the header of a file of that size, and then data in whole blocks. The caller adds the rest of the size.
func tarEntry(t *testing.T, name string, size int64, data []byte) []byte {
	var out bytes.Buffer
	require.NoError(t, tar.NewWriter(&out).WriteHeader(&tar.Header{Name: name, Size: size, Format: tar.FormatGNU}))
	return slices.Concat(out.Bytes(), data, make([]byte, -len(data)&(tarBlock-1)))
}

func exampleEntry(t *testing.T) []byte {
	image := fixture.Read(t, example)
	return tarEntry(t, "Whoami", int64(len(image)), image)
}

// gzippedZeros repeats one gzip member, since a stream of several is one file.
func gzippedZeros(t *testing.T, count int) []byte {
	return append(bytes.Repeat(fixture.Gzip(t, make([]byte, mib)), count/mib), fixture.Gzip(t, make([]byte, count%mib))...)
}

func TestLimitOnTheSizeOfATar(t *testing.T) {
	t.Parallel()
	first := exampleEntry(t)
	plain := func(size int64) string {
		return sparse(t, size, append(first, tarEntry(t, "Assets.car", size-int64(len(first))-3*tarBlock, nil)...), nil)
	}
	readsExample(t, memoryCapMiB, plain(8*gib))
	refused(t, plain(8*gib+tarBlock), "in", "in", "8 GiB")

	// The header alone is enough to refuse it.
	refused(t, write(t, "in", fixture.Gzip(t, slices.Concat(first, tarEntry(t, "Assets.car", 8*gib, nil)))), "in", "in", "8 GiB")
	if *long {
		refused(t, write(t, "in", append(fixture.Gzip(t, first), gzippedZeros(t, 8*gib)...)), "in", "in", "8 GiB")
	}
}

func TestLimitOnTheEntriesOfATar(t *testing.T) {
	t.Parallel()
	const batch = 1000
	var assets []byte
	for i := range batch {
		assets = append(assets, tarEntry(t, fmt.Sprintf("%d.png", i), 0, nil)...)
	}
	archive := func(entries int) string {
		last := slices.Concat(assets[:(entries-1)%batch*tarBlock], exampleEntry(t), make([]byte, 2*tarBlock))
		return write(t, "in", append(bytes.Repeat(fixture.Gzip(t, assets), (entries-1)/batch), fixture.Gzip(t, last)...))
	}
	if *long {
		readsExample(t, 1024, archive(500_000))
	}
	out := runWithin(t, 1024, archive(500_001), "scan", "in")
	assert.Equal(t, 2, out.status)
	inOrder(t, out.stdout, "in: ", "500,000")
}

func TestLimitOnTheCodeInACompressedTar(t *testing.T) {
	t.Parallel()
	image := fixture.Read(t, example)
	padded := func(name string, size int) []byte {
		entry := tarEntry(t, name, int64(size), image)
		return append(fixture.Gzip(t, entry), gzippedZeros(t, size+tarBlock-len(entry))...)
	}
	end := gzippedZeros(t, 2*tarBlock)
	// Zeros take no memory, so both sides of the limit fit under the usual cap.
	readsExample(t, memoryCapMiB, write(t, "in", slices.Concat(padded("Whoami", gib), end)))
	r := refused(t, write(t, "in", slices.Concat(fixture.Gzip(t, exampleEntry(t)), padded("Large", gib), end)), "in", "in", "1 GiB", "tar -xf")
	assert.Empty(t, r.Processes, "nothing of a refused archive is checked")
}

func TestAnAssetInACompressedTarIsNotKept(t *testing.T) {
	t.Parallel()
	const size = memoryCapMiB * mib
	asset := bytes.Repeat(fixture.Gzip(t, bytes.Repeat([]byte{0xff}, mib)), size/mib)
	rest := fixture.Gzip(t, append(exampleEntry(t), make([]byte, 2*tarBlock)...))
	readsExample(t, memoryCapMiB, write(t, "in", slices.Concat(fixture.Gzip(t, tarEntry(t, "Assets.car", size, nil)), asset, rest)))
}
