package view_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

func drawClass(v *view.View, class string, request view.DrawRequest) view.ClassDrawing {
	return v.Draw(view.ClassRequest{Class: class, DrawRequest: request})
}

func TestAStrippedListWithNoRepeatIsCutByItsAddresses(t *testing.T) {
	dir := fixture.Build(t, `
		Cart.o: Cart -total -count
		Plain.o: Plain -one -two -three
		A.o: Cart(A) -a1 -a2; NSString(A) -xx_a1 -xx_a2
		B.o: Cart(B) -b1; NSString(B) -xx_b1
		olink ld64 named -dylib Cart.o Plain.o A.o B.o
		olink ld64 late -dylib A.o Plain.o Cart.o
		olink lld lld -dylib Cart.o A.o Plain.o B.o -objc_category_merging
		cp named ld64
		"${LLVM}llvm-strip" -x ld64 late lld`)
	for file, parts := range map[string]string{
		"ld64": "unnamed 1 entry 0, unnamed 2 entries 1–2, unnamed 3 entries 3–4",
		"lld":  "unnamed 1 entries 0–1, unnamed 2 entry 2, unnamed 3 entries 3–4",
		"late": "unnamed 1 entries 0–1, unnamed 2 entries 2–3",
	} {
		v := open(t, dir, file).View("", text.English)
		cart := drawClass(v, "Cart", view.DrawRequest{Reorder: true})
		assert.Contains(t, cart.Drawing.Description, "After memcpy (8 bytes to the front): "+parts, file)
		assert.Contains(t, cart.Drawing.Description[1], "seems to have merged", file)
		assert.Contains(t, cart.Drawing.Description[2], "the cut is inferred", file)
		assert.Contains(t, cart.Drawing.Order.Fixed, "unnamed parts of Cart cannot be moved", file)
		assert.NotContains(t, drawClass(v, "Plain", view.DrawRequest{}).Drawing.SVG, "unnamed", file)
	}

	for file, want := range map[string]string{"named": "merged", "ld64": "likely merged", "lld": "merged"} {
		v := open(t, dir, file).View("", text.English)
		rows := v.Classes(view.ClassesRequest{Count: 10}).Rows
		row := rows[slices.IndexFunc(rows, func(row view.ClassRow) bool { return row.Title == "NSString" })]
		assert.Equal(t, want+" · Foundation", row.Detail, file)
		assert.Equal(t, row.Detail, drawClass(v, "NSString", view.DrawRequest{}).Detail, file)
	}
}

func TestARivalSaysWhatItTakesAndHowLongItIs(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: UIColor(A) -(id)xx_hex:(long) -xx_afterA
		B.o: UIColor(B) -(id)xx_hex:(id) -xx_afterB
		olink ld64 Kit -dylib A.o B.o "${UNMERGED[@]}"`)
	imps := map[string]uint64{}
	for _, method := range fixture.Inspect(t, dir, "Kit") {
		imps[method.Category+method.Name] = method.IMP
	}
	svg := drawClass(open(t, dir, "Kit").View("", text.English), "UIColor", view.DrawRequest{}).Drawing.SVG
	for category, kind := range map[string]string{"A": "an integer", "B": "an object"} {
		size := imps[category+"-[UIColor xx_after"+category+"]"] - imps[category+"-[UIColor xx_hex:]"]
		assert.Contains(t, svg, fmt.Sprintf(">takes %s · %d bytes<", kind, size))
	}
}

func TestAnOverrideNamesTheSuperclassThatItHides(t *testing.T) {
	dir := fixture.Build(t, `
		A.o: UIView(A) -(id)nextResponder
		olink ld64 Kit -dylib A.o`)
	drawing := drawClass(open(t, dir, "Kit").View("", text.English), "UIView", view.DrawRequest{}).Drawing
	assert.Contains(t, strings.Join(drawing.Description, "\n"), "The method that UIResponder declares comes after them")
}

func TestWhatALogSawRunComesFirst(t *testing.T) {
	draw := func(log string, shown diagram.View) *view.Drawing {
		shown.Side, shown.Selector = "instance", "total"
		v := open(t, fixture.Path("testdata/observed"), "logged.zip", log).View("", text.English)
		return drawClass(v, "Cart", view.DrawRequest{View: shown}).Drawing
	}
	for _, shown := range []diagram.View{{}, {Mode: "overview"}, {Mode: "send"}, {Compact: true}, {Compare: "818.2"}} {
		drawing := draw("logged-reversed.log", shown)
		assert.Contains(t, drawing.Description[1], "what really ran is Cart(B)", "%+v", shown)
		assert.NotContains(t, drawing.SVG, "✓ runs", "%+v", shown)
		assert.NotContains(t, drawing.SVG, "What really happens", "%+v", shown)
		assert.NotContains(t, draw("logged.log", shown).SVG, "console log", "%+v", shown)
	}
	words := strings.Join(draw("logged-reversed.log", diagram.View{}).Description, "\n")
	assert.Regexp(t, `\(A\).*-total \(only predicted\)`, words)
	assert.Regexp(t, `\(B\).*-total \(✓ ran\)`, words)
	require.NotContains(t, draw("logged-reversed.log", diagram.View{HideVerdicts: true}).SVG, "console log")
}
