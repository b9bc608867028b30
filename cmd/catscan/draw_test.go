package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func drawWhoami(flags string, paths ...string) (string, error) {
	var out strings.Builder
	command := drawCommand()
	command.SilenceUsage = true
	command.SetOut(&out)
	command.SetErr(io.Discard)
	command.SetArgs(append(append(strings.Fields(flags), fixture.Path("core/ui/examples/bin/Whoami")), paths...))
	err := command.Execute()
	return out.String(), err
}

func TestEachDrawFlagChangesThePicture(t *testing.T) {
	plain, err := drawWhoami("--class TestObject --process Whoami --image Whoami")
	require.NoError(t, err)
	assert.Contains(t, plain, "memmove(lists + 1, lists, 2 × 8)")
	for flags, want := range map[string]string{
		"--side class":                "+startAds",
		"--array protocols":           "&lt;Tracking&gt;",
		"--array properties":          "property_list_t",
		"--runtime 818.2":             "free(old)",
		"--compare objc4-951.1":       "Inference",
		"--mode overview":             "Before any category",
		"--mode send --selector name": "Sending -[TestObject name]",
		"--selector +guest":           "class side",
		"--track replay":              "Replay · Step 3",
		"--call 2 --step 1":           "Step 1 of 4",
		"--categories 1,0":            "the winner would be category V1",
		"--language zh":               "被遮蔽",
		"--theme dark":                `fill="#0d1117"`,
		"--width 360":                 `viewBox="0 0 360 `,
		"--compact":                   `viewBox="0 0 680 `,
		"--play":                      "infinite",
		"--hide-verdicts":             "-whoami, -track:",
	} {
		svg, err := drawWhoami("--class TestObject " + flags)
		require.NoError(t, err, flags)
		assert.True(t, strings.Contains(svg, want) && !strings.Contains(plain, want), flags)
	}
}

func TestDrawRefusesWhatItCannotDraw(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                  "with --class",
		"--class Nope":                      "defines a class Nope",
		"--class TestObject --process Nope": "no class TestObject in Nope",
		"--class TestObject --images 1,0":   "images: there is 1",
	} {
		svg, err := drawWhoami(flags)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, svg)
	}
}

func TestAPictureSaysWhatWasNotRead(t *testing.T) {
	svg, err := drawWhoami("--class TestObject", fixture.Path("go.mod"))
	assert.Equal(t, exitTrouble, err)
	assert.Contains(t, svg, "<desc>Not read: go.mod")
}
