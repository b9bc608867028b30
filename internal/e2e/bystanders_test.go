package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

// A Pods folder holds libraries that the app does not link, and SDKs copy from each other.
func TestLibrariesThatOnlyResembleTheApp(t *testing.T) {
	const twin = `A.o: UIView(A) -xx_go=1
		B.o: UIView(B) -xx_go=2
		Twin.o: UIView(Twin) -xx_go=2
		archive libTwin.a Twin.o
	`
	const vendored = `Copy.o: Reach -status
		Ads.o: Ads -show; UIView(Ads) -xx_ads
		Pay.o: UIView(Pay) -xx_pay
		Pay2.o: UIView(Pay2) -xx_pay
		archive libAds.a Copy.o Ads.o; archive libPay.a Copy.o Pay.o Pay2.o
	`
	const unknown = "warning collision -[UIView xx_go] certain: ?A ?A"
	const ifLinked = "\nnote collision -[UIView xx_go] depends: Twin@libTwin.a "
	play(t, []scenario{{
		name: "a renamed copy of a category names no owner", program: twin + "app App A.o B.o -dead_strip; strip App.app/App",
		args: "App.app libTwin.a", findings: unknown + ifLinked + "?A@App ?A@App",
		layout: "App arm64: App\n(libraries) arm64: libTwin.a\nApp + (libraries) arm64: App libTwin.a",
	}, {
		name: "nor under lld", program: twin + "LD=lld app App A.o B.o -dead_strip; strip App.app/App",
		args: "App.app libTwin.a", findings: "warning collision -[UIView xx_go] certain: ?B ?A" + ifLinked + "?B@App ?A@App",
	}, {
		name: "nor does it hide the true one", program: twin + "archive libB.a B.o; app App A.o -ObjC libB.a -dead_strip; strip App.app/App",
		args: "App.app libTwin.a libB.a", findings: "warning collision -[UIView xx_go] certain: B ?A" + ifLinked + "B@App ?A@App",
	}, {
		name: "nor where it would have been merged into its class",
		program: `Cart.o: Cart -total; Cart(Mine) -total=1
			Twin.o: Cart(Twin) -total=1
			archive libTwin.a Twin.o; app App Cart.o -dead_strip; strip App.app/App`,
		args: "App.app libTwin.a", findings: "warning collision -[Cart total] certain: ? ?\nnote collision -[Cart total] depends: Twin@libTwin.a ?@App ?@App",
	}, {
		name:    "the debug map knows which copy of an object was linked",
		program: twoCategories + "archive libAds.a B.o; archive libPay.a B.o; app App A.o -ObjC libAds.a",
		args:    "App.app libPay.a", findings: "warning collision -[UIView xx_go] certain: B A", also: objects("B libAds.a(B.o)", "A A.o"),
	}, {
		name: "lld drops the names of what it merges into a class",
		program: `Cart.o: Cart -total
			Ads.o: Cart(Ads) -total; UIView(One) -xx_go; UIView(Two) -xx_go
			archive lib.a Ads.o; LD=lld app App Cart.o -ObjC lib.a -objc_category_merging -dead_strip; strip App.app/App`,
		args: "App.app lib.a", layout: "App arm64: App",
		findings: "warning collision -[Cart total] certain: Ads ?\nwarning collision -[UIView xx_go] certain: One Two",
	}, {
		name: "a category is dropped although another has its selectors",
		program: twoCategories + `Used.o: Socket -open
			archive lib.a Used.o B.o; app App A.o -u '_OBJC_CLASS_$_Socket' lib.a; strip App.app/App`,
		args: "App.app lib.a", findings: "note dropped-category -[UIView xx_go]",
	}, {
		name: "a member that another library brought does not make a library linked", program: vendored + "app App -ObjC libAds.a; strip App.app/App",
		args: "App.app libAds.a libPay.a", findings: "warning collision -[UIView xx_pay] depends: Pay2 Pay\nnote duplicate-class Reach",
		layout: "App arm64: App\n(libraries) arm64: libPay.a\nApp + (libraries) arm64: App libPay.a",
	}, {
		name: "nor does a C function",
		program: "objc Zip <<<'int inflate(void) { return 1; }'\n" + vendored + `
			archive libAds.a Zip.o Ads.o; archive libPay.a Zip.o Pay.o; app App -u _inflate -ObjC libAds.a`,
		args: "App.app libAds.a libPay.a", layout: "App arm64: App\n(libraries) arm64: libPay.a",
	}, {
		name: "an extension that does not link the app's library has dropped nothing",
		program: `Lib.o: Socket -open; UIView(Lib) -xx_go
			Cat.o: UIColor(Cat) -xx_extra
			archive lib.a Lib.o Cat.o; app App -ObjC lib.a; appex Share`,
		args: "App.app lib.a", layout: "App arm64: App\nShare arm64: Share",
	}, {
		name: "the linker rewrites the load of a thread-local variable",
		program: `target x86_64 ios-simulator 10.0
			A.o: UIView(A) -xx_go
			objc B <<'E'
			#import <UIKit/UIKit.h>
			__thread int depth;
			@implementation UIView (B) - (int)xx_go { return depth; } @end
			E
			archive lib.a A.o B.o; app App -ObjC lib.a -U __tlv_bootstrap; strip App.app/App`,
		args: "App.app lib.a", findings: "warning collision -[UIView xx_go] certain: B A",
	}, {
		name: "a method that only jumps is not every method",
		program: `CFLAGS=(-Os)
			B.o: UIView(B) -xx_go
			objc A <<'E'
			#import <UIKit/UIKit.h>
			__attribute__((weak)) int helper(id view) { return 1; }
			@implementation UIView (A) - (int)xx_go { return helper(self); } @end
			E
			archive libA.a A.o; archive libB.a B.o; LD=lld app App -ObjC libA.a libB.a; strip App.app/App`,
		args: "App.app libA.a libB.a", also: objects("B libB.a(B.o)", "A libA.a(A.o)"),
		findings: "warning collision -[UIView xx_go] certain: B A",
	}})
}

