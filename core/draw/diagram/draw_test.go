package diagram

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/objc"
)

func slotsOf(t *testing.T, f *Figure, id string) []string {
	t.Helper()
	var slots []*node
	for _, slot := range parse(t, f.SVG).all("data-slot") {
		if strings.HasPrefix(slot.attributes["id"], "catscan-"+id+"-slot-") {
			slots = append(slots, slot)
		}
	}
	return words(slots)
}

func notices(f *Figure) string {
	var all []string
	for _, notice := range f.Notices {
		all = append(all, notice.Text)
	}
	return strings.Join(all, "\n")
}

func TestThreeListsAlwaysShowAMemmove(t *testing.T) {
	for name, c := range map[string]struct {
		model      *model
		track, why string
	}{
		"realized": {whoami().realized(), "real", ""},
		"system":   {whoami().system(), "real", "Assumption"},
		"lazy":     {whoami(), "replay", "the class is lazy"},
		"merged":   {whoami().merge(1, 0), "replay", "the linker merged"},
	} {
		f := c.model.draw(t, View{})
		assert.Equal(t, "(V1) stale copy", slotsOf(t, f, c.track+"-step-3")[0], name)
		assert.Contains(t, slotsOf(t, f, c.track+"-step-4")[0], "(V2)", name)
		assert.Contains(t, notices(f), c.why, name)
		if replay := strings.Index(f.SVG, "Replay, not what really runs"); c.track == "replay" {
			assert.Greater(t, replay, strings.Index(f.SVG, "What really happens"), name)
		} else {
			assert.Equal(t, -1, replay, name)
		}
	}
}

// In every version, a class with fewer than two lists takes the branch of attachLists that has no array to move.
func TestWhereNoMemmoveRunsItsRowSaysSo(t *testing.T) {
	for _, version := range Versions() {
		title := "No memmove"
		if version >= "818.2" {
			title = "No shifting loop"
		}
		f := newModel("Cart", "total").category("Ads", "total").draw(t, View{Runtime: version})
		assert.Contains(t, f.Description, title+" (one assignment): uninitialised, Cart 0x100008000", version)
		assert.Equal(t, CodeLine{"lists[1] = old", true}, f.Panels[0].Code[2], version)
		assert.NotContains(t, f.SVG, "After memmove", version)

		f = newModel("Cart").category("Ads", "total").category("Pay", "total").draw(t, View{Runtime: version})
		assert.Contains(t, f.Description, title+": There was no list before, so nothing has to move.", version)
	}
}

func TestComparedCaptionsNameTheirRuntimes(t *testing.T) {
	panels := whoami().realized().draw(t, View{Compare: "818.2"}).Panels
	assert.Regexp(t, `^objc4-756.2 · Step`, panels[0].Title)
	assert.Regexp(t, `^objc4-818.2 · Step`, panels[1].Title)
}

func TestOffsetsBehindTheTailCountN(t *testing.T) {
	for size, want := range map[int][]string{8: {"+8", "+16", "+8n+16"}, 4: {"+4", "+8", "+4n+8"}} {
		m := whoami().system()
		m.image.PointerSize = size
		realloc := words(parse(t, m.draw(t, View{}).SVG).all("id=catscan-real-step-2"))[0]
		offsets := regexp.MustCompile(` (\+\S+)`).FindAllStringSubmatch(realloc, -1)
		for i, offset := range offsets[len(offsets)-3:] {
			assert.Equal(t, want[i], offset[1])
		}
		assert.Contains(t, realloc, fmt.Sprintf("%dn+%d bytes", size, 3*size))
	}
}

