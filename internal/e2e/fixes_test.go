package e2e

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// Each test takes what to do from the report's own words, does it, links again, and looks at the result.

// collisionIn gives the one collision of a scan.
func collisionIn(t *testing.T, dir, args string) finding {
	t.Helper()
	all := collisions(t, dir, args)
	require.Len(t, all, 1)
	return all[0]
}

func collisions(t *testing.T, dir, args string) []finding {
	t.Helper()
	return slices.DeleteFunc(scan(t, dir, args).only(t).Findings, func(f finding) bool { return f.Rule != "collision" })
}

// advised gives the groups of a pattern that a fix must match.
func advised(t *testing.T, fix, pattern string) []string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(fix)
	require.NotNil(t, match, "%q is not in: %s", pattern, fix)
	return match[1:]
}

func TestRenamingTheAdvisedLineEndsTheCollision(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ link, args string }{
		"yours wins, by the debug map": {"app Shop -ObjC libAds.a Shop/Theme.o; dsym Shop.app/Shop Shop.dSYM", "Shop.app Shop.dSYM"},
		"yours loses, by a dSYM alone": {"app Shop Shop/Theme.o -ObjC libAds.a; dsym Shop.app/Shop Shop.dSYM; strip Shop.app/Shop", "Shop.app Shop.dSYM"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, `
				Shop/Theme.o: UIColor(Theme) -xx_tint -xx_hex -xx_shade
				vendor/Hex.o: UIColor(Ads) -xx_hex
				archive libAds.a vendor/Hex.o
				`+test.link)
			place := advised(t, collisionIn(t, dir, test.args).Fix, `^Rename yours, at /src/(Shop/Theme\.m):(\d+)`)
			fixture.Run(t, dir, fmt.Sprintf("sed -i '%ss/xx_/shop_/' %s; occ Shop/Theme.o %[2]s -g; %s", place[1], place[0], test.link))
			assert.Empty(t, collisions(t, dir, test.args))
		})
	}
}

