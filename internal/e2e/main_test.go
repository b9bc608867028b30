// Package e2e tests the built command line on really linked programs. Every expected value comes
// from the documented contract, Apple's sources, otool, nm, go-macho or the program that was linked.
package e2e

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var (
	long    = flag.Bool("long", false, "run the full survival and differential tests, and the costly side of each limit")
	catscan string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "catscan")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	catscan = filepath.Join(dir, "catscan")
	if out, err := exec.Command("go", "build", "-o", catscan, "catscan/cmd/catscan").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

// Every run has these caps, so that a hang or a large allocation fails whichever test meets it.
const (
	timeCap      = 30 * time.Second
	memoryCapMiB = 256
)

type output struct {
	stdout, stderr string
	status         int
}

// run runs the command line in dir.
func run(t *testing.T, dir string, args ...string) output {
	t.Helper()
	return runWithin(t, memoryCapMiB, dir, args...)
}

func runWithin(t *testing.T, memoryMiB int, dir string, args ...string) output {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeCap)
	defer cancel()
	capped := fmt.Sprintf(`ulimit -d %d; exec "$0" "$@"`, memoryMiB<<10)
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", capped, catscan}, args...)...)
	var stdout, stderr strings.Builder
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	command.Env = append(os.Environ(), "LC_ALL=C", "GOMAXPROCS=4") // each thread's stack counts against the cap
	err := command.Run()
	require.NoError(t, ctx.Err(), "catscan %v hangs", args)
	require.Contains(t, []int{0, 1, 2}, command.ProcessState.ExitCode(), "%v: %s", err, stderr.String())
	require.NotContains(t, stderr.String(), "goroutine ", "catscan %v crashed", args)
	return output{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// lines splits an expectation that is indented as Go source.
func lines(text string) []string {
	all := []string{}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			all = append(all, line)
		}
	}
	return all
}

// inOrder requires each part to appear in text after the one before it.
func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		require.True(t, found, "%q is missing or out of order in:\n%s", part, text)
	}
}

// write makes a file in a new folder, and returns the folder.
func write(t *testing.T, name string, data []byte) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), data, 0o600))
	return dir
}

func read(t *testing.T, dir, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	return data
}
