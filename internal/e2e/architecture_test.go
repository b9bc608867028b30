package e2e_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func TestImportsRunOneWay(t *testing.T) {
	var order []string
	for _, row := range regexp.MustCompile("(?m)^\\| `((?:core|wasm|cmd)[a-z/]*)` \\|").FindAllSubmatch(fixture.Read(t, "docs/architecture.md"), -1) {
		order = append(order, "catscan/"+string(row[1]))
	}
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "catscan/core/...", "catscan/cmd/...").Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		require.Contains(t, order, names[0], "docs/architecture.md must list it")
		for _, imported := range names[1:] {
			if strings.HasPrefix(imported, "catscan/") {
				assert.Contains(t, order[:slices.Index(order, names[0])], imported, "imported by %s", names[0])
			}
		}
	}
}