func TestEveryDefinitionOfYoursThatWouldStillCollideIsNamed(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		Cart.o: Cart -total
		Tax.o: Cart(Tax) -total
		Sale.o: Cart(Sale) -total
		Ads.o: Cart(Ads) -total
		archive libAds.a Ads.o; app Mixed Cart.o Tax.o -ObjC libAds.a; app Own Cart.o Tax.o Sale.o`)
	advised(t, collisionIn(t, dir, "Mixed.app").Fix, `^Rename yours, at \S*Tax.m, \S*Cart.m, and your calls to them`)
	advised(t, collisionIn(t, dir, "Own.app").Fix, `^Rename yours, at \S*Sale.m, \S*Tax.m, and your calls to them`)
}

func TestASwiftPackagesObjectIsNotYours(t *testing.T) {
	t.Parallel()
	const kit = "Build/Products/Release-iphoneos/Kit.o"
	dir := fixture.Build(t, `
		Theme.o: UIColor(Theme) -xx_hex
		Hex.o: UIColor(Kit) -xx_hex
		mkdir -p `+path.Dir(kit)+`; link `+kit+` -r -S Hex.o
		app Shop Theme.o `+kit+` -map Shop.map; strip Shop.app/Shop`)
	assert.Contains(t, collisionIn(t, dir, "Shop.app Shop.map").Fix, "Rename yours, at Theme.o, and")
	assert.NotContains(t, textReport(t, dir, "Shop.app Shop.map"), "yours, Kit.o")
}

func TestTheAdvisedLinkOrderGivesTheOtherWinner(t *testing.T) {
	t.Parallel()
	const static, dynamic = "archive lib$n.a $n.o", "framework $n $n.o"
	for name, test := range map[string]struct{ class, library, link, flags string }{
		"merged by ld64":             {"UIColor", static, "app App", "-lAds -lPay -lChat"},
		"unmerged":                   {"UIColor", static, `app App "${UNMERGED[@]}"`, "-lAds -lPay -lChat"},
		"merged into a class":        {"Cart", static, "app App Cart.o", "-lAds -lPay -lChat"},
		"merged by lld":              {"UIColor", static, "LD=lld app App -objc_category_merging", "-lAds -lPay -lChat"},
		"merged into a class by lld": {"Cart", static, "LD=lld app App -objc_category_merging Cart.o", "-lAds -lPay -lChat"},
		"dynamic frameworks":         {"UIColor", dynamic, "app App", "-framework Ads -framework Pay -framework Chat"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			link := test.link + " -ObjC -L. "
			dir := fixture.Build(t, fmt.Sprintf(`
				Cart.o: Cart -total
				Ads.o: %[1]s(Ads) -xx_hex
				Pay.o: %[1]s(Pay) -xx_hex
				Chat.o: %[1]s(Chat) -xx_hex
				for n in Ads Pay Chat; do %s; done
				%s`, test.class, test.library, link+test.flags))
			before := collisionIn(t, dir, "App.app")
			advice := advised(t, before.Fix, `To let (\w+) win instead.* order: (.*)$`)
			require.NotEqual(t, advice[0], *before.Definitions[0].Category)
			fixture.Run(t, dir, link+advice[1])
			assert.Equal(t, advice[0], *collisionIn(t, dir, "App.app").Definitions[0].Category)
		})
	}
}

func TestNoLinkOrderIsAdvisedWhereNoneHelps(t *testing.T) {
	t.Parallel()
	for reason, test := range map[string]struct{ program, first, second string }{
		"a category always comes before its class": {`
			Cart.o: Cart -total
			Ads.o: Cart(Ads) -total
			archive libAds.a Ads.o`, "Cart.o", "libAds.a"},
		"the app's categories always come before a framework's": {`
			Mine.o: UIColor(Mine) -xx_hex
			Ads.o: UIColor(Ads) -xx_hex
			framework Ads Ads.o`, "Mine.o", "-framework Ads"},
	} {
		dir := fixture.Build(t, fmt.Sprintf("%s\napp App -ObjC %s %s", test.program, test.first, test.second))
		before := collisionIn(t, dir, "App.app")
		assert.Contains(t, before.Fix, "No link order helps, since "+reason)
		fixture.Run(t, dir, "app App -ObjC "+test.second+" "+test.first)
		assert.Equal(t, before.Definitions[0].Category, collisionIn(t, dir, "App.app").Definitions[0].Category)
	}
}

func TestTheAdvisedMacrosRenameAPodsMethodsAndCalls(t *testing.T) {
	t.Parallel()
	const link = "archive libAds.a Pods/Ads/Badge.o; app App -ObjC libAds.a libPay.a; dsym App.app/App App.dSYM"
	dir := fixture.Build(t, `
		Pay.o: UIView(Pay) -(void)setBadge:(int) -(id)initWithBadge:(int)
		archive libPay.a Pay.o
		objc Pods/Ads/Badge <<'END'
		#import <UIKit/UIKit.h>
		@interface UIView (Ads) @property int badge; @end
		@implementation UIView (Ads)
		- (int)badge { return 1; }
		- (void)setBadge:(int)badge {}
		- (id)initWithBadge:(int)badge { self = [self init]; self.badge = self.badge + badge; return self; }
		@end
		END
		`+link)
	flags := advised(t, prose(t, dir, "App.app App.dSYM"), `Fix: Ads is built from source, so add (.*?) to its Other C Flags`)[0]
	sent := fixture.Run(t, dir, "occ Pods/Ads/Badge.o Pods/Ads/Badge.m -g "+flags+"; "+link+`; "${LLVM}llvm-nm" Pods/Ads/Badge.o; "${APPLE}otool" -v -s __TEXT __objc_methname Pods/Ads/Badge.o`)
	assert.Empty(t, collisions(t, dir, "App.app App.dSYM"))
	assert.Contains(t, sent, "-[UIView(Ads) setAds_badge:]")
	assert.Contains(t, sent, "initWithBadge_ads:", "an initializer keeps the start of its name")
	assert.NotContains(t, sent, "setBadge:", "the property's setter is renamed with it")
}

func TestTheVendorsLetterNamesWhatToRename(t *testing.T) {
	t.Parallel()
	const link = "framework Ads Ads.o; strip $FRAMEWORKS/{Ads.framework/Ads,Pay.framework/Pay}; app App -framework Ads -framework Pay"
	dir := fixture.Build(t, `
		Ads.o: UIColor(Hex) -xx_hex
		Pay.o: UIColor(Hex) -xx_hex
		framework Pay Pay.o
		`+link)
	letter := advised(t, collisionIn(t, dir, "App.app").Fix, `“(Ads) and Pay both define -\[UIColor (\w+)\]\..*prefix of your own\.”`)
	fixture.Run(t, dir, fmt.Sprintf("sed -i s/%s/ads_hex/ %s.m; occ Ads.o Ads.m; %s", letter[1], letter[0], link))
	assert.Empty(t, collisions(t, dir, "App.app"))
}

func TestOnlyACopyWithTheSameCodeIsToBeRemoved(t *testing.T) {
	t.Parallel()
	const remove = "remove the other copies"
	dir := fixture.Build(t, `
		Hex.o: UIColor(Hex) -xx_hex=1 -xx_tint=2
		Newer.o: UIColor(Hex) -xx_hex=1 -xx_tint=3
		Longer.o: UIColor(Hex) -xx_hex=1 -xx_more
		Cart.o: Cart -total=1
		OtherCart.o: Cart -total=2
		framework Hex Hex.o
		for name in Hex Newer Longer; do app With$name $name.o -framework Hex; done
		framework Cart Cart.o
		app OtherCart OtherCart.o -framework Cart`)
	for _, name := range []string{"Newer", "Longer"} {
		assert.NotContains(t, prose(t, dir, "With"+name+".app/With"+name+" App.app/Frameworks/Hex.framework"), remove, name)
	}
	assert.Contains(t, prose(t, dir, "OtherCart.app/OtherCart App.app/Frameworks/Cart.framework"), "The copies differ")

	const twice = "WithHex.app/WithHex App.app/Frameworks/Hex.framework"
	report := prose(t, dir, twice)
	assert.Contains(t, report, remove)
	assert.Contains(t, report, "2 collisions have the same code on every side, and were set aside")
	fixture.Run(t, dir, "app WithHex -framework Hex")
	assert.Empty(t, collisions(t, dir, twice))
}

func TestMovingTheAdvisedCodeEndsTheCollision(t *testing.T) {
	t.Parallel()
	const link = "app App Cart.o Mine.o"
	dir := fixture.Build(t, `
		Cart.o: Cart -(void)dealloc
		objc Mine <<'END'
		#import <UIKit/UIKit.h>
		@interface Cart : NSObject @end
		@implementation Cart (Mine) - (void)dealloc { [self description]; } @end
		END
		`+link)
	file := advised(t, collisionIn(t, dir, "App.app").Fix, `^Renaming may not help.*Move your code, at /src/(Mine\.m).*into the class or a subclass`)[0]
	fixture.Run(t, dir, "sed -i 's/@implementation Cart (Mine)/@interface MyCart : Cart @end @implementation MyCart/' "+file+"; occ Mine.o "+file+" -g; "+link)
	assert.Empty(t, scan(t, dir, "App.app").only(t).Findings)
}

func TestUsingOneVersionEndsTheWarning(t *testing.T) {
	t.Parallel()
	const link = "app App -ObjC Ads/libHex.a Pay/libHex.a"
	dir := fixture.Build(t, `
		Ads/Hex.o: UIColor(Hex) -xx_hex=1
		Pay/Hex.o: UIColor(Hex) -xx_hex=2
		archive Ads/libHex.a Ads/Hex.o; archive Pay/libHex.a Pay/Hex.o
		`+link)
	libraries := advised(t, collisionIn(t, dir, "App.app").Fix, `^(\w+)/libHex\.a and (\w+)/libHex\.a have one name.*have everything use one version`)
	assert.ElementsMatch(t, []string{"Ads", "Pay"}, libraries)
	fixture.Run(t, dir, fmt.Sprintf("cp %s/libHex.a %s; %s", libraries[0], libraries[1], link))
	assert.Zero(t, run(t, dir, "scan", "App.app").status)
	assert.Equal(t, "note", collisionIn(t, dir, "App.app").Severity)
}

func TestALongSourcePathIsShortenedOnlyOnScreen(t *testing.T) {
	t.Parallel()
	const file = "Users/somebody/Library/Developer/Projects/Shop/Sources/Appearance/Theme"
	dir := fixture.Build(t, file+`.o: UIColor(Theme) -xx_hex
		Hex.o: UIColor(Ads) -xx_hex
		archive libAds.a Hex.o; app Shop -ObjC libAds.a `+file+`.o; dsym Shop.app/Shop Shop.dSYM`)
	for _, format := range []string{"text", "markdown"} {
		report := run(t, dir, "scan", "Shop.app", "Shop.dSYM", "--format", format).stdout
		assert.Regexp(t, `Rename yours, at \S?…/Shop/Sources/Appearance/Theme\.m:\d`, report, format)
		assert.NotContains(t, report, "somebody", format)
	}
	for _, format := range []string{"xcode", "json"} {
		assert.Contains(t, run(t, dir, "scan", "Shop.app", "Shop.dSYM", "--format", format).stdout, "/src/"+file+".m", "a program opens the file from "+format)
	}
}
