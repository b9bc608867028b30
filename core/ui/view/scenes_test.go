package view_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

// verdicts writes a process's findings on the classes of a name, or with "" on all.
func verdicts(result *check.Result, class string) (lines []string) {
	for _, f := range result.ReadFindings(check.Note) {
		if class != "" && f.ClassName() != class || f.Rule == (check.DroppedCategory{}) {
			continue
		}
		line := fmt.Sprint(f.Severity, " ", f.Rule.Name(), " ", f.ClassName(), " ", f.Side.Sign(), f.Selector, " ", f.Certainty)
		for _, d := range f.Definitions {
			label := strings.Replace(d.Label().Error(), ".framework", "", 1) // a scene's images are in no bundles
			line += fmt.Sprintf(" [%s %s %s]", label, d.List.Image.Name(), d.Owner.Object)
		}
		lines = append(lines, line)
	}
	return lines
}

func openFiles(t *testing.T, options core.Options, files map[string][]byte, paths ...string) *core.Scan {
	t.Helper()
	folder, sources := fstest.MapFS{}, []core.Source{}
	for name, data := range files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	for _, path := range paths {
		sources = append(sources, core.Source{FS: folder, Path: path})
	}
	scan, err := core.Open(t.Context(), sources, options)
	require.NoError(t, err)
	return scan
}

func TestFrozenSceneInEveryForm(t *testing.T) {
	clean := fixture.Read(t, "testdata/scenes/version1.json")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)
	require.NoError(t, err)
	markerLast := strings.TrimSuffix(strings.Replace(string(clean), `"catscanScene": 1,`, "", 1), "}\n") + `, "catscanScene": 1}`
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	require.NoError(t, archive.AddFS(fstest.MapFS{"zoo": {Data: clean}, "package.json": {Data: []byte(`{"scene": 0}`)}}))
	require.NoError(t, archive.Close())

	for form, data := range map[string][]byte{
		"clean": clean, "BOM": append([]byte("\ufeff"), clean...), "CRLF": bytes.ReplaceAll(clean, []byte("\n"), []byte("\r\n")),
		"UTF-16": wide, "marker last": []byte(markerLast), "zip": zipped.Bytes(),
	} {
		for _, path := range []string{"in/file", "in"} {
			scan := openFiles(t, core.Options{}, map[string][]byte{"in/file": data, "in/other.json": []byte("{")}, path)
			require.Empty(t, scan.Unread, form)
			require.Len(t, scan.Results, 1, form)
			assert.Equal(t, []string{
				"error collision Animal -weight certain [Animal(Play) Zoo ] [Animal(Eat) Pets libEat.a(Eat.o)] [Pets at 0x7f01 Pets ]",
				"warning collision Dog -bark certain [Dog(Loud) Zoo Loud.o] [Dog itself Zoo ]",
				"note not-loaded  - depends",
			}, verdicts(scan.Results[0], ""), form)
			assert.Equal(t, 4, scan.Results[0].Process.Main.PointerSize)
		}
	}
}

func TestScenesBesideOtherInputs(t *testing.T) {
	files := map[string][]byte{
		"in/Whoami":       fixture.Read(t, "core/ui/examples/bin/Whoami"),
		"in/a.json":       []byte(`{"catscanScene": 1}`),
		"in/b.json":       []byte(`{"catscanScene": 1, "arch": "x86_64"}`),
		"in/cycle.json":   []byte(`{"catscanScene": 1, "classes": [{"name": "A", "super": "A"}]}`),
		"in/newer.json":   []byte(`{"catscanScene": 3}`),
		"in/X.app/s.json": []byte(`{"catscanScene": 3}`),
	}
	names := func(scan *core.Scan) (names []string) {
		for _, result := range scan.Results {
			names = append(names, result.Process.Name)
		}
		return names
	}
	scan := openFiles(t, core.Options{}, files, "in")
	assert.Equal(t, []string{"Whoami", "a.json", "b.json"}, names(scan))
	require.Len(t, scan.Unread, 2)
	assert.ErrorContains(t, scan.Unread[0].Reason, "its own superclass")
	assert.Equal(t, "newer.json", scan.Unread[1].Path)

	scan = openFiles(t, core.Options{Arch: "x86_64"}, files, "in")
	assert.Equal(t, []string{"App"}, names(scan))
	assert.Len(t, scan.Skipped, 3)
}

