package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func TestClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	require.NoError(t, err)
	defer writer.Close()
	require.NoError(t, reader.Close())
	var stderr strings.Builder
	command := exec.Command("catscan", "dump", fixture.Path("testdata/shop"))
	command.Stdout, command.Stderr = writer, &stderr
	assert.EqualError(t, command.Run(), "signal: broken pipe")
	assert.Empty(t, stderr.String())
}

func TestInterruptEndsAtOnce(t *testing.T) {
	// The command waits on the named pipe, which opens here only once it has opened it too.
	baseline := filepath.Join(t.TempDir(), "baseline")
	require.NoError(t, syscall.Mkfifo(baseline, 0o600))
	var output strings.Builder
	command := exec.Command("catscan", "scan", "--baseline", baseline, fixture.Path("testdata/shop"))
	command.Stdout, command.Stderr = &output, &output
	// A shell starts background jobs with the signal ignored. A handler here gives the child the default.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	defer signal.Reset(os.Interrupt)
	require.NoError(t, command.Start())
	pipe, err := os.OpenFile(baseline, os.O_WRONLY, 0)
	require.NoError(t, err)
	defer pipe.Close()
	require.NoError(t, command.Process.Signal(os.Interrupt))
	assert.EqualError(t, command.Wait(), "signal: interrupt")
	assert.Empty(t, output.String())
}
