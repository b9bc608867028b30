package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/objc"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

func TestTheSceneOfAClassKeepsItsHooks(t *testing.T) {
	afterLaunch := func(scan *core.Scan) string {
		result := scan.Results[0]
		return result.Hooks.ReadChain(result.Process.Find("Animal"), objc.Instance, "speak").Summary().Error()
	}
	for example, says := range map[string]string{examples.Hooked: "play_speak", examples.Cancelled: "cancel each other"} {
		linked, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: example}}, core.Options{})
		require.NoError(t, err)
		captured, err := linked.CaptureScene(linked.Results[0], linked.Results[0].Process.Find("Animal"))
		require.NoError(t, err)
		assert.Equal(t, 2, captured.Version)
		reopened, err := core.OpenScene(captured.Scene)
		require.NoError(t, err)
		assert.Contains(t, afterLaunch(reopened), says)
		assert.Equal(t, afterLaunch(linked), afterLaunch(reopened))
	}
}

func openScene(t *testing.T, source string) *core.Scan {
	t.Helper()
	parsed, err := scene.Parse([]byte(source))
	require.NoError(t, err)
	scan, err := core.OpenScene(parsed)
	require.NoError(t, err)
	return scan
}

func TestClassesWithOnlyHooksAreListed(t *testing.T) {
	v := view.New(openScene(t, `{"catscanScene": 2, "classes": [{"name": "Dog", "methods": ["-run"]}, {"name": "Kit", "methods": ["+load"], "swizzles": [
		{"kind": "setImplementation", "class": "UIView", "method": "-layoutSubviews"}, {"kind": "setImplementation", "class": "UIView", "method": "-setFrame:"},
		{"kind": "setImplementation", "class": "Private", "method": "-x"}, {"kind": "setImplementation", "class": "Dog", "method": "-run"}]}]}`)).View("", text.English)
	var titles []string
	for _, row := range v.Classes(view.ClassesRequest{Count: 99, Others: true}).Rows {
		titles = append(titles, row.Title)
		if row.Target != nil {
			class := v.Class(row.Target.Class)
			require.NotNil(t, class, row.Title)
			_, err := view.NewClassDiagram(v.Scan, v.Result, class).Draw(view.DrawRequest{})
			require.NoError(t, err, row.Title)
		}
	}
	require.Len(t, titles, 6)
	assert.Equal(t, []string{"With hooks", "Dog", "Private", "UIView", "Kit"}, slices.Delete(titles, 4, 5))
}

func TestAWhatIfSaysThatItLeavesOutHooks(t *testing.T) {
	scan := openScene(t, `{"catscanScene": 2, "categories": [{"class": "UIView", "name": "A", "methods": ["-x"]},
		{"class": "UIView", "name": "B", "methods": ["-x", "+load"], "swizzles": [{"kind": "setImplementation", "method": "-layoutSubviews"}]}]}`)
	d := view.NewClassDiagram(scan, scan.Results[0], scan.Results[0].Process.Find("UIView"))
	for _, order := range [][]int{{0, 1}, {1, 0}} {
		drawing, err := d.Draw(view.DrawRequest{WhatIf: view.WhatIf{Categories: order}})
		require.NoError(t, err)
		assert.Equal(t, order[0] == 1, strings.Contains(fmt.Sprint(drawing.Notices), "+load also swizzles methods of UIView"), order)
	}
}
