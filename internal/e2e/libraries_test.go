package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// withAndWithoutAds is an app before and after it links a static library, and a framework that it updates.
const withAndWithoutAds = `
	Cart.o: Cart -total; Gift:Cart -wrap; UIColor(Theme) +hex; NSString(Theme) -xx_trim
	Ads.o: Banner:UIView -show -(void)layoutSubviews; Banner(Own) -hide; UIColor(Ads) +hex +(void)load; UIImageView(Ads) -(void)layoutSubviews -ads_a -ads_b
	Merged.o: Cart(Ads) -total -ads_tax; Gift(Ads) -ads_tax
	Kit1.o: Kit -run; NSString(Kit) -xx_trim -kit_old
	Kit2.o: Kit -run -walk; NSString(Kit) -xx_trim -kit_new
	Gone.o: Gone -run
	archive libAds.a Ads.o Merged.o
	mkdir old new
	framework Kit Kit1.o; framework Gone Gone.o; app App Cart.o -framework Kit -framework Gone -map old/App.map; mv App.app old
	framework Kit Kit2.o; app App Cart.o -ObjC libAds.a -framework Kit -map new/App.map; mv App.app new
	cp -r new stripped; strip stripped/App.app/App; rm stripped/App.map`

func TestExplainSaysWhatALibraryDoes(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, withAndWithoutAds)
	for _, args := range [][]string{{"libAds.a", "new"}, {"Pods/libAds.a", "stripped", "new/App.map"}, {"ads", "stripped", "libAds.a"}, {"libAds.a(Ads.o)", "new"}} {
		out := explain(t, dir, args[0], args[1:]...)
		inOrder(t, out, "libAds.a is a static library in App.app, with 1 class of its own",
			"Collisions won (2)", "-[Cart(Ads) total]: runs in place of", "in App.app", "+[UIColor(Ads) hex]: runs in place of", "in App.app",
			"Overrides (2)", "-[Gift(Ads) ads_tax]: overrides what it inherits from Cart", "-[UIImageView(Ads) layoutSubviews]: overrides the system's method of UIView",
			"+load methods (1)", "+[UIColor(Ads) load]", "Methods added (3)", "Cart: -ads_tax", "UIImageView: -ads_a, -ads_b")
		_, out, _ = strings.Cut(out, "is a static library") // an object's own methods come before that
		assert.NotContains(t, out, "hide", "a category on its own class")
	}
	inOrder(t, explain(t, dir, "Kit.framework", "new"), "Collisions lost (1)", "-[NSString(Kit) xx_trim]: shadowed by NSString(Theme) in App.app", "NSString: -kit_new")
	inOrder(t, explain(t, dir, "App", "new"), "the app's own code", "Collisions won (1)", "Collisions lost (2)", "-[Cart total]: shadowed by Cart(Ads) in libAds.a")
	assert.Contains(t, explain(t, dir, "App", "stripped"), "Its link map tells them all apart")
	inOrder(t, explain(t, dir, "libAds.a", "libAds.a"), "libAds.a is a static library,", "UIColor: +hex")
}

