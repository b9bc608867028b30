package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/objc"
	"catscan/core/ui/examples"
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
