package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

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
}
