// Package observed reads the recordings of Apple's runtime in testdata/observed. Its tests hold the engine to them.
package observed

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Facts is what one version of the runtime did with one program. testdata/observed/README.md lists the keys.
type Facts map[string]string

// Read gives the Facts of a recording, by version.
func Read(tb testing.TB, file string) map[string]Facts {
	tb.Helper()
	data, err := os.ReadFile(file)
	require.NoError(tb, err)
	recording := map[string]Facts{}
	var versions []string
	for line := range strings.Lines(string(data)) {
		if heading, found := strings.CutPrefix(line, "#"); found {
			versions = strings.Fields(heading)
			continue
		}
		key, value, found := strings.Cut(strings.TrimSpace(line), " = ")
		require.True(tb, found, "%s has the line %q", file, line)
		for _, version := range versions {
			if recording[version] == nil {
				recording[version] = Facts{}
			}
			recording[version][key] = value
		}
	}
	require.NotEmpty(tb, recording, file)
	return recording
}