// TestMergingIsLd64s links random categories with ld64, and reads the result with otool.
func TestMergingIsLd64s(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 0))
	methods := func() []string {
		all := [][]string{{"-xx_one"}, {"-xx_one", "+xx_two"}, {"-xx_three", "-xx_one"}, {"+xx_two"}}[random.IntN(4)]
		if random.IntN(4) == 0 {
			all = append(all, "+(void)load")
		}
		return all
	}
	var classes, categories []map[string]any
	var defined, extended []string
	for i := range 40 {
		name := []string{"UIView", "UIColor", "NSString", "NSArray", "UIImageView", "NSMutableArray"}[min(i, 5)]
		if own := methods(); i > 5 {
			name = fmt.Sprint("Local", i)
			classes, defined = append(classes, map[string]any{"name": name, "methods": own}), append(defined, name+" "+strings.Join(own, " "))
		}
		for j := range 1 + random.IntN(4) {
			own, category := methods(), fmt.Sprint("V", j)
			categories = append(categories, map[string]any{"class": name, "name": category, "methods": own})
			extended = append(extended, name+"("+category+") "+strings.Join(own, " "))
		}
	}
	dir := fixture.Build(t, "A.o: "+strings.Join(defined, "; ")+"\nB.o: "+strings.Join(extended, "; ")+"\nexe App A.o B.o")
	want := map[string][]string{}
	for _, method := range fixture.Inspect(t, dir, "App") {
		side, class, _, selector, _ := objc.ParseMethodName(method.Name)
		want[side.Sign()+class] = append(want[side.Sign()+class], selector+" of "+method.Category+" in "+method.List)
	}

	data, err := json.Marshal(map[string]any{"catscanScene": 1, "merged": true, "classes": classes, "categories": categories})
	require.NoError(t, err)
	scan := openFiles(t, core.Options{}, map[string][]byte{"s": data}, "s")
	linked, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App"}}, core.Options{})
	require.NoError(t, err)
	got := map[string][]string{}
	for _, class := range scan.Results[0].Process.Classes {
		for _, side := range objc.Sides {
			for _, list := range attach.SearchOrder(class, side) {
				for i, method := range list.Methods {
					entry := method.Selector + " of " + list.Image.Owners[list.MethodList][i].Category + " in " + list.Name()
					got[side.Sign()+class.Name] = append(got[side.Sign()+class.Name], entry)
				}
			}
		}
		assert.Equal(t, linked.Results[0].Process.Find(class.Name).Realized, class.Realized, class.Name)
	}
	assert.Equal(t, want, got)
}

func TestPropertiesAndProtocolsMergeAsInLd64(t *testing.T) {
	source, holders := "#import <UIKit/UIKit.h>\n", map[string][]string{}
	for i, head := range []string{"Cart : NSObject", "Cart (V1)", "Cart (V2)", "UIView (S1)", "UIView (S2)"} {
		source += fmt.Sprintf("@protocol P%[1]d @end\n@interface %[2]s <P%[1]d> @property int p%[1]d; @end\n@implementation %[2]s @dynamic p%[1]d; - (void)xx_%[1]d {} @end\n", i, head)
		body := fmt.Sprintf(`"methods": ["-xx_%[1]d"], "properties": ["p%[1]d"], "protocols": ["P%[1]d"]}`, i)
		if class, category, ok := strings.Cut(strings.TrimSuffix(head, ")"), " ("); ok {
			holders["categories"] = append(holders["categories"], fmt.Sprintf(`{"class": %q, "name": %q, %s`, class, category, body))
		} else {
			holders["classes"] = append(holders["classes"], `{"name": "Cart", `+body)
		}
	}
	dir := fixture.Build(t, "objc A <<'SOURCE'\n"+source+"SOURCE\nexe App A.o")
	linked, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App"}}, core.Options{})
	require.NoError(t, err)
	written := fmt.Sprintf(`{"catscanScene": 1, "merged": true, "classes": [%s], "categories": [%s]}`, holders["classes"][0], strings.Join(holders["categories"], ","))
	entries := func(scan *core.Scan) (names []string) {
		main := scan.Results[0].Process.Main
		require.Len(t, main.Categories, 1)
		for _, lists := range []objc.Lists{main.Classes[0].Lists, main.Categories[0].Lists} {
			for _, property := range lists.Properties[objc.Instance].Entries() {
				names = append(names, property.Name)
			}
			for _, protocol := range lists.Protocols.Entries() {
				names = append(names, protocol.Name)
			}
		}
		return names
	}
	assert.Equal(t, entries(linked), entries(openFiles(t, core.Options{}, map[string][]byte{"s": []byte(written)}, "s")))
}

