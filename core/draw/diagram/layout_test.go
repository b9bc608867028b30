package diagram

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/svg"
	"catscan/core/text"
)

const hostile = "</text><script>alert(1)</script>&\"'\x00\x1b[31m\u202e\xff]]>{class}"

// awkward holds the golden pictures' models and some that strain a layout.
func awkward() map[string]*model {
	long := strings.Repeat("initWithVeryLongName:", 10)[:200]
	wide := strings.Repeat("W", 80)
	merged := crowded(40, 3)
	order := make([]int, 40)
	for i := range order {
		order[i] = 39 - i
	}
	return map[string]*model{
		"realized": whoami().realized(),
		"merged":   whoami().merge(0, 1),
		"stripped": whoami().merge(1, 0).stripped(),
		"empty":    newModel("Empty"),
		"alone":    newModel("Alone", "init"),
		"system":   crowded(1200, 1).system(),
		"batches":  crowded(130, 2),
		"rivals":   rivalCrowd(14, 1).system(),
		"throng":   rivalCrowd(60, 0).realized(),
		"pair":     newModel("Pair").category("A", "clash").category("B", "clash"),
		"runs":     merged.merge(order...),
		"long":     newModel(wide, long).category(wide, long, "数据模型的方法名称很长很长很长很长很长很长很长").category("分类", long, ""),
		"hostile":  newModel(hostile, hostile).category(hostile, hostile).category("😀﷽", hostile),
	}
}

func everyView() []View {
	var views []View
	for _, view := range []View{
		{}, {Runtime: "951.1", Position: Position{Call: 1}}, {Runtime: "818.2", Compare: "779.1"}, {Mode: "overview"},
		{Mode: "send", Selector: "clash"}, {Compact: true}, {Array: "properties"}, {Standalone: true, Runtime: "779.1"},
	} {
		for _, view.Language = range []text.Language{text.English, text.Chinese} {
			for _, view.Width = range []float64{300, 580, 1100} {
				views = append(views, view)
			}
		}
	}
	return views
}

// extent is the most room that a text element can take.
func extent(n *node) svg.Box {
	number := func(name string) int {
		value, _ := strconv.Atoi(n.attributes[name])
		return value
	}
	f := svg.Font{Size: number("font-size"), Mono: n.attributes["font-family"] != "", Bold: n.attributes["font-weight"] != ""}
	b := svg.NewBox(number("x"), number("y")-f.Size*116/100, f.Width(n.text), f.LineHeight()-1)
	b.X -= b.W * map[string]int{"middle": 1, "end": 2}[n.attributes["text-anchor"]] / 2
	return b
}

func TestEveryPictureIsSound(t *testing.T) {
	for name, m := range awkward() {
		subject := m.subject()
		for _, view := range everyView() {
			f, err := subject.Draw(view)
			require.NoError(t, err)
			where, root := fmt.Sprintf("%s, %+v", name, view), parse(t, f.SVG)
			var page svg.Box
			_, err = fmt.Sscan(root.attributes["viewBox"], &page.X, &page.Y, &page.W, &page.H)
			require.NoError(t, err)

			texts := root.all("text")
			boxes := make([]svg.Box, len(texts))
			for i, n := range texts {
				a := extent(n)
				require.True(t, a.X >= 0 && a.Y >= 0 && a.Right() <= page.W && a.Bottom() <= page.H, "%q is clipped: %s", n.text, where)
				for j, b := range boxes[:i] {
					if a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom() {
						require.Fail(t, "text overlaps", "%q and %q: %s", n.text, texts[j].text, where)
					}
				}
				boxes[i] = a
			}
			ids := map[string]bool{}
			for _, n := range root.all("id") {
				require.False(t, ids[n.attributes["id"]], "%s twice: %s", n.attributes["id"], where)
				ids[n.attributes["id"]] = true
			}
			require.Empty(t, root.all("script"), where)
			require.False(t, strings.ContainsAny(f.SVG, "\x00\x1b\u202e"), where)
		}
	}
}

func TestHostileNamesStayText(t *testing.T) {
	f := awkward()["hostile"].draw(t, View{Selector: hostile, Width: 4000})
	assert.Contains(t, words(parse(t, f.SVG).all("data-verdict=shadowed"))[0], "-</text><script>alert(1)</script>&")
}

func TestALongSelectorIsWrittenInFullWhenMarked(t *testing.T) {
	long := strings.Repeat("initWithVeryLongName:", 10)[:200]
	marked := parse(t, awkward()["long"].draw(t, View{Selector: long}).SVG).all("data-marked")
	assert.Contains(t, strings.ReplaceAll(words(marked)[0], " ", ""), long)
}

func TestACompactPictureFitsASlide(t *testing.T) {
	for _, m := range []*model{whoami(), whoami().realized(), whoami().merge(1, 0), whoami().system(), crowded(500, 10)} {
		for _, view := range []View{{}, {Runtime: "818.2"}, {Mode: "overview"}, {Mode: "send"}, {Compare: "951.1"}} {
			view.Compact, view.Width = true, 960
			for at := &m.draw(t, view).First; at != nil && at.Call < 4; {
				view.Position = *at
				f := m.draw(t, view)
				assert.LessOrEqual(t, f.Height, 590, "%+v", view)
				at = f.Next
			}
		}
	}
}

func TestStandalonePicturesNeedNothingElse(t *testing.T) {
	svg := whoami().draw(t, View{Play: true}).SVG
	assert.NotRegexp(t, `<script|foreignObject|href|@import|url\(|style=|tabindex`, svg)
	assert.Len(t, parse(t, svg).all("opacity=1"), 1, "without motion, one step is seen")
	for step := 1; step <= 4; step++ {
		assert.Contains(t, svg, fmt.Sprintf("Step %d of 4", step))
	}
}
