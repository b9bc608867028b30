package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/parallel"
	"catscan/core/read/macho"
)

func mapNewFile(t *testing.T, content []byte, offset int) (path string, mapped []byte) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "App")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	file, err := disk.Open(strings.TrimPrefix(path, "/"))
	require.NoError(t, err)
	defer file.Close()
	return path, file.(macho.Mapper).Map(int64(offset), int64(len(content)-offset))
}

func TestChangingAMappingLeavesTheFile(t *testing.T) {
	content := bytes.Repeat([]byte("0123456"), 20_000)
	path, mapped := mapNewFile(t, content, 70_001)
	require.Equal(t, content[70_001:], mapped)
	clear(mapped)
	after, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, content, after)
}

func TestAFileCutShortWhileMappedIsNamed(t *testing.T) {
	path, mapped := mapNewFile(t, make([]byte, 1<<20), 0)
	require.NoError(t, os.Truncate(path, 0))
	err := guardMappings(func() error {
		parallel.For(8, func(_, i int) { mapped[i<<16]++ })
		return nil
	})
	assert.ErrorContains(t, err, path+" was cut short")
}
