package fuzz

import (
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

// FuzzScene takes its input as a scene and as a link. What parses must also save, launch and draw.
func FuzzScene(f *testing.F) {
	f.Add(fixture.Read(f, "testdata/scenes/version1.json"))
	f.Add(fixture.Read(f, "testdata/scenes/version1.link"))
	f.Add([]byte(`{"catscanScene":1,"merged":true,"classes":[{"name":"A","stub":true},{"name":"B","root":true,"methods":["-(void)a:(int *)b c:"]}],"categories":[{"class":"B","name":"C","methods":["-a:c:"]}]}`))
	f.Add([]byte(`{"catscanScene":1,"images":[{"name":"a.a","member":"a.o","classes":[{"name":"A"}]},{"name":"B","links":["B"],"classes":[{"name":"A"}],"categories":[{"class":"A","name":"C","properties":["p"]}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed, err := scene.Parse(data)
		if err != nil {
			require.ErrorAs(t, err, &text.Message{})
			parsed, err = scene.Unpack(string(data))
		}
		var scan *core.Scan
		if err == nil {
			scan, err = core.OpenScene(parsed)
		}
		if err != nil {
			require.ErrorAs(t, err, &text.Message{})
			return
		}
		saved, err := scene.Parse(parsed.Encode())
		require.NoError(t, err)
		require.Equal(t, parsed.Encode(), saved.Encode())
		result := scan.Results[0]
		for _, finding := range result.ReadFindings(check.Note) {
			require.NotEmpty(t, finding.Why().Error()+finding.Verdict().Error())
		}
		for _, class := range result.Process.Classes[:min(len(result.Process.Classes), 3)] {
			_, err := view.NewClassDiagram(scan, result, class).Draw(view.DrawRequest{Reorder: true})
			require.NoError(t, err)
		}
	})
}
