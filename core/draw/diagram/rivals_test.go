package diagram

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/svg"
	"catscan/core/objc"
)

// pageWidth and pageHeight are the room for the picture in a window of 1280 by 720 pixels.
const pageWidth, pageHeight = 690, 480

// contested has twenty categories with long, similar names. Those at these indexes define the selector.
func contested(selector string, rivals ...int) *model {
	m := newModel("Cart", "init")
	for i := range 20 {
		selectors := []string{fmt.Sprintf("before%d", i), fmt.Sprintf("after%d", i)}
		if slices.Contains(rivals, i) {
			selectors = slices.Insert(selectors, 1, selector)
		}
		m.category(fmt.Sprintf("PaymentProvider%cAdditions", 'A'+i), selectors...)
	}
	return m
}

// mergedAsLd64 merges every category, the last one first.
func (m *model) mergedAsLd64() *model {
	var order []int
	for i := range slices.Backward(m.class.Categories) {
		order = append(order, i)
	}
	return m.merge(order...)
}

// from says which object the last category came from.
func (m *model) from(object string) *model {
	owners := m.owners[m.class.Categories[len(m.class.Categories)-1].Methods[objc.Instance]]
	for i := range owners {
		owners[i].Object = object
	}
	return m
}

func TestThePictureOpensOnTheDecidingCall(t *testing.T) {
	m := contested("tax", 2, 6).category("Late", "before0").realized()
	assert.Equal(t, 8, m.draw(t, View{}).At.Call, "the class's own list, then seven categories")
	assert.Equal(t, 22, m.draw(t, View{Selector: "before0"}).At.Call)
	assert.Equal(t, 22, m.draw(t, View{HideVerdicts: true}).At.Call)

	subject := m.subject()
	subject.Concerns = []Concern{{Side: objc.Instance, Selector: "before0"}}
	f, err := subject.Draw(View{})
	require.NoError(t, err)
	assert.Equal(t, 22, f.At.Call)

	early := contested("init", 0).realized().draw(t, View{})
	assert.Contains(t, early.SVG, "call 2 of 21 put -init first; call 3 keeps that order")
	assert.Contains(t, early.SVG, "After memmove")
}

func TestRivalsKeepTheirSlotsColoursAndVerdictsOnTheFirstScreen(t *testing.T) {
	for _, rivals := range [][]int{{3, 15}, {1, 8, 9}, {2, 5, 11, 17}, {1, 3, 5, 7, 9, 11}} {
		for _, selector := range []string{"tax", "tableView:willDisplayCell:forRowAtIndexPath:"} {
			for name, m := range map[string]*model{
				"realized": contested(selector, rivals...).realized(),
				"system":   contested(selector, rivals...).system(),
				"lazy":     contested(selector, rivals...),
				"merged":   contested(selector, rivals...).mergedAsLd64(),
				"stripped": contested(selector, rivals...).mergedAsLd64().stripped(),
			} {
				where, f := fmt.Sprint(name, rivals, selector), m.draw(t, View{Width: pageWidth})
				root := parse(t, f.SVG)
				for step, count := range []int{len(rivals) - 1, len(rivals) - 1, len(rivals) - 1, len(rivals)} {
					var coloured []*node
					for _, slot := range root.all(fmt.Sprintf("id=catscan-%s-step-%d", f.At.Track, step+1))[0].all("data-slot") {
						fill := slot.all("rect")[0].attributes["fill"]
						if !strings.Contains(slot.attributes["id"], "source") && slices.ContainsFunc(svg.CategoryHues[:], func(h svg.Hue) bool { return h.Fill.Light == fill }) {
							coloured = append(coloured, slot)
						}
					}
					assert.Len(t, slices.Compact(slices.Sorted(slices.Values(words(coloured)))), count, "step %d of %s", step+1, where)
				}
				assert.Len(t, root.all("data-verdict=runs"), 1, where)
				require.Len(t, root.all("data-verdict"), len(rivals), where)
				for _, entry := range root.all("data-verdict") {
					lines := entry.all("text")
					verdict := slices.IndexFunc(lines, func(n *node) bool { return n.attributes["text-anchor"] == "end" })
					assert.LessOrEqual(t, extent(lines[verdict]).Bottom(), pageHeight, where)
				}
			}
		}
	}
}

