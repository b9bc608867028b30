package view_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/draw/diagram"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

// drawer opens committed fixtures, and gives a function that draws one of their classes.
func drawer(t *testing.T, name string, paths ...string) func(view.DrawRequest) *view.Drawing {
	t.Helper()
	var sources []core.Source
	for _, path := range paths {
		sources = append(sources, core.Source{FS: os.DirFS(fixture.Path("testdata")), Path: path})
	}
	scan, err := core.Open(t.Context(), sources, core.Options{})
	require.NoError(t, err)
	t.Cleanup(scan.Close)
	result, class, err := scan.FindClass(core.ClassQuery{Name: name})
	require.NoError(t, err)
	classDiagram := view.NewClassDiagram(scan, result, class)
	return func(request view.DrawRequest) *view.Drawing {
		drawing, err := classDiagram.Draw(request)
		require.NoError(t, err)
		return drawing
	}
}

var (
	drawnSlot    = regexp.MustCompile(`(?s)>(\+\d+)</text>\n<g id="catscan-(\w+-step-\d)-slot-\d+".*?</g>`)
	drawnText    = regexp.MustCompile(`>([^<]+)</text>`)
	drawnLibrary = regexp.MustCompile(`^\w+ \(`)
)

// slotsByStep gives each row of the picture as the text of its slots, with their offsets and without their libraries.
func slotsByStep(svg string) map[string][]string {
	rows := map[string][]string{}
	for _, slot := range drawnSlot.FindAllStringSubmatch(svg, -1) {
		var words []string
		for _, word := range drawnText.FindAllStringSubmatch(slot[0], -1) {
			words = append(words, drawnLibrary.ReplaceAllString(word[1], "("))
		}
		rows[slot[2]] = append(rows[slot[2]], strings.Join(words, " "))
	}
	return rows
}

// otoolLists gives "name address" for the class's instance method list, then for each category's in catlist order.
func otoolLists(t *testing.T, path string) []string {
	t.Helper()
	otool := string(fixture.Read(t, "testdata/"+path+".otool.txt"))
	lists := []string{"TestObject " + regexp.MustCompile(`baseMethods +(0x\w+)`).FindStringSubmatch(otool)[1]}
	_, catlist, _ := strings.Cut(otool, "__objc_catlist")
	catlist, _, _ = strings.Cut(catlist, "Contents of")
	for _, category := range regexp.MustCompile(`(?ms)^    name +0x\w+ (\w+)$.*?^    instanceMethods +(0x\w+)`).FindAllStringSubmatch(catlist, -1) {
		lists = append(lists, "("+category[1]+") "+category[2])
	}
	return lists
}

// memmoveRows is the many-lists branch for a class and two categories, as objc4-756.2 runs it.
func memmoveRows(track string, word int, own, older, newer string) map[string][]string {
	name, _, _ := strings.Cut(older, " ")
	rows := map[string][]string{}
	for step, slots := range [][]string{{older, own}, {older, own, "uninitialised"}, {name + " stale copy", older, own}, {newer, older, own}} {
		for i, slot := range slots {
			key := fmt.Sprintf("%s-step-%d", track, step+1)
			rows[key] = append(rows[key], fmt.Sprintf("+%d %s", word*(i+1), slot))
		}
	}
	return rows
}

