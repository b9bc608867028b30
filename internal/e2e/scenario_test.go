package e2e

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// A scenario is a program, and what a scan of it must say. Expectations have one item a line.
type scenario struct {
	name, program string
	// args follows "catscan scan", and is App.app if empty.
	args string
	// findings is all of them, in order, as finding.String writes them.
	findings string
	// layout, as report.layout writes it, and loads are checked where they are given.
	layout, loads string
	// says must all be in the text report.
	says string
	// also checks whatever else is particular to the scenario.
	also func(t *testing.T, dir string, r report)
}

func play(t *testing.T, scenarios []scenario) {
	t.Parallel()
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			s.check(t, fixture.Build(t, s.program))
		})
	}
}

func (s scenario) check(t *testing.T, dir string) {
	args := cmp.Or(s.args, "App.app")
	r := scan(t, dir, args)
	require.Empty(t, r.Unread)
	require.NotEmpty(t, r.Processes)
	assert.Equal(t, lines(s.findings), r.findings())
	if s.layout != "" {
		assert.Equal(t, lines(s.layout), r.layout())
	}
	if s.loads != "" {
		assert.Equal(t, lines(s.loads), r.Processes[0].Loads)
	}
	if s.says != "" {
		text := prose(t, dir, args)
		for _, phrase := range lines(s.says) {
			assert.Contains(t, text, phrase)
		}
	}
	if s.also != nil {
		s.also(t, dir, r)
	}
}

// prose gives the text report with its notes listed, on one line.
func prose(t *testing.T, dir, args string) string {
	t.Helper()
	return unwrap(run(t, dir, strings.Fields("scan --notes "+args)...).stdout)
}

func unwrap(text string) string { return strings.Join(strings.Fields(text), " ") }