func TestAStrippedMergedListNamesNoOwner(t *testing.T) {
	f := whoami().merge(1, 0).stripped().draw(t, View{})
	assert.NotContains(t, words([]*node{parse(t, f.SVG)})[0], "V2")
	assert.Equal(t, []string{"-whoami ✓ runs #0 0x1000040d0"}, words(parse(t, f.SVG).all("data-verdict=runs")))
	assert.Len(t, parse(t, f.SVG).all("data-verdict=shadowed"), 2)
	assert.Contains(t, notices(f), "add the dSYM or the link map")
	assert.Equal(t, []string{"unnamed 1 entries 0–2", "unnamed 2 entries 3–4", "unnamed 3 entries 5–9"}, slotsOf(t, f, "replay-step-4"))
	assert.Contains(t, f.Description[2], "the cut is inferred")
	assert.Contains(t, f.Description, "The search stops in list [0]: IMP 0x1000040d0 wins.")
}

func TestTheReplaySaysIfItsWinnerDiffers(t *testing.T) {
	assert.Contains(t, notices(whoami().merge(0, 1).draw(t, View{})), "really is category V1; in the replay it is category V2")
	assert.NotContains(t, notices(whoami().merge(1, 0).draw(t, View{})), "in the replay it is")
}

func TestANewerMinimumOSOffersItsRuntime(t *testing.T) {
	m := whoami().realized()
	assert.Empty(t, m.draw(t, View{}).Notices)
	m.image.MinOS = objc.NewVersion(16, 0)
	assert.Equal(t, "818.2", m.draw(t, View{}).Notices[0].Action.Runtime)
	assert.NotContains(t, notices(m.draw(t, View{Runtime: "951.1"})), "newer")
}

func TestSteppingVisitsEveryStepBothWays(t *testing.T) {
	for name, c := range map[string]struct {
		view  View
		steps int
	}{
		"three calls":     {View{}, 2 + 4 + 4},
		"loops":           {View{Runtime: "818.2"}, 2 + 4 + 5},
		"a comparison":    {View{Compare: "951.1"}, 2 + 4 + 5},
		"unequal batches": {View{Runtime: "779.1", Compare: "818.2", Position: Position{Track: "real"}}, 2 + 5},
		"a search":        {View{Mode: "send", Selector: "name"}, 3},
		"a failed search": {View{Mode: "send", Selector: "nothing"}, 4},
	} {
		m := whoami().realized()
		var visited []Position
		for at := &m.draw(t, c.view).First; at != nil; {
			c.view.Position = *at
			f := m.draw(t, c.view)
			require.Equal(t, *at, f.At, name)
			if len(visited) == 0 {
				assert.Nil(t, f.Previous, name)
			} else {
				assert.Equal(t, &visited[len(visited)-1], f.Previous, name)
			}
			assert.Len(t, parse(t, f.SVG).all("data-current"), len(f.Panels), name)
			visited, at = append(visited, *at), f.Next
		}
		assert.Len(t, visited, c.steps, name)
	}
}

func TestAnEarlierCallHasNoWinnerYet(t *testing.T) {
	svg := parse(t, whoami().realized().draw(t, View{Position: Position{Call: 2}}).SVG)
	assert.Empty(t, svg.all("data-verdict=runs"))
	assert.Equal(t, []string{"-whoami first so far"}, words(svg.all("data-verdict=leads")))
}

func TestPointersSlideOnlyOnRequest(t *testing.T) {
	m := whoami().realized()
	assert.NotContains(t, m.draw(t, View{}).SVG, "animation")
	svg := parse(t, m.draw(t, View{Animate: true, ID: "a"}).SVG)
	slides := svg.all("data-from")
	require.Len(t, slides, 2)
	for i, slide := range slides {
		assert.Equal(t, "a-real-step-2-slot-"+strconv.Itoa(i), slide.attributes["data-from"])
		assert.Equal(t, strconv.Itoa(i+1), slide.all("data-slot")[0].attributes["data-slot"])
	}
	assert.Regexp(t, `prefers-reduced-motion:no-preference\)\{\.a-motion-1\{animation`, svg.all("style")[0].text)
}

func TestHiddenVerdictsGiveNothingAway(t *testing.T) {
	for _, m := range []*model{whoami().realized(), whoami().merge(0, 1), whoami().merge(1, 0).stripped()} {
		for _, mode := range modes {
			f := m.draw(t, View{HideVerdicts: true, Standalone: true, Mode: mode, Selector: "whoami"})
			assert.NotRegexp(t, `data-verdict|✓|shadowed|winner|wins|line-through`, f.SVG, mode)
		}
	}
}