// assertFaithful takes each class through a scene's file, and compares its findings and pictures.
func assertFaithful(t *testing.T, options core.Options, dir string, paths ...string) {
	t.Helper()
	var sources []core.Source
	for _, path := range paths {
		sources = append(sources, core.Source{FS: os.DirFS(dir), Path: path})
	}
	scan, err := core.Open(t.Context(), sources, options)
	require.NoError(t, err)
	defer scan.Close()
	require.NotEmpty(t, scan.Results)
	for _, result := range scan.Results {
		for _, class := range result.Process.Classes {
			if result.Process.Find(class.Name) == class && (class.Def != nil || len(class.Categories) > 0) {
				assertClassFaithful(t, options, scan, result, class)
			}
		}
	}
}

// groupTag paints nothing. A scene has no records to open, so it lacks their groups.
var groupTag = regexp.MustCompile(`(<g id="[^"]*-(holder|bytes)">|</g>)\n`)

func assertClassFaithful(t *testing.T, options core.Options, scan *core.Scan, result *check.Result, class *dyld.Class) {
	t.Helper()
	excerpt, err := scan.CaptureScene(result, class)
	require.NoError(t, err, class.Name)
	data := excerpt.Encode()
	again := openFiles(t, core.Options{Loader: options.Loader}, map[string][]byte{"scene": data}, "scene")
	againResult, againClass, err := again.FindClass(core.ClassQuery{Name: class.Name})
	require.NoError(t, err, "%s", data)
	require.Equal(t, verdicts(result, class.Name), verdicts(againResult, class.Name), "%s", data)
	// An embed takes a what-if's indexes into the scene.
	movable := func(scan *core.Scan, result *check.Result, class *dyld.Class) (names []string) {
		for _, category := range view.NewClassDiagram(scan, result, class).Subject.Unmerged().Categories {
			names = append(names, category.Name+" in "+category.Image.Name())
		}
		return names
	}
	require.Equal(t, movable(scan, result, class), movable(again, againResult, againClass), class.Name)
	for _, shown := range []diagram.View{
		{Side: "instance"}, {Side: "class", Runtime: "951.1"}, {Array: "properties"}, {Array: "protocols"},
		{Mode: "overview"}, {Mode: "send", Side: "instance", Selector: "xx_one"},
	} {
		shown.Standalone, shown.Unfold = true, []string{diagram.UnfoldAll}
		original := view.NewClassDiagram(scan, result, class)
		original.Subject.CodeSizes = nil // a scene holds no code
		want, err := original.Draw(view.DrawRequest{View: shown})
		require.NoError(t, err)
		got, err := view.NewClassDiagram(again, againResult, againClass).Draw(view.DrawRequest{View: shown})
		require.NoError(t, err)
		require.Equal(t, groupTag.ReplaceAllString(want.SVG, ""), groupTag.ReplaceAllString(got.SVG, ""), "%s %+v", class.Name, shown)
	}
}

