package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

func TestAFindingLeadsWithWhoIsHurt(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		Mine.o: NSArray(Mine) -(double)xx_idle; UIView(Mine) -xx_both -(id)xx_size -xx_shared; @xx_both
		Meet.o: NSArray(Meet) -xx_idle; UIView(Meet) -xx_both -(double)xx_size -xx_shared; Pane -xx_shared; @xx_both; @xx_size; @xx_shared
		archive libMeet.a Meet.o
		app App -ObjC libMeet.a Mine.o`)
	inOrder(t, prose(t, dir, "App.app"),
		"-[UIView xx_size] Meet calls it and expects a floating-point number back, but gets yours, which returns an object.",
		"Sent by: Meet in 1 place, in ",
		"-[UIView xx_both] Meet calls it, and gets yours in place of its own.", "Sent by: Meet in 1 place", "; App in 1 place",
		"No link order helps, since both sides send it.",
		// This one is an error, but nothing sends it.
		"-[NSArray xx_idle]", "Sent by: no code in these files",
		"-[UIView xx_shared]", "if the receiver's class is UIView", "The receiver's class is not known")
	inOrder(t, run(t, dir, "scan", "App.app", "--format", "xcode").stdout,
		"error: -[UIView xx_size] in App: Meet calls it and expects", "note: Code: different.", "note: Sent by: Meet", "xx_both", "xx_idle")
	assert.Contains(t, run(t, dir, "scan", "App.app", "--format", "markdown").stdout, "  - **Meet calls it, and gets yours in place of its own.**\n")
}

func TestTheOnlySenderIsAdvisedToWin(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		Ads.o: UIColor(Ads) -xx_hex; @xx_hex
		Pay.o: UIColor(Pay) -xx_hex
		archive libAds.a Ads.o
		archive libPay.a Pay.o
		app App -ObjC -L. -lAds -lPay`)
	flags := advised(t, collisionIn(t, dir, "App.app").Fix, `Ads sends it and Pay does not.* order: (.*)$`)[0]
	fixture.Run(t, dir, "app App -ObjC -L. "+flags)
	after := collisionIn(t, dir, "App.app")
	assert.Equal(t, "Ads", *after.Definitions[0].Category)
	assert.Contains(t, after.Fix, "keep the link order")

	// With no symbols, nothing says whose the sender is.
	fixture.Run(t, dir, "app App -ObjC -L. -lAds -lPay; strip App.app/App")
	assert.NotContains(t, prose(t, dir, "App.app"), "calls it")
}

func TestWithoutFunctionStartsTheSendersAreNotKnown(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `Ads.o: UIColor(Ads) -xx_hex=1
		objc Pay <<'END'
		#import <UIKit/UIKit.h>
		@implementation UIColor (Pay) - (int)xx_hex { return 2; } - (int)xx_paint { return [self xx_hex]; } @end
		END
		app Listed Ads.o Pay.o; app Bare Ads.o Pay.o -no_function_starts`)
	assert.Contains(t, prose(t, dir, "Listed.app"), "Sent by: Listed in 1 place")
	assert.NotContains(t, prose(t, dir, "Bare.app"), "Sent by")
}

func TestHundredsOfSendersMakeOneLine(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, fmt.Sprintf(`
		Mine.o: UIColor(Mine) -xx_hex
		Meet.o: UIColor(Meet) -xx_hex%s
		framework Meet Meet.o
		app App Mine.o -framework Meet`, strings.Repeat("; @xx_hex", 300)))
	assert.Regexp(t, `(?m)^ +Sent by: Meet in 300 places, such as \w+, \w+\.$`, run(t, dir, "scan", "App.app").stdout)
	assert.Equal(t, 300, strings.Count(run(t, dir, "scan", "App.app", "--format", "json").stdout, `"sites": 1`))
}

func TestASendToSuperCountsOnlyForTheClassThatItReaches(t *testing.T) {
	t.Parallel()
	for _, setup := range []string{"CFLAGS=(-O0)", "CFLAGS=(-Os); LD=lld", "target x86_64 macos 13.0; CFLAGS=(-O2)", "target arm64e ios 16.0; CFLAGS=(-Os)", "target arm64_32 watchos 9.0; CFLAGS=(-Os)"} {
		dir := fixture.Build(t, setup+`
			Cart.o: Cart -(void)dealloc
			Mine.o: Cart(Mine) -(void)dealloc
			objc Others <<'END'
			#import <UIKit/UIKit.h>
			@interface Cart : NSObject - (void)dealloc; + (void)dealloc; @end
			#define SUBCLASS(name, parent, sign) @interface name : parent @end @implementation name sign (void)dealloc { [super dealloc]; } @end
			SUBCLASS(Basket, Cart, -) SUBCLASS(Hamper, Basket, -) SUBCLASS(Factory, Cart, +) SUBCLASS(Pane, UIView, -) SUBCLASS(Plain, NSObject, -)
			END
			app App Cart.o Mine.o Others.o; strip App.app/App`)
		assert.Regexp(t, `(?m)^ +Sent by: App in 1 place, in -\[Basket dealloc\]\.$`, run(t, dir, "scan", "App.app").stdout, setup)
	}
}

func TestASendToAnUnknownSuperMissesAClassWithNoSubclass(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `CFLAGS=(-Os -fno-stack-protector)
		Cart.o: Cart -(void)dealloc
		Mine.o: Cart(Mine) -(void)dealloc
		Basket.o: Basket:Cart -total
		objc Deinit <<'END'
		void objc_msgSendSuper2(void *, SEL);
		void deinit(id self, Class current) { void *pair[] = {self, current}; objc_msgSendSuper2(pair, @selector(dealloc)); }
		END
		app Leaf Cart.o Mine.o Deinit.o; app Parent Cart.o Mine.o Deinit.o Basket.o`)
	assert.Contains(t, prose(t, dir, "Leaf.app"), "Sent by: no code in these files")
	assert.Contains(t, prose(t, dir, "Parent.app"), "Sent by: Parent in 1 place")
}
