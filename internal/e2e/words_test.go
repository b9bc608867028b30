package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/internal/fixture"
)

// textReport gives the text of a scan without its notes, on one line.
func textReport(t *testing.T, dir, args string) string {
	t.Helper()
	return unwrap(run(t, dir, strings.Fields("scan "+args)...).stdout)
}

func TestLibrariesOfOneNameAreToldApart(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		1/Kit.o: Aa -run; Bb -run; Cc -run
		2/Kit.o: Aa -run; Bb -run; Cc -run
		1/Cat.o: UIView(Kit) -xx_go; UIColor(Kit) -xx_go
		2/Cat.o: UIView(Kit) -xx_go; UIColor(Kit) -xx_go
		mkdir -p {classes,categories}/v{1,2}
		for v in 1 2; do archive classes/v$v/libKit.a $v/Kit.o; archive categories/v$v/libKit.a $v/Cat.o; done
		app App -ObjC categories/v{1,2}/libKit.a -map App.map; cp App.app/App Stripped; strip Stripped`)
	for _, args := range []string{"classes", "categories", "App.app", "Stripped App.map", "Stripped categories"} {
		out := textReport(t, dir, args)
		assert.Equal(t, 1, strings.Count(out, fixLabel), "%s: %s", args, out)
		assert.Regexp(t, `warning: v[12]/libKit.a and v[12]/libKit.a `, out, args)
		assert.NotContains(t, out, " libKit.a", args)
	}
}

func TestOnlyEvidenceThatWouldHelpIsAskedFor(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`
		C.o: UIColor(C) -xx_go; UIColor(D) -xx_go
		Other.o: Other -run
		framework Ads A.o; framework Pay B.o; app App -framework Ads -framework Pay; strip $FRAMEWORKS/{Ads.framework/Ads,Pay.framework/Pay}
		FRAMEWORKS=. framework Both C.o; "${LLVM}dsymutil" Both.framework/Both -o Both.dSYM; strip Both.framework/Both
		app Solo C.o; strip Solo.app/Solo; archive libOther.a Other.o
		link Bare.o -r -x C.o; app Vendor Bare.o Other.o; "${LLVM}dsymutil" Vendor.app/Vendor -o Vendor.dSYM`)

	across := textReport(t, dir, "App.app")
	inOrder(t, across, "runs: Ads.framework", "shadowed: Pay.framework")
	assert.NotContains(t, across, "unknown")
	assert.NotContains(t, across, "dSYM")

	uuid := regexp.MustCompile(`uuid (\S+)`).FindStringSubmatch(fixture.Run(t, dir, `"${LLVM}llvm-objdump" --macho -p Both.framework/Both`))[1]
	inOrder(t, textReport(t, dir, "Both.framework"), "runs: Both.framework at 0x", "add Both.framework.dSYM with the UUID "+uuid)
	assert.NotContains(t, textReport(t, dir, "Both.framework Both.dSYM"), "To name")

	inOrder(t, textReport(t, dir, "Solo.app"), "Solo.app.dSYM", "link map", "static libraries")
	assert.NotContains(t, textReport(t, dir, "Solo.app libOther.a"), "static libraries")

	for _, args := range []string{"Vendor.app", "Vendor.app Vendor.dSYM"} {
		out := textReport(t, dir, args)
		assert.Contains(t, out, "add the static libraries", args)
		assert.NotContains(t, out, "dSYM", args)
	}

	for app, want := range map[string]bool{filepath.Join(dir, "Vendor.app"): true, fixture.Path("testdata/shop/Shop.app/Shop"): false} {
		opened, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(filepath.Dir(app)), Path: filepath.Base(app)}}, core.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, origin.OnlyLibrariesHelp(opened.Results[0].ReadFindings(check.Warning)[0].Definitions), app)
		opened.Close()
	}
}

const droppedLibraries = `
	Ads.o: Ads -show
	Pay.o: Pay -charge
	A.o: UIView(A) -xx_a
	B.o: UIColor(B) -xx_b
	C.o: NSString(C) -xx_c
	Zip.o: NSString(Zip) -xx_zip
	Send.o: @xx_zip; @xx_a; @xx_b; @xx_c
	archive libAds.a Ads.o A.o B.o; archive libPay.a Pay.o C.o; archive libZip.a Zip.o
	app App Send.o -u '_OBJC_CLASS_$_Ads' -u '_OBJC_CLASS_$_Pay' libAds.a libPay.a`

func TestAdviceOnDroppedCategoriesRepairsTheLink(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, droppedLibraries)
	flagMissing := textReport(t, dir, "App.app libAds.a libPay.a --ignore-rule unimplemented")
	assert.Equal(t, 1, strings.Count(flagMissing, fixLabel))
	inOrder(t, flagMissing, "-ObjC", "-force_load libAds.a -force_load libPay.a")

	neverLinked := textReport(t, dir, "App.app libZip.a --ignore-rule unimplemented")
	assert.Contains(t, neverLinked, "Link libZip.a into App")
	assert.NotContains(t, neverLinked, "-ObjC")

	flags := regexp.MustCompile(`-force_load \S+`).FindAllString(flagMissing+" "+neverLinked, -1)
	fixture.Run(t, dir, "app Fixed Send.o "+strings.Join(flags, " "))
	assert.Empty(t, scan(t, dir, "Fixed.app libAds.a libPay.a libZip.a").findings())
}

func TestConfirmationFindsTheCopyOfADuplicateClass(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		Cart.o: Cart -total +shared
		A.o: Cart(A) -total +shared
		framework First Cart.o A.o; app App Cart.o A.o -framework First`)
	address := regexp.MustCompile(`0*(\w+) S _OBJC_CLASS_\$_Cart`).FindStringSubmatch(fixture.Run(t, dir, `"${LLVM}llvm-nm" App.app/App`))[1]
	var byName, byAddress int
	for _, match := range regexp.MustCompile("`(.*)`").FindAllStringSubmatch(run(t, dir, "scan", "--format", "json", "App.app").stdout, -1) {
		if strings.Contains(match[1], `Class(\"Cart\")`) {
			byName++
			continue
		}
		byAddress++
		inOrder(t, match[1], `/App\"`, fmt.Sprintf("+ 0x%s;", address))
	}
	// The framework's copy is registered first, so only the app's needs its address.
	assert.Equal(t, []int{2, 2}, []int{byName, byAddress})
	assert.Contains(t, textReport(t, dir, "App.app"), "_dyld_get_image_name", "each copy has a group of its own")
}