func TestLargeClassesKeepCollisionsInView(t *testing.T) {
	m := crowded(500, 10).realized()
	f := m.draw(t, View{})
	svg := parse(t, f.SVG)
	assert.Equal(t, []string{"-clash ✓ runs", "-clash shadowed"}, words(svg.all("data-verdict")))
	assert.Less(t, f.Height, 900)
	assert.LessOrEqual(t, len(f.Tracks[0].Calls), 50)
	assert.Len(t, parse(t, m.draw(t, View{Selector: "method250_9"}).SVG).all("data-marked"), 1)

	for _, fold := range svg.all("data-unfold") {
		opened := parse(t, m.draw(t, View{Unfold: []string{fold.attributes["data-unfold"]}}).SVG)
		assert.Greater(t, len(opened.all("data-selector")), len(svg.all("data-selector")), fold.attributes["id"])
	}
	opened := m.draw(t, View{Unfold: []string{"real-other-lists"}})
	for slot := range cardsUnfolded {
		assert.Contains(t, opened.SVG, fmt.Sprintf("[%d] (C%d)", slot, 498-slot), "the first click shows lists")
	}
	assert.Len(t, parse(t, m.draw(t, View{Unfold: []string{UnfoldAll}, Position: Position{Call: 501}}).SVG).all("data-selector"), 5003)
}

func TestLoadNeverCollides(t *testing.T) {
	m := newModel("A", "load").category("B", "load")
	for _, lists := range []*objc.Lists{&m.class.Def.Lists, &m.class.Categories[0].Lists} {
		lists.Methods[objc.Meta] = m.list("", []string{"load"})
	}
	assert.Contains(t, m.draw(t, View{Side: "instance"}).SVG, "shadowed")
	assert.NotContains(t, m.draw(t, View{Side: "class"}).SVG, "shadowed")
}

func TestSendSearchesEachKindOfListItsOwnWay(t *testing.T) {
	m := whoami()
	m.class.Categories[0].Methods[objc.Instance].Relative = true
	rows := words(parse(t, m.draw(t, View{Mode: "send", Selector: "greet"}).SVG).all("id"))
	assert.Regexp(t, `^\(V2\).*not here.*binary search`, rows[0])
	assert.Regexp(t, `^\(V1\).*found: category V1.*linear search, 2 comparisons`, rows[1])
	assert.Regexp(t, `^TestObject.*never searched`, rows[2])
	// What the system's lists hold is unknown, so a miss is never called unrecognized.
	assert.Contains(t, m.draw(t, View{Mode: "send", Selector: "other"}).Panels[0].Text, "not in the files given")
	assert.Contains(t, m.draw(t, View{Mode: "send", Selector: "copy:"}).SVG, "may be here")
	assert.Contains(t, m.draw(t, View{Mode: "send", Selector: "init"}).Panels[0].Text, "public headers of NSObject")
	m.class.Super, m.class.Def.Root = nil, true
	assert.Contains(t, m.draw(t, View{Mode: "send", Selector: "other"}).Panels[0].Text, "unrecognized selector")
}

func TestBadViewsAreRefused(t *testing.T) {
	for want, view := range map[string]View{
		"Choose one of: 756.2, 779.1, 781.2, 818.2, 951.1": {Runtime: "1"},
		"Choose one of: instance, class":                   {Side: "meta"},
		"must start with a letter":                         {ID: `"><script>`},
	} {
		_, err := whoami().subject().Draw(view)
		assert.ErrorContains(t, err, want)
	}
}

func BenchmarkStep(b *testing.B) {
	subject := crowded(10000, 7).system().subject()
	for b.Loop() {
		_, err := subject.Draw(View{Position: Position{Call: 5000, Step: 3}})
		require.NoError(b, err)
	}
}