func TestBuildsSideBySide(t *testing.T) {
	const appWins = "warning collision -[UIView xx_go] load-order: A@App B@F"
	const builds = `A.o: Cart -total; UIView(A) -xx_go
	`
	play(t, []scenario{{
		name: "one executable with two versions of a framework",
		program: twoCategories + `C.o: UIView(C) -xx_other
			framework F C.o; app App A.o -framework F; mkdir 1 2; cp -r App.app 1; framework F B.o; cp -r App.app 2`,
		args: "1 2", findings: appWins, layout: "1/App.app/App arm64: App F\n2/App.app/App arm64: App F",
	}, {
		name:    "an app and its own archive are one",
		program: twoCategories + "framework F B.o; app App A.o -framework F; ipa App.ipa App.app",
		args:    "App.app App.ipa", findings: appWins, layout: "App arm64: App F",
	}, {
		name: "an app comes before its extension, and keeps its own copy of a framework",
		program: twoCategories + `framework F B.o; app Shop A.o -framework F; appex Share -framework F -rpath @executable_path/Frameworks
			cp -r App.app/Frameworks Shop.app; mv App.app/Frameworks App.app/PlugIns/Share.appex; mv App.app/PlugIns Shop.app`,
		args: "Shop.app", findings: "warning collision -[UIView xx_go] load-order: A@Shop B@F", layout: "Shop arm64: Shop F\nShare arm64: Share F",
		also: func(t *testing.T, _ string, r report) {
			assert.Equal(t, "Shop.app/Frameworks/F.framework/F", r.Processes[0].Images[1].Path)
		},
	}, {
		name: "Xcode's configurations, whatever they and the folders above are called",
		program: "for build in Debug Staging; do P=release-2/$build-iphoneos; mkdir -p $P; CFLAGS=(-O$((${#build} - 5)))\n" + builds +
			"archive $P/lib.a A.o; done",
		args: "release-2", layout: "(libraries) arm64: lib.a\n(libraries 2) arm64: lib.a",
	}, {
		name: "each configuration's library matches its own app",
		program: "for O in 0 s; do P=Build/O$O-iphoneos; mkdir -p $P; CFLAGS=(-O$O)\n" + builds +
			"archive $P/lib.a A.o; app App -ObjC $P/lib.a; mv App.app $P; done",
		args: "Build", also: func(t *testing.T, _ string, r report) {
			assert.Len(t, r.Processes, 2)
			assert.Empty(t, r.Refused)
		},
	}, {
		name:    "a framework and the objects that it was built from",
		program: builds + "FRAMEWORKS=Build/Products; framework F A.o; mkdir Build/Intermediates; mv A.o Build/Intermediates",
		args:    "Build", layout: "(libraries) arm64: F",
	}, {
		name:    "a library and the flattened link to it",
		program: builds + "mkdir lib; archive lib/libA-1.2.a A.o; cp lib/libA-1.2.a lib/libA.a",
		args:    "lib", layout: "(libraries) arm64: libA-1.2.a",
	}, {
		name: "macOS is no part of Mac Catalyst, unless zippered",
		program: builds + `B.o: UIView(B) -xx_go
			mkdir mac catalyst; for v in "mac macos13" "catalyst ios16-macabi"; do set -- $v
			TRIPLE=arm64-apple-$2 occ A.o A.m; archive $1/lib.a A.o; done
			TRIPLE=arm64-apple-macos13 occ B.o B.m -darwin-target-variant arm64-apple-ios16-macabi`,
		args: "--platform mac-catalyst mac catalyst B.o", findings: "warning collision -[UIView xx_go] depends: B@B.o A@lib.a",
	}, {
		name: "a library whose first member names no platform",
		program: `echo 'f: ret' >asm.s; TRIPLE=arm64-apple-none-macho occ asm.o asm.s
			for platform in ios ios-simulator; do target arm64 $platform 16.0; mkdir -p Kit/$platform
			` + builds + `"${LLVM}llvm-ar" --format=darwin rc Kit/$platform/lib.a asm.o A.o; done`,
		args: "Kit", layout: "(libraries) arm64: lib.a",
	}, {
		name: "a Metal shader's bitcode is no code of the app", program: builds + "mkdir Build; mv A.o Build; occ Build/Blur.air A.m -flto",
		args: "Build", layout: "(libraries) arm64: A.o",
	}, {
		name: "the simulator's link map lies beside the device's",
		program: `for platform in ios-simulator ios; do target arm64 $platform 16.0; mkdir -p Build/$platform` + twoCategories + `
			[[ $platform == ios ]] || cp A.o B.o
			app App A.o B.o -map Build/$platform/App.map; strip App.app/App; mv App.app Build/$platform
			done`,
		args: "Build", findings: "warning collision -[UIView xx_go] certain: B A",
	}, {
		name: "a project folder that is named like a bundle",
		program: twoCategories + `framework F B.o; app App A.o -framework F
			mkdir -p com.example.app/build; ipa com.example.app/build/App.ipa App.app; finder_zip com.example.app/App.zip App.app`,
		args: "com.example.app", findings: appWins,
		also: func(t *testing.T, dir string, r report) {
			assert.Equal(t, "App.app/App", r.Processes[0].Images[0].Path)
			assert.Equal(t, "App.app/App", scan(t, dir, "com.example.app/build").only(t).Images[0].Path)
		},
	}})
}

