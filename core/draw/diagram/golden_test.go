package diagram

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the golden files")

type golden struct {
	model *model
	view  View
}

// pictures holds each branch of each runtime, then each other kind of figure.
func pictures() map[string]golden {
	string3 := func() *model {
		return newModel("NSString").system().category("Trim", "trimmed").category("Compat", "containsString:", "trimmed")
	}
	narrow := whoami().realized()
	narrow.image.PointerSize = 4
	all := map[string]golden{
		"951.1-unpack": {string3(), View{Runtime: "951.1", Position: Position{Call: 1}}},
		"example":      {whoami().realized(), View{Selector: "whoami"}},
		"32-bit":       {narrow, View{Width: 340, Language: "zh", Theme: "dark"}},
		"lazy":         {whoami(), View{}},
		"merged":       {whoami().merge(1, 0), View{}},
		"stripped":     {whoami().merge(1, 0).stripped(), View{}},
		"system":       {string3(), View{}},
		"overview":     {crowded(500, 10), View{Mode: "overview"}},
		"compare":      {whoami().realized(), View{Compare: "818.2"}},
		"send":         {whoami().category("V3", "other"), View{Mode: "send"}},
		"compact":      {whoami().realized(), View{Compact: true, Width: 1000, HideVerdicts: true}},
		"play":         {whoami().realized(), View{Play: true}},
	}
	for _, version := range Versions() {
		all[version+"-single"] = golden{whoami(), View{Runtime: version, Position: Position{Call: 1}, Compact: true}}
		all[version+"-grow"] = golden{crowded(2, 1), View{Runtime: version, Position: Position{Track: "real"}}}
		all[version+"-many"] = golden{crowded(65, 1).realized(), View{Runtime: version}}
	}
	return all
}

func TestGolden(t *testing.T) {
	for name, p := range pictures() {
		t.Run(name, func(t *testing.T) {
			p.view.Standalone = true
			svg, path := p.model.draw(t, p.view).SVG, filepath.Join("testdata", name+".svg")
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(svg), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(want), svg, "if the change is meant, run go test ./core/draw/diagram -update and look at the pictures")
		})
	}
}