func TestEachStepAgreesWithOtool(t *testing.T) {
	for arch, word := range map[string]int{"arm64": 8, "armv7": 4} {
		for link, winner := range map[string]string{"unmerged": "(V2)", "swapped": "(V1)"} {
			path := "whoami/" + arch + "/" + link
			lists, draw := otoolLists(t, path), drawer(t, "TestObject", path)
			require.Len(t, lists, 3, path)
			assert.Contains(t, lists[2], winner, path)
			assert.Equal(t, memmoveRows("real", word, lists[0], lists[1], lists[2]), slotsByStep(draw(view.DrawRequest{}).SVG), path)

			at := func(slot int, list string) string { return fmt.Sprintf("+%d %s", word*(slot+1), list) }
			assert.Equal(t, map[string][]string{
				"real-step-2": {at(0, "uninitialised"), at(1, "uninitialised")},
				"real-step-3": {at(0, "uninitialised"), at(1, lists[0])},
				"real-step-4": {at(0, lists[1]), at(1, lists[0])},
			}, slotsByStep(draw(view.DrawRequest{View: diagram.View{Position: diagram.Position{Call: 2}}}).SVG), path)
		}

		path := "whoami/" + arch + "/merged"
		lists := otoolLists(t, path)
		require.Len(t, lists, 1, path)
		actual := view.DrawRequest{View: diagram.View{Position: diagram.Position{Track: "real"}}}
		for _, link := range []string{"merged", "stripped"} {
			assert.Contains(t, drawer(t, "TestObject", "whoami/"+arch+"/"+link)(actual).Description, "After the store (no array_t): "+lists[0], path)
		}
		merged := drawer(t, "TestObject", path)(view.DrawRequest{})
		assert.Equal(t, memmoveRows("replay", word, "TestObject entries 6–8", "(V1) entries 3–5", "(V2) entries 0–2"), slotsByStep(merged.SVG), path)

		stripped := drawer(t, "TestObject", "whoami/"+arch+"/stripped")(view.DrawRequest{})
		assert.Contains(t, stripped.Description, "After memcpy ("+strconv.Itoa(word)+" bytes to the front): unnamed 1 entries 0–2, unnamed 2 entries 3–5, unnamed 3 entries 6–8", path)
		methods := fixture.Otool(string(fixture.Read(t, "testdata/"+path+".otool.txt")), string(fixture.Read(t, "testdata/"+path+".nm.txt")))
		methods = slices.DeleteFunc(methods, func(m fixture.Method) bool { return m.Name != "-[TestObject whoami]" })
		require.Len(t, methods, 3, path)
		assert.Regexp(t, fmt.Sprintf(`(?s)✓ runs</text>\n<[^\n]* %#x<.*shadowed.* %#x<.*shadowed.* %#x<`, methods[0].IMP, methods[1].IMP, methods[2].IMP), stripped.SVG, path)
	}
}

func TestAWhatIfAgreesWithTheLinker(t *testing.T) {
	slotNames := regexp.MustCompile(`\+\d+ \S+`)
	swapped := slotsByStep(drawer(t, "TestObject", "whoami/arm64/swapped")(view.DrawRequest{}).SVG)["real-step-4"]
	for _, link := range []string{"unmerged", "merged"} {
		draw := drawer(t, "TestObject", "whoami/arm64/"+link)
		whatIf := draw(view.DrawRequest{Reorder: true, WhatIf: view.WhatIf{Categories: []int{1, 0}}})
		assert.Equal(t, slotNames.FindAllString(fmt.Sprint(swapped), -1), slotNames.FindAllString(fmt.Sprint(slotsByStep(whatIf.SVG)["real-step-4"]), -1), link)
		assert.Equal(t, "whatif", whatIf.Notices[0].Kind, link)
		assert.Equal(t, []view.OrderItem{{Index: 1, Label: "V2"}, {Index: 0, Label: "V1"}}, whatIf.Order.Categories)
		assert.Equal(t, []view.WinnerChange{{"TestObject", "instance", "whoami", "-[TestObject whoami]: category V1, instead of category V2"}}, whatIf.Order.Changes, link)

		back := draw(view.DrawRequest{Reorder: true})
		assert.Empty(t, back.Order.Changes, link)
		assert.NotContains(t, back.SVG, "What if", link)
	}
}

func TestAnotherLoadOrderChangesWinners(t *testing.T) {
	draw := drawer(t, "Cart", "shop/Shop.app")
	var labels []string
	for _, image := range draw(view.DrawRequest{Reorder: true}).Order.Images {
		labels = append(labels, image.Label)
	}
	require.Equal(t, []string{"Shop", "Layout", "Chain"}, labels)
	order := draw(view.DrawRequest{Reorder: true, WhatIf: view.WhatIf{Images: []int{0, 2, 1}}}).Order
	require.Len(t, order.Changes, 2)
	for _, change := range order.Changes {
		assert.Regexp(t, `^-\[UIView (left|width)\]: .* of Chain, instead of .* of Layout$`, change.Text)
	}
}

func TestAnOrderMustHoldEachIndexOnce(t *testing.T) {
	scan, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: examples.Whoami}}, core.Options{})
	require.NoError(t, err)
	result, class, err := scan.FindClass(core.ClassQuery{Name: "TestObject"})
	require.NoError(t, err)
	for _, order := range [][]int{{0}, {0, 0}, {1, 2}, {-1, 0}, {0, 1, 2}} {
		_, err := view.NewClassDiagram(scan, result, class).Draw(view.DrawRequest{WhatIf: view.WhatIf{Categories: order}})
		assert.ErrorContains(t, err, "categories: there are 2 to put in order", order)
	}
}