// libraryChanges writes a diff's libraries, and what each gained and lost, one a line.
func libraryChanges(t *testing.T, dir string, args ...string) (changes []string) {
	t.Helper()
	type effect struct{ Effect, Class, Selector string }
	var diff struct {
		Processes []struct {
			Libraries []struct {
				Name, Kind, Change string
				Added, Removed     []effect
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(run(t, dir, append([]string{"diff", "--format", "json"}, args...)...).stdout), &diff))
	for _, l := range diff.Processes[0].Libraries {
		changes = append(changes, fmt.Sprint(l.Change, " ", l.Kind, " ", l.Name, " ", l.Added, " ", l.Removed))
	}
	return changes
}

func TestDiffSaysWhatEachLibraryDoes(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, withAndWithoutAds)
	assert.Equal(t, lines(`
		came static libAds.a [{won Cart -total} {won UIColor +hex} {override Gift -ads_tax} {override UIImageView -layoutSubviews} {load UIColor +load} {addition Cart -ads_tax} {addition UIImageView -ads_a} {addition UIImageView -ads_b}] []
		changed app App.app [{lost Cart -total} {lost UIColor +hex}] [{addition UIColor +hex}]
		changed framework Kit.framework [{addition NSString -kit_new}] [{addition NSString -kit_old}]
		went framework Gone.framework [] []`), libraryChanges(t, dir, "old", "new"))
	inOrder(t, unwrap(run(t, dir, "diff", "old", "new").stdout), "New library: libAds.a", "New: Overrides (2)", "-[UIImageView(Ads) layoutSubviews]",
		"Library changed: Kit.framework", "New: Methods added (1) NSString: -kit_new Gone: Methods added (1) NSString: -kit_old", "Library gone: Gone.framework")
	assert.NotContains(t, fmt.Sprint(libraryChanges(t, dir, "old", "new", "--ignore-class", "NSString")), "Kit")

	// Evidence that only one side has makes no library come or go.
	assert.Empty(t, libraryChanges(t, dir, "stripped", "new"))
	assert.Empty(t, libraryChanges(t, dir, "new", "stripped"))
}

func TestALibraryListsItsHooks(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		objc Ads <<'E'
		#import <UIKit/UIKit.h>
		#import <objc/runtime.h>
		#define SWAP(a, b) method_exchangeImplementations(class_getInstanceMethod(self, a), class_getInstanceMethod(self, b))
		@interface Banner : UIView @end
		@implementation Banner
		+ (void)load { SWAP(@selector(show), @selector(hide)); }
		- (int)show { return 1; }
		- (int)hide { return 2; }
		@end
		@implementation UIView (Ads)
		+ (void)load { SWAP(@selector(layoutSubviews), @selector(ads_layout)); }
		- (void)ads_layout { [self ads_layout]; }
		@end
		E
		mkdir old Box.framework; app App; mv App.app old
		archive libAds.a Ads.o; cp Ads.o Box.framework/Box
		app Boxed Box.framework/Box -map Boxed.map; strip Boxed.app/Boxed
		app App -ObjC libAds.a`)
	for _, args := range [][]string{{"libAds.a", "App.app"}, {"libAds.a", "libAds.a"}, {"Box.framework", "Boxed.app", "Boxed.map"}} {
		inOrder(t, explain(t, dir, args[0], args[1:]...), "a static library", "Hooks (1) -[UIView layoutSubviews]: exchanged with -ads_layout at launch", "+load methods (2)")
	}
	assert.Equal(t, []string{"came static libAds.a [{hook UIView -layoutSubviews} {load Banner +load} {load UIView +load} {addition UIView -ads_layout}] []"},
		libraryChanges(t, dir, "old", "App.app"))
}

// The hook is read before anything of the other library, whose file has the same name.
func TestAHookBelongsToTheRightOneOfTwoNamesakes(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, hooking("Ads", "ads_layout", exchange, callOn)+`
		Pay.o: UIView(Pay) -pay_show
		mkdir ads pay; archive ads/libKit.a Ads.o; archive pay/libKit.a Pay.o
		app Mapped -ObjC ads/libKit.a pay/libKit.a -map Mapped.map; strip Mapped.app/Mapped
		occ Ads.o Ads.m -g; occ Pay.o Pay.m -g; rm ads/* pay/*; archive ads/libKit.a Ads.o; archive pay/libKit.a Pay.o
		app Debug -ObjC ads/libKit.a pay/libKit.a`)
	for _, files := range [][]string{{"Mapped.app", "Mapped.map"}, {"Debug.app"}, {"ads", "pay"}} {
		inOrder(t, explain(t, dir, "ads/libKit.a", files...), "Hooks (1) -[UIView layoutSubviews]: exchanged with -ads_layout at launch", "in ads/libKit.a(Ads.o)")
		assert.Equal(t, 2, strings.Count(explain(t, dir, "libKit.a", files...), "is a static library"), files)
	}
}
