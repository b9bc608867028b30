package view_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
	"catscan/internal/fixture"
)

func TestSceneOfAProcessThatExtendsAnApp(t *testing.T) {
	dir := fixture.Build(t, `Cart.o: Cart -total
		A.o: Cart(Tests) -total
		B.o: Cart(Ads) -total
		app App Cart.o; link App.app/PlugIns/T.xctest/T -bundle -bundle_loader App.app/App A.o; archive libAds.a B.o`)
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App.app"}, {FS: os.DirFS(dir), Path: "libAds.a"}}, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	for process, winner := range map[string]string{"T.xctest": "Tests", "App + (libraries)": "Ads"} {
		result, class, err := scan.FindClass(core.ClassQuery{Name: "Cart", Process: process})
		require.NoError(t, err)
		captured, err := scan.CaptureScene(result, class)
		require.NoError(t, err, process)
		reopened, err := core.OpenScene(captured.Scene)
		require.NoError(t, err, process)
		findings := reopened.Results[0].ReadFindings(check.Note)
		require.Len(t, findings, 1, process)
		assert.Equal(t, winner, findings[0].Definitions[0].Owner.Category, process)
	}
}
