package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func TestExplainTakesWhatPeopleType(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		Cart.o: Cart -total -(id)description; Badge:UIView -(void)layoutSubviews
		Ads.o: Cart(Ads) -total +xx_tax
		Pay.o: Cart(Pay) -total
		Twice.o: Twice -run
		Other.o: Other -run
		framework Kit Twice.o; app App Cart.o Ads.o Pay.o Twice.o -framework Kit; appex Share Other.o`)
	for query, want := range map[string][]string{
		"Cart":       {"Cart is a subclass of NSObject", "warning: -[Cart total]", "Cart(Pay): 1 method; Pay.o", "Cart(Ads): 2 methods", "Cart itself: 2 methods"},
		"Cart (Ads)": {"Cart(Ads) has 2 methods", "-[Cart total]: shadowed by Cart(Pay)", "+[Cart xx_tax]: runs"},
		"Cart(Nope)": {"Cart has no category named Nope", "Cart(Pay)"},
		"Carts":      {"Did you mean Cart?"},
		"+xx_tax":    {"Cart(Ads) answers"},
		"-xx_tax":    {"not for this receiver", "+[Cart xx_tax]"},

		"objc[7]: Class Twice is implemented in both /a/Kit (0x1) and /a/App (0x2).": {"Twice", "Kit.framework/Kit", "duplicate-class", "Twice", "App.app/App"},
		"objc[7]: Class Cart is implemented in both /a/X (0x1) and /a/App (0x2).":    {"only one copy of Cart"},

		"-[Badge layoutSubviews]": {"Badge itself answers", "the system superclass UIView declares"},
		"viewDidLoad":             {"The system declares viewDidLoad"},
	} {
		out := explain(t, dir, query, "App.app")
		inOrder(t, out, want...)
		assert.NotContains(t, out, "Share", "a process with nothing to say of %s", query)
	}
	assert.NotContains(t, explain(t, dir, "Other", "App.app"), "App (")

	draw := func(selector string) string {
		return run(t, dir, "draw", "--class", "Cart", "--mode", "send", "--selector="+selector, "App.app").stdout
	}
	for typed, title := range map[string]string{"+xx_tax": "+[Cart xx_tax]", "-[Cart(Ads) total]": "-[Cart total]", "Cart(Pay)": "-[Cart total]", "Cart": "-[Cart total]"} {
		assert.Contains(t, draw(typed), title, typed)
	}
}

// manyNames has an object, a library's member, a stripped framework and a list that lld merged and named.
const manyNames = `A.o: UIView(A) -xx_a -xx_go
	B.o: UIView(B) -xx_go
	C.o: UIView(C) -xx_c -xx_go
	D.o: UIView(D) -xx_d -xx_go
	E.o: UIView(E) -xx_e
	UIView+F.o: UIView(Other) -xx_f
	LD=lld framework Two A.o B.o -objc_category_merging; LD=lld framework One E.o; strip $FRAMEWORKS/{One,Two}.framework/???
	archive libAds.a D.o; app App UIView+F.o C.o -ObjC libAds.a -framework Two -framework One
	"${LLVM}dsymutil" App.app/App -o App.dSYM; mkdir Store; cp -r App.app Store; strip Store/App.app/App`

func TestExplainAndSendTakeTheNamesInAReport(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, manyNames)
	// lld starts the code of both frameworks at 0x4000.
	for query, selector := range map[string]string{
		"C.o": "xx_c", "build/C.o": "xx_c", "C.m:7": "xx_c", "UIView+F.m": "xx_f", "UIView+C.m": "xx_c",
		"D.o": "xx_d", "libAds.a(D.o)": "xx_d", "libAds.a": "xx_d", "One.framework": "xx_e", "UIView(A|B)": "xx_a",
		"Two.framework at 0x4000": "xx_a", "One.framework at 0x4000": "xx_e", "One.framework 的 0x4000": "xx_e",
	} {
		out := explain(t, dir, query, "App.app")
		assert.Contains(t, out, selector, query)
		for _, other := range []string{"xx_c", "xx_d", "xx_e", "xx_f"} {
			assert.Equal(t, other == selector, strings.Contains(out, other), "%s: %s", query, out)
		}
		assert.Contains(t, run(t, dir, "draw", "--class=UIView", "--mode=send", "--selector="+query, "App.app").stdout, "Sending -[UIView "+selector+"]", query)
	}
	assert.Contains(t, explain(t, dir, "A|B", "App.app"), "Two.framework/Two: UIView(A|B)")
	assert.Contains(t, explain(t, dir, "C.m:7", "Store", "App.dSYM"), "-[UIView xx_c]: runs")
	assert.Contains(t, explain(t, dir, "Three.framework at 0x4000", "App.app"), "No method or method list is at 0x4000")
	assert.Contains(t, explain(t, dir, "Nope.o", "App.app"), "No method in these files is known to come from Nope.o")
}

func TestExplainTakesEachRowThatIsPrinted(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, manyNames)
	for _, input := range []string{"App.app", "Store"} {
		for _, language := range []string{"--language=en", "--language=zh"} {
			printed := run(t, dir, "scan", language, input).stdout + run(t, dir, "dump", language, input).stdout + run(t, dir, "explain", language, "xx_go", input).stdout
			rows := slices.DeleteFunc(lines(printed), func(line string) bool { return !strings.Contains(line, "0x") })
			require.Greater(t, len(rows), 20)
			for _, row := range rows {
				assert.Contains(t, run(t, dir, "explain", "--", row, input).stdout, "-[UIView xx_", row)
			}
		}
	}
}

func TestExplainNamesTheLibraryThatIsMissing(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, droppedLibraries+`
		Box.o: Box -xx_zip
		archive libBox.a Box.o`)
	for library, answer := range map[string]string{"libZip.a": "Link libZip.a into App", "libBox.a": "implemented only in libBox.a(Box.o)"} {
		out := run(t, dir, "explain", "-[NSString xx_zip]", "App.app", library).stdout
		assert.Contains(t, strings.Split(out, "\n")[2], answer, "the answer follows the heading")
		assert.NotContains(t, out, "implemented nowhere")
	}
	assert.Contains(t, explain(t, dir, "libZip.a", "App.app", "libZip.a"), "Link libZip.a into App")
}
