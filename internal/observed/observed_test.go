package observed_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/internal/fixture"
	"catscan/internal/observed"
)

var folder = flag.String("recordings", fixture.Path("testdata/observed"), "the folder of recordings to compare with")

// open scans a recording's input. Where that has a test bundle, the last process is the one that opens it.
func open(t *testing.T, recording map[string]observed.Facts) *check.Result {
	input := recording["951.1"]["input"]
	if !filepath.IsAbs(input) {
		input = fixture.Path(input)
	}
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(filepath.Dir(input)), Path: filepath.Base(input)}}, core.Options{})
	require.NoError(t, err)
	t.Cleanup(scan.Close)
	require.Empty(t, scan.Unread)
	return scan.Results[len(scan.Results)-1]
}

// differences compares, in both directions, the facts of some kinds.
func differences(seen, predicted observed.Facts, kinds ...string) (lines []string) {
	both := maps.Clone(seen)
	maps.Copy(both, predicted)
	for key := range both {
		if kind, _, _ := strings.Cut(key, " "); slices.Contains(kinds, kind) && seen[key] != predicted[key] {
			lines = append(lines, fmt.Sprintf("%s: the runtime has %q, and catscan %q", key, seen[key], predicted[key]))
		}
	}
	slices.Sort(lines)
	return lines
}

func unaltered(*attach.Trace) {}

func TestTheEngineDoesWhatTheRuntimeDid(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(*folder, "*.observed"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			recording := observed.Read(t, file)
			result := open(t, recording)
			launch := predictLaunch(result)
			for _, runtime := range attach.Runtimes {
				seen, recorded := recording[runtime.Version]
				if !recorded {
					require.False(t, runtime.Loops, "only the versions from before relative lists may be missing")
					continue
				}
				dropUndecidable(result.Process, seen)
				found := slices.Concat(differences(seen, predictCalls(result.Process, runtime, unaltered), "attach"), differences(seen, launch, "lookup", "loads", "name"))
				if len(differences(seen, nil, "exchanged")) > 0 {
					found = append(found, differences(seen, predictExchanges(result), "exchanged")...)
				}
				for _, line := range found {
					t.Errorf("objc4-%s: %s", runtime.Version, line)
				}
			}
		})
	}
}

func TestAnAlteredStepIsNoticed(t *testing.T) {
	recording := observed.Read(t, fixture.Path("testdata/observed/arrays.observed"))
	p := open(t, recording).Process
	alterations := map[string]func(*attach.Trace, *attach.Call){
		"another branch":    func(_ *attach.Trace, last *attach.Call) { last.Branch = attach.Many },
		"a list too few":    func(_ *attach.Trace, last *attach.Call) { last.Added = max(last.Added-1, 1) },
		"a call left out":   func(trace *attach.Trace, _ *attach.Call) { trace.Calls = trace.Calls[1:] },
		"another order":     func(trace *attach.Trace, _ *attach.Call) { slices.Reverse(trace.Lists) },
		"loops for memmove": func(trace *attach.Trace, _ *attach.Call) { trace.Runtime.Loops = !trace.Runtime.Loops },
	}
	for name, alter := range alterations {
		for _, runtime := range attach.Runtimes {
			predicted := predictCalls(p, runtime, func(trace *attach.Trace) {
				if len(trace.Calls) > 0 {
					alter(trace, &trace.Calls[len(trace.Calls)-1])
				}
			})
			assert.NotEmpty(t, differences(recording[runtime.Version], predicted, "attach"), "%s in objc4-%s", name, runtime.Version)
		}
	}
}