func TestPlatformThatNothingHas(t *testing.T) {
	t.Parallel()
	out := run(t, "", "scan", "--platform", "macos", fixture.Path("testdata/shop/Shop.app"))
	assert.Equal(t, 2, out.status)
	inOrder(t, out.stderr, "macos", "built for ios")
}

func TestShadowInAnImageThatIsNotLoaded(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `A.o: NSArray(A) -(id)xx_map
		B.o: NSMutableArray(B) -(void)xx_map
		framework F B.o; app App A.o`)
	f := scan(t, dir, "App.app").only(t).find(t, "inherited-shadow", "-[NSMutableArray xx_map]")
	assert.Contains(t, f.DependsOn, "dlopen of F")
}

func TestBaselineOfAStubExecutable(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`framework F B.o; app App A.o -framework F; cp -r App.app Whole.app
		dylib App.app/App.debug.dylib A.o -framework F; app App`)
	run(t, dir, "scan", "Whole.app", "--write-baseline", "accepted.json")
	out := run(t, dir, "scan", "App.app", "--baseline", "accepted.json")
	assert.Zero(t, out.status, out.stdout)
	out = run(t, dir, "diff", "Whole.app", "App.app")
	assert.Zero(t, out.status, out.stdout)
}

func TestBaselineOfARenamedAppWithACleanExtension(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+"app App A.o B.o; appex Share; app Staging A.o B.o; cp -r App.app/PlugIns Staging.app")
	run(t, dir, "scan", "App.app", "--write-baseline", "accepted.json")
	out := run(t, dir, "scan", "Staging.app", "--baseline", "accepted.json")
	assert.Zero(t, out.status, out.stdout)
}
