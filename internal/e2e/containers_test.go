package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

func TestShopGivesOneReportHoweverItIsPacked(t *testing.T) {
	t.Parallel()
	want := scan(t, fixture.Path("testdata/shop"), "Shop.app")
	assert.Equal(t, lines(`
		error collision -[UIView left] load-order: ?Layout@Layout ?Chain@Chain
		warning collision -[Cart total] certain: ? ?
		warning collision +[UIColor colorWithHex:] certain: ?Theme ?Theme
		warning collision -[UIView width] load-order: ?Layout@Layout ?Chain@Chain
		note not-loaded Debug`), want.findings())
	assert.Equal(t, []image{
		{"Shop.app/Shop", 1, 1, 5, true},
		{"Shop.app/Frameworks/Layout.framework/Layout", 0, 1, 2, true},
		{"Shop.app/Frameworks/Chain.framework/Chain", 0, 1, 2, true},
		{"Shop.app/Frameworks/Debug.framework/Debug", 0, 1, 1, false},
	}, want.only(t).Images)

	for name, pack := range map[string]string{
		"a folder":             "mkdir -p in/deep/down; mv Shop.app in/deep/down",
		"a link to the app":    "mkdir in; ln -s ../Shop.app in",
		"an ipa":               "ipa in.ipa Shop.app; mv in.ipa in",
		"stored":               "ipa in.ipa Shop.app -0; mv in.ipa in",
		"zip64":                "ipa in.ipa Shop.app -fz; mv in.ipa in",
		"data descriptors":     "ipa in.ipa Shop.app -fd; mv in.ipa in",
		"no folder entries":    "ipa in.ipa Shop.app -D; mv in.ipa in",
		"a Finder zip":         "finder_zip in.zip Shop.app; mv in.zip in",
		"an ipa in a zip":      "ipa Shop.ipa Shop.app; zip -q -Z deflate in.zip Shop.ipa; mv in.zip in",
		"an ipa stored in one": "ipa Shop.ipa Shop.app; zip -q0 in.zip Shop.ipa; mv in.zip in",
		"an ipa in a folder":   "mkdir in; ipa in/Shop.ipa Shop.app",
		"an ipa and its app":   "mkdir in; ipa in/Shop.ipa Shop.app; mv Shop.app in",
		"an App Store export": `mkdir Payload Symbols BCSymbolMaps; mv Shop.app Payload
			echo symbols >Symbols/A.symbols; echo 'BCSymbolMap Version: 2.0' >BCSymbolMaps/A.bcsymbolmap
			zip -qr in.zip Payload Symbols BCSymbolMaps; mv in.zip in`,
		"clutter": `mkdir in Shop.app/Frameworks/Empty.framework; touch Shop.app/.DS_Store Shop.app/empty.txt
			printf '\0\5\26\7\0\2\0\0' >Shop.app/._Shop; printf 'bplist00\321\1\2' >Shop.app/Info.plist
			printf '\312\376\272\276\0\0\0\64\0\12' >Shop.app/Main.class; cp "$(command -v bash)" in/linux-tool
			ln -s nowhere Shop.app/dangling; mv Shop.app in`,
		"symbolic links in a circle": "mkdir in; ln -s .. Shop.app/up; ln -s a Shop.app/b; ln -s b Shop.app/a; mv Shop.app in",
		"the same, zipped":           "ln -s .. Shop.app/up; ln -s a Shop.app/b; ln -s b Shop.app/a; zip -qry in.zip Shop.app; mv in.zip in",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			assert.Equal(t, want, scan(t, fixture.Build(t, `cp -r "$ROOT/testdata/shop/Shop.app" .`+"\n"+pack), "in"))
		})
	}
}