func TestASuperclassAnswersUnderItsOwnersName(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: UIImageView(Mine) -mine
		B.o: UIView(B) -left
		C.o: UIView(C) -left
		app App A.o B.o C.o`)
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App.app"}}, core.Options{})
	require.NoError(t, err)
	result, class, err := scan.FindClass(core.ClassQuery{Name: "UIImageView"})
	require.NoError(t, err)
	drawing, err := view.NewClassDiagram(scan, result, class).Draw(view.DrawRequest{View: diagram.View{Mode: "send", Selector: "left"}})
	require.NoError(t, err)
	assert.Equal(t, []string{"UIImageView [0]", "UIImageView [1…]", "UIView [0]"}, drawing.Steps)
	assert.Regexp(t, `found, unless above: category C, shadowed, still in memory: category B$`, drawing.Description[len(drawing.Description)-2])
}

// The expected winners are those that the same linker gives without merging.
func TestTheReplayAgreesWithAnUnmergedLink(t *testing.T) {
	dir := fixture.Build(t, `
		Base.o: Cart -total
		A.o: Cart(A) -total; NSString(A) -total
		B.o: Cart(B) -total; NSString(B) -total +(void)load
		C.o: Cart(C) -total; NSString(C) -total
		olink ld64 unmerged -dylib Base.o A.o B.o C.o "${UNMERGED[@]}"
		olink ld64 ld64 -dylib Base.o A.o B.o C.o
		olink lld lld -dylib Base.o A.o B.o C.o -objc_category_merging`)
	for _, name := range []string{"Cart", "NSString"} {
		var want []string
		for _, method := range fixture.Inspect(t, dir, "unmerged") {
			if method.Name == "-["+name+" total]" && method.Category != "" {
				want = slices.Insert(want, 0, method.Category)
			}
		}
		require.Len(t, want, 3)
		for linker, upsets := range map[string]bool{"ld64": name == "NSString", "lld": true} {
			scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: linker}}, core.Options{})
			require.NoError(t, err)
			result, class, err := scan.FindClass(core.ClassQuery{Name: name})
			require.NoError(t, err)
			drawing, err := view.NewClassDiagram(scan, result, class).Draw(view.DrawRequest{Reorder: true})
			require.NoError(t, err)
			var got []string
			for _, category := range drawing.Order.Categories {
				got = append(got, category.Label)
			}
			assert.Equal(t, want, got, "%s by %s", name, linker)
			warned := slices.ContainsFunc(drawing.Notices, func(n diagram.Notice) bool { return strings.Contains(n.Text, "in the replay it is category C") })
			assert.Equal(t, upsets, warned, "%s by %s", name, linker)
		}
	}
}

func TestOneExampleTakesTheManyListsBranchInEveryRuntime(t *testing.T) {
	scan, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: examples.Crowded}}, core.Options{})
	require.NoError(t, err)
	result, class, err := scan.FindClass(core.ClassQuery{Name: "Crowded"})
	require.NoError(t, err)
	for _, version := range diagram.Versions() {
		drawing, err := view.NewClassDiagram(scan, result, class).Draw(view.DrawRequest{View: diagram.View{Runtime: version}})
		require.NoError(t, err)
		assert.Len(t, drawing.Tracks, 1, "no replay in %s", version)
		assert.Equal(t, "objc4-"+version+" · many lists → many lists", drawing.Panels[0].CodeTitle)
	}
}

func TestALookupAndThePictureNumberEntriesAlike(t *testing.T) {
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(fixture.Path("testdata")), Path: "whoami/arm64/stripped"}}, core.Options{})
	require.NoError(t, err)
	t.Cleanup(scan.Close)
	page := view.New(scan).View("", "en")
	// otool lists this method first.
	assert.Contains(t, fmt.Sprint(page.Lookup(view.LookupRequest{Message: "-[TestObject whoami]"})), "found at entry 0")
	assert.Regexp(t, `✓ runs</text>\n<[^\n]*>#0 `, page.Draw(view.ClassRequest{Class: "TestObject"}).Drawing.SVG)
}