func TestCommittedBinariesOpenAsScenes(t *testing.T) {
	for _, paths := range [][]string{
		{"whoami/arm64/merged"}, {"whoami/arm64/stripped"}, {"whoami/arm64/swapped"}, {"whoami/armv7/merged"}, {"whoami/armv7/unmerged"},
		{"shop/Shop.app"}, {"shop/Shop.app", "shop/Shop.app.dSYM"}, {"shop/Shop.app", "shop/libAds.a"}, {"shop/libAds.a", "shop/Shop.app/Frameworks"},
		{"scenes/version1.json"},
	} {
		t.Run(strings.Join(paths, "+"), func(t *testing.T) { assertFaithful(t, core.Options{}, fixture.Path("testdata"), paths...) })
	}
}

func TestLinkedAppsOpenAsScenes(t *testing.T) {
	programs := []string{`
		A.o: Twin -xx_one; Twin(A) -xx_one; UIView(A) -xx_one=1; UIView(B) -xx_one=1
		B.o: Twin -xx_one +(void)load; Kid:Twin -xx_one; Twin(B) -xx_one
		C.o: Twin(C) -xx_one
		LD=lld framework One A.o --icf=all
		framework Two B.o
		app App C.o -framework Two -framework One`}
	for seed := range uint64(4) {
		programs = append(programs, fixture.RandomApp(seed, 4).Program())
	}
	for i, program := range programs {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, program)
			assertFaithful(t, core.Options{}, dir, "App.app")
			assertFaithful(t, core.Options{Loader: dyld.Dyld3}, dir, "App.app")
			assertFaithful(t, core.Options{}, dir, "App.app/Frameworks")
		})
	}
}

func TestAnImageOfASceneKeepsItsWholeName(t *testing.T) {
	image := `{"name": "<%[1]s>x</%[1]s>", "categories": [{"class": "UIView", "name": "A", "methods": ["-left"]}]}`
	data := `{"catscanScene": 1, "images": [{"name": "App"}, ` + fmt.Sprintf(image, "b") + "," + fmt.Sprintf(image, "i") + "]}"
	v := view.New(openFiles(t, core.Options{}, map[string][]byte{"s": []byte(data)}, "s")).View("", text.English)
	for _, reply := range []any{v.Draw(view.ClassRequest{Class: "UIView"}).Drawing.Description, verdicts(v.Result, "")} {
		assert.Contains(t, fmt.Sprint(reply), "<b>x</b>")
		assert.NotRegexp(t, `[^</][bi]>`, fmt.Sprint(reply))
	}
}

func TestSceneOfAClassLeavesTheRestOut(t *testing.T) {
	folder := os.DirFS(fixture.Path("testdata/shop"))
	scan, err := core.Open(t.Context(), []core.Source{{FS: folder, Path: "Shop.app"}, {FS: folder, Path: "Shop.app.dSYM"}}, core.Options{})
	require.NoError(t, err)
	result, class, err := scan.FindClass(core.ClassQuery{Name: "Cart"})
	require.NoError(t, err)
	excerpt, err := scan.CaptureScene(result, class)
	require.NoError(t, err)
	assert.Contains(t, string(excerpt.Encode()), "AdsCart")
	assert.NotRegexp(t, "Layout|Chain|UIColor|/", string(excerpt.Encode()))
	assert.Equal(t, 1, excerpt.Version)
}

func TestSceneHoldsNoLocalInstallName(t *testing.T) {
	dir := fixture.Build(t, `
		Kit.o: Remote -run
		App.o: Remote(Mine) -run
		olink ld64 libKit.dylib -dylib -install_name /Users/me/build/libKit.dylib Kit.o
		exe App App.o libKit.dylib`)
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App"}}, core.Options{})
	require.NoError(t, err)
	result, class, err := scan.FindClass(core.ClassQuery{Name: "Remote"})
	require.NoError(t, err)
	excerpt, err := scan.CaptureScene(result, class)
	require.NoError(t, err)
	assert.Equal(t, "@rpath/libKit.dylib", excerpt.Images[0].Categories[0].Library)
	assert.NotContains(t, string(excerpt.Encode()), "Users")
}