func TestNamesAreNoCommandsToACIRunner(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`
		for name in '::error::x' ' ::warning::x' '##[error]y' 'a##vso[task.complete]'; do exe "in/$name" A.o B.o; echo >"in/$name.a"; done`)
	command := regexp.MustCompile(`(?m)^\s*::|##`)
	for _, args := range [][]string{
		{"scan"}, {"scan", "--format", "json"}, {"scan", "--format", "markdown"}, {"scan", "--format", "xcode"},
		{"explain", "xx_go"}, {"dump"}, {"diff", "in"}, {"draw", "--class", "UIView"},
	} {
		out := run(t, dir, append(args, "in")...)
		require.NotEmpty(t, out.stdout, args)
		withoutHeadings := regexp.MustCompile(`(?m)^#+ `).ReplaceAllString(out.stdout+out.stderr, "")
		assert.NotRegexp(t, command, withoutHeadings, args)
	}
}

// Each library's own sends count for it alone, whether a method or a function makes them.
func TestSendersInLibrariesOfOneName(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`
		declared='#import <UIKit/UIKit.h>
		@interface UIView (A) - (void)xx_go; @end'
		objc Function <<<"$declared void start(UIView *view) { [view xx_go]; }"
		objc Method <<<"$declared @interface Ad : UIView @end @implementation Ad - (void)show { [self xx_go]; } @end"
		mkdir -p libs/v{1,2}; archive libs/v1/libKit.a A.o Function.o Method.o; archive libs/v2/libKit.a B.o
		app App -all_load libs/v{1,2}/libKit.a -map App.map; cp App.app/App Stripped; strip Stripped`)
	for _, args := range []string{"libs", "App.app", "Stripped App.map"} {
		out := textReport(t, dir, args)
		inOrder(t, out, "v1/libKit.a calls it, and gets the one in v2/libKit.a", "Sent by: v1/libKit.a in 2 places")
		assert.NotContains(t, out, "both sides send it", args)
	}
}

func TestALibraryKeepsAFileNameThatIsNoProductsName(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+"archive lib0.a A.o; archive library.a B.o")
	assert.Contains(t, collisionIn(t, dir, "lib0.a library.a").Fix, "the vendors of library.a and lib0.a")
}

func TestAnUndecidedChangeAsksOnlyForWhatWouldDecideIt(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `Other.o: Other -run
		for build in old new; do
			objc C <<<"#import <UIKit/UIKit.h>
			@implementation UIView (A) - (id)xx_go { return 0; } @end
			@implementation UIView (B) - (id)xx_go { return @\"$build\"; } @end"
			exe $build/Shop C.o; "${LLVM}dsymutil" $build/Shop -o $build.dSYM; strip $build/Shop
			FRAMEWORKS=$build framework Kit C.o; strip $build/Kit.framework/Kit
			exe $build/Loose C.o -no_uuid; strip $build/Loose
			link Bare.o -r -x C.o; exe $build/Vendor Bare.o Other.o
		done
		archive libOther.a Other.o`)
	for _, c := range []struct{ before, after, asks string }{
		{"old/Shop", "new/Shop", "add Shop.dSYM or the link map of Shop for both builds"},
		{"old/Shop old.dSYM", "new/Shop", "add Shop.dSYM or the link map of Shop for this build."},
		{"old/Shop", "new/Shop new.dSYM", "add Shop.dSYM or the link map of Shop for the earlier build"},
		{"old/Kit.framework", "new/Kit.framework", "add Kit.framework.dSYM (from whoever built Kit) for both builds"},
		{"old/Loose", "new/Loose", "add the link map of Loose for both builds"},
		{"old/Vendor", "new/Vendor", "add the static libraries that Vendor was built from for both builds"},
		{"old/Vendor libOther.a", "new/Vendor libOther.a", ""},
	} {
		run(t, dir, strings.Fields("scan --write-baseline base.json "+c.before)...)
		out := textReport(t, dir, "--baseline base.json "+c.after)
		assert.Contains(t, out, "owner is unknown", c.after)
		assert.Contains(t, out, c.asks, c.after)
		assert.Equal(t, c.asks != "", strings.Contains(out, "To tell"), out)
	}
}
