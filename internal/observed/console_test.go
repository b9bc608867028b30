package observed_test

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"catscan/core"
	"catscan/core/check"
	"catscan/internal/fixture"
)

// The logs are the runtime's own, for the app in logged.zip. For logged-reversed, B was loaded in front of A, and Late was opened.

func readLog(t *testing.T, name string) string {
	return string(fixture.Read(t, "testdata/observed/"+name+".log"))
}

func scanWithLog(t *testing.T, app, log string, paths ...string) *core.Scan {
	files := fstest.MapFS{"in/App.zip": {Data: fixture.Read(t, "testdata/observed/"+app+".zip")}, "in/run.log": {Data: []byte(log)}}
	if paths == nil {
		paths = []string{"in/App.zip", "in/run.log"}
	}
	var sources []core.Source
	for _, path := range paths {
		sources = append(sources, core.Source{FS: files, Path: path})
	}
	scan, err := core.Open(t.Context(), sources, core.Options{})
	require.NoError(t, err)
	return scan
}

// observations gives, for each finding that a log bears on, whether it agrees and what it says.
func observations(t *testing.T, log string) (agreements, sentences map[string]string) {
	scan := scanWithLog(t, "logged", log)
	require.Empty(t, scan.Unread)
	agreements, sentences = map[string]string{}, map[string]string{}
	for _, f := range scan.Results[0].ReadFindings(check.Note) {
		key, seen := f.Rule.Name()+" "+cmp.Or(f.Selector, f.ClassName(), "Late"), f.Observed()
		sentences[key] = seen.Sentence.Error()
		if seen.Agreement != check.Silent {
			agreements[key] = seen.Agreement.String()
		}
	}
	return agreements, sentences
}

// only keeps the lines that match a pattern.
func only(log, pattern string) string {
	return strings.Join(regexp.MustCompile("(?m)^.*(?:"+pattern+").*$").FindAllString(log, -1), "\n")
}

var allAgree = map[string]string{
	"collision total": "agrees", "collision xx_hex": "agrees", "duplicate-class Twin": "agrees", "swizzle-conflict pay": "agrees",
	"system-override layoutSubviews": "agrees", "private-override _layoutEngine": "agrees",
}

func TestALogAsEachToolSavesIt(t *testing.T) {
	log := readLog(t, "logged")
	eachLine := func(replacement string) string {
		return regexp.MustCompile(`(?m)^.+$`).ReplaceAllString(log, replacement)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(log)
	require.NoError(t, err)
	const simulator = "/Library/Developer/CoreSimulator/Volumes/iOS_21A/iOS 17.0.simruntime/Contents/Resources/RuntimeRoot/System/"
	for name, saved := range map[string]string{
		"as printed":            log,
		"an old runtime":        readLog(t, "logged-756.2"),
		"Xcode":                 "{ \"started\": true }\n" + eachLine("2024-05-01 10:00:00.1+0200 App[4021:88] Class of 2024\n$0"),
		"Console":               eachLine("default\t10:00:00.100000+0200\tApp\t$0"),
		"simctl":                strings.Repeat("noise\n", 50_000) + strings.ReplaceAll(eachLine("2024-05-01 10:00:00.1 Df App[4021:1f2] (libobjc.A.dylib) $0\r"), "/System/", simulator),
		"UTF-16":                wide,
		"a web page":            strings.ReplaceAll(log, "  ", " "),
		"no process ID":         strings.ReplaceAll(log, "objc[4021]: ", ""),
		"another process first": strings.NewReplacer("4021", "9", "App.app/App", "Other.app/Other").Replace(readLog(t, "logged-reversed")) + log,
	} {
		agreements, _ := observations(t, saved)
		assert.Equal(t, allAgree, agreements, name)
	}
}

func TestADisagreementSaysWhatRan(t *testing.T) {
	log := readLog(t, "logged-reversed")
	agreements, sentences := observations(t, log)
	assert.Equal(t, map[string]string{
		"collision total": "disagrees", "collision xx_hex": "disagrees", "collision xx_tint": "disagrees", "duplicate-class Twin": "disagrees",
		"swizzle-conflict pay": "disagrees", "not-loaded Late": "agrees", "system-override layoutSubviews": "agrees", "private-override _layoutEngine": "agrees",
	}, agreements)
	assert.Contains(t, sentences["collision total"], "really ran is Cart(B), in B")
	assert.Contains(t, sentences["collision xx_tint"], "really ran is UIColor(Late)")
	assert.Contains(t, sentences["duplicate-class Twin"], "by name is in A")

	agreements, _ = observations(t, log+strings.ReplaceAll(readLog(t, "logged"), "4021", "4022"))
	assert.Equal(t, "disagrees", agreements["collision total"], "a later run that agrees does not hide it")
}

func TestEachKindOfLineCountsByItself(t *testing.T) {
	for pattern, findings := range map[string][]string{
		"IMAGES":              {"collision total", "collision xx_hex", "duplicate-class Twin"},
		"REPLACED":            {"collision total", "collision xx_hex", "private-override _layoutEngine", "system-override layoutSubviews"},
		"LOAD":                {"swizzle-conflict pay"},
		"implemented in both": {"duplicate-class Twin"},
	} {
		agreements, _ := observations(t, only(readLog(t, "logged"), pattern))
		assert.Equal(t, findings, slices.Sorted(maps.Keys(agreements)), pattern)
		reversed, _ := observations(t, only(readLog(t, "logged-reversed"), pattern))
		assert.Equal(t, []string{"agrees", "disagrees"}, []string{agreements[findings[0]], reversed[findings[0]]}, pattern)
	}
}

func TestSilenceConfirmsNothing(t *testing.T) {
	_, sentences := observations(t, readLog(t, "logged"))
	assert.Contains(t, sentences["collision size"], "cannot confirm")
	// Each of these logs ends after the first category that replaces -total.
	for name, first := range map[string]string{"logged": "B", "logged-reversed": "A"} {
		agreements, _ := observations(t, only(readLog(t, name), `total\]  by category `+first))
		assert.Empty(t, agreements, name)
	}
}

func TestALogThatDoesNotFitIsRefused(t *testing.T) {
	log := readLog(t, "logged")
	for reason, scan := range map[string]*core.Scan{
		"log of Other, not of App": scanWithLog(t, "logged", strings.ReplaceAll(log, "App.app/App", "Other.app/Other")),
		"log of Rival, not of App": scanWithLog(t, "logged", strings.ReplaceAll(only(log, "REPLACED"), "App.app", "Rival.app")),
		"another build":            scanWithLog(t, "family", log),
		"too few of its +load":     scanWithLog(t, "family", only(log, "LOAD")),
		"together with the app":    scanWithLog(t, "logged", log, "in/run.log"),
		"needs a line":             scanWithLog(t, "logged", "App started\n"),
	} {
		require.Len(t, scan.Unread, 1, reason)
		assert.Contains(t, scan.Unread[0].Reason.Error(), reason)
		for _, result := range scan.Results {
			assert.True(t, result.LogCaveat().IsZero(), reason)
		}
	}
}

func TestALogInAFolder(t *testing.T) {
	log := readLog(t, "logged")
	assert.False(t, scanWithLog(t, "logged", log, "in").Results[0].LogCaveat().IsZero())
	other := scanWithLog(t, "family", log, "in")
	assert.Empty(t, other.Unread)
	assert.Len(t, other.Skipped, 1)
}
