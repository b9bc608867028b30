package view_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

func open(t *testing.T, folder string, paths ...string) *view.Session {
	t.Helper()
	var sources []core.Source
	for _, path := range paths {
		sources = append(sources, core.Source{FS: os.DirFS(folder), Path: path})
	}
	scan, err := core.Open(t.Context(), sources, core.Options{})
	require.NoError(t, err)
	t.Cleanup(scan.Close)
	return view.New(scan)
}

func shop(t *testing.T, paths ...string) *view.View {
	t.Helper()
	return open(t, fixture.Path("testdata/shop"), paths...).View("", text.English)
}

func titles(rows view.ClassRows) (all []string) {
	for _, row := range rows.Rows {
		all = append(all, row.Title)
	}
	return all
}

func TestHomeIsTheWorstFinding(t *testing.T) {
	v := shop(t, "Shop.app")
	home := v.Home()
	assert.Equal(t, view.Destination{Class: "UIView", Side: "instance", Selector: "left", Finding: "collision.UIView-left"}, home)

	group := v.Findings(view.FindingsRequest{Finding: home.Finding}).Groups[0]
	assert.Equal(t, "Layout and Chain share 2 methods", group.Title)
	assert.NotEmpty(t, group.Findings[0].Sentences)
	assert.Empty(t, group.Findings[1].Sentences)
}

func TestAStrippedDefinitionIsNotNamedAfterItsList(t *testing.T) {
	request := view.FindingsRequest{Finding: "collision.UIColor+colorWithHex:"}
	winner := func(v *view.View) view.DefinitionLine {
		for _, group := range v.Findings(request).Groups {
			for _, finding := range group.Findings {
				if finding.Key == request.Finding {
					return finding.Definitions[0]
				}
			}
		}
		return view.DefinitionLine{}
	}
	stripped := winner(shop(t, "Shop.app"))
	assert.Equal(t, "owner unknown", stripped.Name)
	assert.Contains(t, stripped.Details, "in list (Theme)")

	named := winner(shop(t, "Shop.app", "Shop-LinkMap.txt"))
	assert.Equal(t, []string{"(AdsColor)", "libAds.a(AdsColor.o)"}, []string{named.Name, named.Where})
}

func TestEveryWindowIsASliceOfTheWholeList(t *testing.T) {
	v := shop(t, "Shop.app")
	for _, query := range []string{"", "t"} {
		whole := v.Classes(view.ClassesRequest{Query: query, Count: 100})
		require.Len(t, whole.Rows, whole.Total)
		for offset := range whole.Total {
			window := v.Classes(view.ClassesRequest{Query: query, Offset: offset, Count: 2})
			assert.Equal(t, whole.Rows[offset:min(offset+2, whole.Total)], window.Rows)
		}
	}
}

func TestSearchPutsWhatEnterShouldOpenFirst(t *testing.T) {
	v := shop(t, "Shop.app")
	search := func(query string) []string { return titles(v.Classes(view.ClassesRequest{Query: query, Count: 100})) }
	assert.Equal(t, []string{"Classes (1)", "UIColor"}, search("uicolor")[:2])
	assert.Equal(t, []string{"Look up WIDTH", "Methods (1)", "-[UIView width]"}, search("WIDTH"))
	assert.Equal(t, []string{"Look up -[Cart refund]"}, search("-[Cart refund]: unrecognized selector sent to instance 0x1"))
}

func TestOnlyAWholeResultLooksClean(t *testing.T) {
	const layout = "Shop.app/Frameworks/Layout.framework"
	assert.True(t, shop(t, layout).Findings(view.FindingsRequest{}).Verdict.Clean)
	assert.False(t, shop(t, layout, "Shop-LinkMap.txt").Findings(view.FindingsRequest{}).Verdict.Clean)

	folder := fixture.Build(t, `
		A.o: Cart -total
		B.o: Pay -charge
		framework Pay B.o
		app App A.o -framework Pay`)
	assert.True(t, open(t, folder, "App.app").View("", text.English).Findings(view.FindingsRequest{}).Verdict.Clean)
	assert.False(t, open(t, folder, "App.app/App").View("", text.English).Findings(view.FindingsRequest{}).Verdict.Clean)
}

func TestTwoClassesOfOneNameHaveTwoKeys(t *testing.T) {
	folder := fixture.Build(t, `
		A.o: Cart -total
		framework Pay A.o
		app App A.o -framework Pay`)
	v := open(t, folder, "App.app").View("", text.English)
	var homes []string
	for _, row := range v.Classes(view.ClassesRequest{Query: "Cart", Count: 3}).Rows[1:] {
		homes = append(homes, v.Draw(view.ClassRequest{Class: row.Target.Class}).Detail)
	}
	assert.ElementsMatch(t, []string{"App", "Pay"}, homes)
}

func TestLongListsAreCutButKeepTheChosenFinding(t *testing.T) {
	methods := "-" + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), " -")
	folder := fixture.Build(t, "A.o: Cart "+methods+"; Cart(Copy) "+methods+"\napp App A.o")
	v := open(t, folder, "App.app").View("", text.English)

	closed := v.Findings(view.FindingsRequest{}).Groups[0]
	assert.Equal(t, []string{"-[Cart a]", "-[Cart b]"}, closed.Preview)

	request := view.FindingsRequest{Finding: "collision.Cart-z"}
	cut := v.Findings(request).Groups[0]
	require.Len(t, cut.Findings, 11)
	assert.Equal(t, "-[Cart z]", cut.Findings[10].Title)
	assert.Equal(t, "Show more (15)", cut.More)

	request.Longer = []string{cut.Key}
	assert.Len(t, v.Findings(request).Groups[0].Findings, 26)
}

func TestKeysFromAnEditedURLGetAMessage(t *testing.T) {
	v := shop(t, "Shop.app")
	assert.Contains(t, v.Draw(view.ClassRequest{Class: "Cart#99"}).Empty, "no class named Cart#99")
	for _, key := range []string{"", "class_t@9@0x10", "class_t@0.0@0x10", "class_t@-1@0x10", "class_t@0@zz", "class_t@0@0x10", "x@0@0x10"} {
		record := v.Record(view.RecordRequest{Record: key, Count: 10})
		assert.Empty(t, record.Fields, key)
		assert.NotEmpty(t, record.Detail, key)
	}
}

func TestAVendorsToolIsNotShownFirst(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `A.o: UIView(A) -xx_go
		FRAMEWORKS=SDK/ios framework Kit A.o; target arm64 macos 13.0; exe SDK/bin/upload`)
	session := open(t, dir, "SDK")
	require.Len(t, session.Scan.Results, 2)
	assert.Equal(t, "(libraries)", session.View("", text.English).Result.Process.Name)
}

func TestThePictureNamesAStrippedFrameworkAsTheOwner(t *testing.T) {
	drawing := shop(t, "Shop.app").Draw(view.ClassRequest{Class: "UIView"}).Drawing
	assert.Contains(t, drawing.Description, "The search stops in list [0]: Layout at 0x7f48 wins.")
}