func TestVersionedFrameworks(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, "target x86_64 macos 13.0"+twoCategories+`
		Cart.o: Cart -total
		F=Mac.app/Contents/Frameworks/F.framework
		link $F/Versions/A/F -dylib -install_name @rpath/F.framework/Versions/A/F B.o Cart.o
		ln -s A $F/Versions/Current; ln -s Versions/Current/F $F/F
		exe Mac.app/Contents/MacOS/Mac A.o $F/F -rpath @executable_path/../Frameworks
		exe Mac.app/Contents/MacOS/tool Cart.o
		exe Mac.app/Contents/Library/Helper.app/Contents/MacOS/Helper Cart.o
		zip -qry links.zip Mac.app; zip -qr copies.zip Mac.app
		mkdir links copies broken text; cp -a Mac.app links; cp -rL Mac.app copies
		cp -a Mac.app broken; rm broken/$F/Versions/Current
		cp -a Mac.app text; rm text/$F/F text/$F/Versions/Current; printf A >text/$F/Versions/Current; printf Versions/Current/F >text/$F/F`)
	for _, form := range []string{"links", "copies", "broken", "text", "links.zip", "copies.zip"} {
		r := scan(t, dir, form)
		assert.Empty(t, r.Unread, form)
		assert.ElementsMatch(t, []string{"Mac x86_64: Mac F", "tool x86_64: tool", "Helper x86_64: Helper"}, r.layout(), form)
		assert.Equal(t, []string{"warning collision -[UIView xx_go] load-order: A@Mac B@F"}, r.findings(), form)
		for _, p := range r.Processes {
			if p.Name == "Mac" {
				assert.Equal(t, "Mac.app/Contents/Frameworks/F.framework/Versions/A/F", p.Images[1].Path, form)
			}
		}
	}
	for _, form := range []string{"links", "copies"} {
		assert.Equal(t, []string{"(libraries) x86_64: F"}, scan(t, dir, form+"/Mac.app/Contents/Frameworks/F.framework").layout(), form)
	}
}

// xcframework builds Kit.xcframework, in which each slice has its own winner.
func xcframework(build string) string {
	return `for slice in "arm64 ios-simulator" "x86_64 ios-simulator" "arm64 ios" "arm64 macos"; do
		target $slice 14.0; FRAMEWORKS=Kit.xcframework/$PLATFORM-$ARCH; mkdir -p $FRAMEWORKS/dSYMs
		objc Kit <<E
		#import <UIKit/UIKit.h>
		@interface Cart : NSObject @end
		@implementation Cart - (int)total { return 1; } @end
		@implementation Cart (${PLATFORM/-/_}) - (int)total { return 2; } @end
		E
		` + build + "\ndone"
}