// rivalCrowd has so many categories that define -clash, each followed by so many that do not.
func rivalCrowd(rivals, between int) *model {
	m := newModel("Cart", "init")
	for i := range rivals {
		m.category(fmt.Sprintf("Rival%d", i), "clash")
		for j := range between {
			m.category(fmt.Sprintf("Other%d_%d", i, j), fmt.Sprintf("other%d_%d", i, j))
		}
	}
	return m
}

func TestACrowdOfRivalsHasASlotAndAVerdictEach(t *testing.T) {
	for _, c := range []struct{ rivals, between, width int }{
		{7, 1, pageWidth}, {9, 3, pageWidth}, {12, 0, pageWidth}, {20, 2, pageWidth}, {24, 0, pageWidth}, {34, 2, pageWidth},
		{12, 1, 360}, {28, 1, 360}, {52, 1, 700},
	} {
		f := rivalCrowd(c.rivals, c.between).realized().draw(t, View{Width: float64(c.width)})
		root, labels := parse(t, f.SVG), slotsOf(t, f, "real-step-4")
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(labels))), c.rivals, "%+v", c)
		assert.Len(t, slotsOf(t, f, "real-step-1"), c.rivals-1, "%+v", c)
		verdicts := root.all("data-verdict")
		require.Len(t, verdicts, c.rivals, "%+v", c)
		assert.Equal(t, "runs", verdicts[0].attributes["data-verdict"], "%+v", c)
		if c.width == pageWidth {
			assert.LessOrEqual(t, extent(verdicts[c.rivals-1].all("text")[0]).Bottom(), pageHeight, "%+v", c)
		}
		if labels[0] == "A" { // each letter leads to its list
			for rank, letter := range labels {
				assert.Contains(t, f.SVG, fmt.Sprintf(">%s [%d] ", letter, rank*(c.between+1)), "%+v", c)
			}
		}
	}
}

func TestPastTheLastLetterTheFirstAndTheLastRivalKeepTheirSlots(t *testing.T) {
	f := rivalCrowd(70, 0).realized().draw(t, View{Width: pageWidth})
	assert.Len(t, slotsOf(t, f, "real-step-4"), mostRivals)
	assert.Contains(t, f.SVG, ">A [0] (Rival69)<")
	assert.Contains(t, f.SVG, ">z [69] (Rival0)<")
}

func TestEveryRuntimeLeavesTheRivalsOnTheFirstScreen(t *testing.T) {
	for _, runtime := range Versions() {
		for name, m := range map[string]*model{
			"realized": contested("tax", 3, 15).realized(), "system": contested("tax", 3, 15).system(),
			"lazy": contested("tax", 3, 8, 15), "merged": contested("tax", 3, 15).mergedAsLd64(), "crowd": rivalCrowd(12, 1),
		} {
			const lineOfCode = 18 // the caption has one more of these where an array is freed
			verdicts := parse(t, m.draw(t, View{Runtime: runtime, Width: pageWidth}).SVG).all("data-verdict")
			require.NotEmpty(t, verdicts)
			for _, entry := range verdicts {
				assert.LessOrEqual(t, extent(entry.all("text")[0]).Bottom(), pageHeight-lineOfCode, "%s in %s", name, runtime)
			}
		}
	}
}

func TestABriefStepIsDrawnInFullWhileItIsCurrent(t *testing.T) {
	words := func(m *model, step int) string {
		return strings.Join(m.draw(t, View{Runtime: "818.2", Position: Position{Step: step}}).Description, "\n")
	}
	for step, row := range map[int]string{2: "After malloc (32 bytes): uninitialised", 5: "(V1) freed"} {
		assert.NotContains(t, words(whoami().realized(), 0), row)
		assert.Contains(t, words(whoami().realized(), step), row)
	}
	assert.NotContains(t, words(whoami(), 0), "first linked first")
	assert.Contains(t, words(whoami(), 4), "first linked first")
}

