package diagram_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/scene"
	"catscan/core/text"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

// drawHooked draws Animal of the linked example in which Eat and then Play swizzle -speak.
func drawHooked(t *testing.T, v diagram.View) *diagram.Figure {
	scan, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: examples.Hooked}}, core.Options{})
	require.NoError(t, err)
	figure, err := view.NewClassDiagram(scan, scan.Results[0], scan.Results[0].Process.Find("Animal")).Subject.Draw(v)
	require.NoError(t, err)
	return figure
}

func TestTheExchangeFollowsAttaching(t *testing.T) {
	last := drawHooked(t, diagram.View{Position: diagram.Position{Track: "real", Call: 99, Step: 99}})
	require.Equal(t, &diagram.Position{Track: "hooks", Call: 1, Step: 1}, last.Next)

	first := drawHooked(t, diagram.View{Position: *last.Next, Animate: true})
	assert.Equal(t, &last.At, first.Previous)
	assert.Equal(t, []string{"+[Animal(Eat) load]", "+[Animal(Play) load]"}, first.Steps)
	assert.Contains(t, first.Description, "The entry -[Animal speak] had -[Animal speak] in Animal.o, and now has -[Animal(Eat) eat_speak] in Eat.o.")
	assert.Contains(t, first.Description, "The entry -[Animal eat_speak] had -[Animal(Eat) eat_speak] in Eat.o, and now has -[Animal speak] in Animal.o.")
	assert.Equal(t, 2, strings.Count(first.SVG, `data-from=`), "both IMPs slide")
}

func TestAHookedSelectorIsShownThoughAnotherCollides(t *testing.T) {
	parsed, err := scene.Parse([]byte(`{"catscanScene": 2, "categories": [{"class": "UIView", "name": "A", "methods": ["-x"]},
		{"class": "UIView", "name": "B", "methods": ["-x", "+load"], "swizzles": [{"kind": "setImplementation", "method": "-layoutSubviews"}]}]}`))
	require.NoError(t, err)
	scan, err := core.OpenScene(parsed)
	require.NoError(t, err)
	subject := view.NewClassDiagram(scan, scan.Results[0], scan.Results[0].Process.Find("UIView")).Subject
	for selector, onHooks := range map[string]bool{"layoutSubviews": true, "x": false, "": false} {
		figure, err := subject.Draw(diagram.View{Selector: selector})
		require.NoError(t, err)
		assert.Equal(t, onHooks, figure.At.Track == diagram.TrackHooks, selector)
	}
}

func TestAHookedSelectorShowsWhatRunsAfterLaunch(t *testing.T) {
	const chain = "runs -[Animal(Play) play_speak] in Play.o, then -[Animal(Eat) eat_speak] in Eat.o, then -[Animal speak] in Animal.o."
	for _, mode := range []string{"attach", "send"} {
		assert.Contains(t, strings.Join(drawHooked(t, diagram.View{Mode: mode, Selector: "speak"}).Description, "\n"), chain, mode)
		hidden := drawHooked(t, diagram.View{Mode: mode, Selector: "speak", HideVerdicts: true})
		assert.NotContains(t, strings.Join(hidden.Description, "\n"), "After launch", mode)
	}
}

func TestTheSearchForAHookedSelectorSaysWhatALogSaw(t *testing.T) {
	scan, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: examples.Hooked}}, core.Options{})
	require.NoError(t, err)
	subject := view.NewClassDiagram(scan, scan.Results[0], scan.Results[0].Process.Find("Animal")).Subject
	subject.Concerns = []diagram.Concern{{Selector: "speak", Logged: text.Plain("Another ran.")}}
	figure, err := subject.Draw(diagram.View{Mode: diagram.ModeSend, Selector: "speak"})
	require.NoError(t, err)
	assert.Contains(t, figure.Description, "Another ran.")
}