func TestBundles(t *testing.T) {
	dynamic := xcframework(`framework Kit Kit.o; dsym $FRAMEWORKS/Kit.framework/Kit $FRAMEWORKS/dSYMs/Kit.framework.dSYM; strip $FRAMEWORKS/Kit.framework/Kit`)
	const cart = "warning collision -[Cart total] certain: "
	const appWins = "warning collision -[UIView xx_go] load-order: A@App B@F"
	const debugDylib = twoCategories + `framework F B.o; dylib App.app/App.debug.dylib A.o -framework F; dylib App.app/__preview.dylib
	`
	play(t, []scenario{{
		name: "an xcframework's folders are alternatives", program: dynamic, args: "Kit.xcframework",
		findings: cart + "ios class", layout: "(libraries) arm64: Kit", says: "ios-simulator\nmacos",
	}, {
		name: "choosing its architecture", program: dynamic, args: "--arch x86_64 Kit.xcframework", findings: cart + "ios_simulator class",
	}, {
		name: "choosing its platform", program: dynamic, args: "--platform macos Kit.xcframework", findings: cart + "macos class",
	}, {
		name: "an xcframework of libraries with no extension", program: xcframework("archive $FRAMEWORKS/Kit Kit.o") + "\nplist Kit.xcframework Kit",
		args: "Kit.xcframework", findings: cart + "ios class",
	}, {
		name: "an xcframework of static libraries", program: xcframework("archive $FRAMEWORKS/libKit.a Kit.o"), args: "Kit.xcframework",
		findings: cart + "ios class", layout: "(libraries) arm64: libKit.a",
	}, {
		name: "a framework's binary may be an archive or an object",
		program: twoCategories + `mkdir -p SDK/A.framework SDK/B.framework; archive A.a A.o
			lipo -create A.a -output SDK/A.framework/A; lipo -create B.o -output SDK/B.framework/B`,
		args: "SDK", findings: "warning collision -[UIView xx_go] depends: B@B A@A",
	}, {
		name: "nested frameworks",
		program: twoCategories + `FRAMEWORKS=App.app/Frameworks/Outer.framework/Frameworks framework F B.o
			framework Outer App.app/Frameworks/Outer.framework/Frameworks/F.framework/F -rpath @loader_path/Frameworks
			app App A.o -framework Outer`,
		findings: appWins, layout: "App arm64: App Outer F",
	}, {
		name: "an extension is its own process and shares the app's frameworks",
		program: twoCategories + `C.o: UIView(C) -xx_go
			framework F B.o; app App A.o -framework F; appex Share C.o -framework F
			dsym App.app/PlugIns/Share.appex/Share App.app/PlugIns/Share.appex.dSYM; strip App.app/PlugIns/Share.appex/Share`,
		findings: appWins + "\nwarning collision -[UIView xx_go] load-order: C@Share B@F", layout: "App arm64: App F\nShare arm64: Share F",
	}, {
		name: "an extension alone", program: twoCategories + "framework F B.o; appex Share A.o -framework F", args: "App.app/PlugIns/Share.appex",
		layout: "Share arm64: Share missing:F",
	}, {
		name: "a watch app has its own architecture and frameworks",
		program: twoCategories + `framework F B.o; app App A.o -framework F
			target arm64_32 watchos 9.0; FRAMEWORKS=Wrist.app/Frameworks
			C.o: UIColor(C) -xx_go
			D.o: UIColor(D) -xx_go
			framework F D.o; app Wrist C.o -framework F; mkdir App.app/Watch; mv Wrist.app App.app/Watch`,
		findings: appWins + "\nwarning collision -[UIColor xx_go] load-order: C@Wrist D@F", layout: "App arm64: App F\nWrist arm64_32: Wrist F",
	}, {
		name: "two apps keep their own copies of a framework",
		program: twoCategories + `C.o: UIView(C) -xx_go
			framework F B.o; app App A.o -framework F
			FRAMEWORKS=Other.app/Frameworks; framework F C.o; app Other A.o -framework F`,
		args: "App.app Other.app", findings: appWins + "\nwarning collision -[UIView xx_go] load-order: A@Other C@F",
	}, {
		name: "an xcarchive",
		program: twoCategories + `framework F B.o; app App A.o -framework F; X=App.xcarchive; mkdir -p $X/dSYMs $X/Products/Applications
			dsym App.app/App $X/dSYMs/App.app.dSYM; dsym $FRAMEWORKS/F.framework/F $X/dSYMs/F.framework.dSYM
			strip App.app/App $FRAMEWORKS/F.framework/F; mv App.app $X/Products/Applications`,
		args: "App.xcarchive", findings: appWins, layout: "App arm64: App F",
	}, {
		name: "a Products folder, whose loose framework is the richer copy",
		program: twoCategories + `C.o: UIView(C) -xx_unused
			P=Products/Debug-iphoneos; mkdir -p $P; archive $P/libA.a A.o; archive $P/libUnused.a C.o
			framework F B.o; app App -ObjC $P/libA.a -framework F; cp -r $FRAMEWORKS/F.framework $P
			strip App.app/App $FRAMEWORKS/F.framework/F; mv App.app $P`,
		args: "Products", findings: appWins, layout: "App arm64: App F\n(libraries) arm64: libUnused.a", also: objects("A libA.a(A.o)", "B B.o"),
	}, {
		name: "a Products folder for a device and a simulator",
		program: `for platform in ios-simulator ios; do target arm64 $platform 16.0` + twoCategories + `
			archive libA.a A.o; framework F B.o; app App -ObjC libA.a -framework F
			mkdir -p Products/$platform; mv App.app libA.a Products/$platform
			done`,
		args: "Products", findings: appWins, layout: "App arm64: App F", says: "ios-simulator",
	}, {
		name:    "a framework that lacks the app's architecture",
		program: twoCategories + "framework F B.o; app App A.o -framework F; target x86_64 ios-simulator 16.0" + twoCategories + "framework F B.o",
		also: func(t *testing.T, _ string, r report) {
			assert.Equal(t, []string{"App arm64: App missing:F"}, r.layout())
			assert.Len(t, r.Skipped, 1)
		},
	}, {
		name: "Xcode's stub executable links its debug dylib", program: debugDylib + "app App App.app/App.debug.dylib -rpath @executable_path",
		findings: "warning collision -[UIView xx_go] load-order: A@App.debug.dylib B@F", layout: "App arm64: App App.debug.dylib F (__preview.dylib)",
	}, {
		name: "or loads it on demand", program: debugDylib + "app App",
		findings: "warning collision -[UIView xx_go] load-order: A@App.debug.dylib B@F", layout: "App arm64: App App.debug.dylib F (__preview.dylib)",
	}, {
		name:    "parent folders break a tie between names",
		program: twoCategories + "mkdir -p Pods/a Pods/b; archive Pods/a/lib.a A.o; archive Pods/b/lib.a B.o", args: "Pods",
		findings: "warning collision -[UIView xx_go] depends: B@lib.a A@lib.a",
		also: func(t *testing.T, _ string, r report) {
			assert.Equal(t, []image{{"a/lib.a", 0, 1, 1, true}, {"b/lib.a", 0, 1, 1, true}}, r.only(t).Images)
		},
	}, {
		name:    "a static library given twice is one library",
		program: twoCategories + "mkdir -p Pods/a Pods/b; archive Pods/a/lib.a A.o; cp Pods/a/lib.a Pods/b", args: "Pods",
	}, {
		name: "no Objective-C", program: "app App", layout: "App arm64: App", says: "no Objective-C",
	}})
}