func TestAComparisonOpensWhereTheRivalsHaveSlots(t *testing.T) {
	m := contested("tax", 3, 15).mergedAsLd64().category("One", "one").category("Two", "two").realized()
	f := m.draw(t, View{Compare: "818.2"})
	assert.Equal(t, trackReplay, f.At.Track)
	above := slices.DeleteFunc(f.Notices, func(n Notice) bool { return !n.Above })
	require.Len(t, above, 1)
	assert.Contains(t, above[0].Text, "merged")
	assert.Len(t, parse(t, f.SVG).all("data-verdict"), 2)
}

func TestTheOneOldListOfABatchIsNeverFolded(t *testing.T) {
	f := rivalCrowd(12, 1).draw(t, View{Runtime: "781.2", Width: pageWidth})
	assert.Contains(t, f.Description, "Before (no array_t): Cart 0x100008000")
}

func TestNamesakesAreToldApart(t *testing.T) {
	for want, objects := range map[string][2]string{
		"Pay (Hex), Ads (Hex)":         {"libAds.a(Hex.o)", "libPay.a(Hex.o)"},
		"Two.o (Hex), One.o (Hex)":     {"One.o", "Two.o"},
		"Shop (Hex) #2, Shop (Hex) #1": {"", ""},
	} {
		m := newModel("UIColor").system().category("Hex", "hex").from(objects[0]).category("Hex", "hex").from(objects[1])
		f := m.draw(t, View{})
		var labels []string
		for _, slot := range slotsOf(t, f, "real-step-4")[:2] {
			label, _, _ := strings.Cut(slot, " 0x")
			labels = append(labels, label)
		}
		assert.Equal(t, want, strings.Join(labels, ", "))
		fill := func(slot string) string {
			return parse(t, f.SVG).all("id=catscan-real-step-4-slot-" + slot)[0].all("rect")[0].attributes["fill"]
		}
		assert.NotEqual(t, fill("0"), fill("1"), want)
	}
}

func TestNamesakesThatDoNotCollideHaveTwoColours(t *testing.T) {
	root := parse(t, newModel("NSURL").system().category("Additions", "one").category("Additions", "two").draw(t, View{}).SVG)
	fill := func(slot string) string {
		return root.all("id=catscan-real-step-4-slot-" + slot)[0].all("rect")[0].attributes["fill"]
	}
	assert.NotEqual(t, fill("0"), fill("1"))
}

func TestOnlyTheRealWinnerRunsInAReplay(t *testing.T) {
	f := whoami().merge(0, 1).draw(t, View{})
	assert.Contains(t, strings.Join(f.Description, "\n"), "[1] (V1) (entries 0–1 · Shop): -whoami (✓ runs)")
	assert.Equal(t, []string{"-whoami first only here"}, words(parse(t, f.SVG).all("data-verdict=leads-replay")))
	assert.Contains(t, f.SVG, "category V1 really runs")
}

func TestEverySlotOpensTheListThatItIsIn(t *testing.T) {
	m := whoami().merge(1, 0).stripped()
	for _, slot := range parse(t, m.draw(t, View{}).SVG).all("data-state=written") {
		button := slot.all("data-record=method_list_t")
		require.Len(t, button, 1)
		assert.Equal(t, fmt.Sprintf("%#x", m.class.Def.Methods[objc.Instance].Address), button[0].attributes["data-address"])
	}
}

// BenchmarkChoose is what choosing a class costs: 10,000 methods in one stripped list.
func BenchmarkChoose(b *testing.B) {
	m := crowded(100, 100).mergedAsLd64().stripped()
	for b.Loop() {
		m.draw(b, View{})
	}
}
