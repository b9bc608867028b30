package fuzz

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/compare"
	"catscan/core/explain"
	"catscan/core/report"
	"catscan/internal/fixture"
)

// FuzzEvidence runs a whole scan of a stripped app and one more file: a link map, a dSYM, a library or an image.
func FuzzEvidence(f *testing.F) {
	for _, name := range []string{"testdata/shop/Shop-LinkMap.txt", shopDSYM, shopLibrary, "testdata/seeds/arm64-12.0", "testdata/seeds/swift.o"} {
		f.Add(fixture.Read(f, name))
	}
	fuzzBeside(f, "testdata/shop/Shop.app/Shop")
}

// FuzzLog does the same with a console log, beside the app that printed it.
func FuzzLog(f *testing.F) {
	for _, name := range []string{"logged.log", "logged-756.2.log", "logged-reversed.log"} {
		f.Add(fixture.Read(f, "testdata/observed/"+name))
	}
	fuzzBeside(f, "testdata/observed/logged.zip")
}

func fuzzBeside(f *testing.F, appFile string) {
	app := fixture.Read(f, appFile)
	f.Fuzz(func(t *testing.T, evidence []byte) {
		frugal(t)
		files := fstest.MapFS{"Shop": {Data: app}, "evidence": {Data: evidence}}
		scan, err := core.Open(t.Context(), []core.Source{{FS: files, Path: "Shop"}, {FS: files, Path: "evidence"}}, core.Options{})
		require.NoError(t, err)
		defer scan.Close()
		require.NotEmpty(t, scan.Results, "a bad file cost the app its result")
		for _, unread := range scan.Unread {
			explained(t, unread.Reason)
		}
		scan.Results[0].Evidence.FindHolders("Theme")

		var out bytes.Buffer
		review := compare.NewReview(scan.Build(), compare.Policy{Notes: true})
		require.NoError(t, report.JSON(&out, review, report.Options{}))
		require.True(t, json.Valid(out.Bytes()))
		out.Reset()
		require.NoError(t, report.Text(&out, review, report.Options{}))
		printable(t, out.String())
	})
}

// FuzzQuery covers what a user types or pastes to explain a message.
func FuzzQuery(f *testing.F) {
	for _, seed := range []string{
		"-[Cart total]", "+[UIColor(Theme) colorWithHex:]", "[UIImageView left]", "-left", "Theme", "",
		"reason: '-[__NSCFString dbg_tree]: unrecognized selector sent to instance 0x6000'", "-[NSKVONotifying_Cart total]",
		"libAds.a(AdsCart.o)", "…/Cart+Theme.m:12", "Layout.framework at 0x4000", "Cart(Ads|Theme)", "runs: Cart(Ads), Shop", "<Cart: 0x6000>",
	} {
		f.Add(seed)
	}
	scan, err := core.Open(f.Context(), []core.Source{{FS: os.DirFS(fixture.Path("testdata")), Path: "shop"}}, core.Options{})
	require.NoError(f, err)
	defer scan.Close()
	f.Fuzz(func(t *testing.T, query string) {
		frugal(t)
		var out strings.Builder
		explanation := explain.Explain(scan.Results[0], query)
		require.NoError(t, report.Explain(&out, scan.Build(), []*explain.Explanation{explanation}, report.Options{}))
		require.NotEmpty(t, out.String())
		printable(t, out.String())
	})
}

func printable(t *testing.T, output string) {
	require.True(t, utf8.ValidString(output))
	if at := strings.IndexFunc(output, func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) }); at >= 0 {
		t.Fatalf("a control character in %q", output[max(at-40, 0):min(at+8, len(output))])
	}
}
