package e2e

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// twoVendors is a stripped app in which two archives define one selector, and each kind of evidence for it.
// The methods send messages, so their code differs between the objects and the executable.
const twoVendors = `
	for vendor in Ads Pay; do
	objc $vendor/Color <<E
	#import <UIKit/UIKit.h>
	@implementation UIColor ($vendor)
	- (id)hexString { volatile int body = '$vendor'; return [[NSString new] description] ? @"$vendor" : nil; }
	@end
	E
	archive lib$vendor.a $vendor/Color.o
	done
	app App -ObjC libPay.a libAds.a -map App.map
	dsym App.app/App App.app.dSYM
	cp App.app/App unstripped
	"${LLVM}llvm-strip" -S -o symbols App.app/App
	"${LLVM}llvm-strip" App.app/App
`

func TestEachKindOfEvidenceAlone(t *testing.T) {
	t.Parallel()
	named, traced := []string{"Ads", "Pay"}, []string{"Ads libAds.a(Color.o)", "Pay libPay.a(Color.o)"}
	for _, setup := range []string{
		"target arm64 ios 16.0", "target arm64 ios 16.0; LD=lld", "target arm64e ios 16.0", "target x86_64 macos 10.14",
		"target arm64 ios 12.0; CFLAGS=(-g -O2)", "target x86_64 macos 13.0; CFLAGS=(-g -Os); LD=lld",
		"target arm64_32 watchos 9.0", "target armv7 ios 9.0", "target i386 ios-simulator 9.0",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, setup+twoVendors)
			for evidence, want := range map[string][]string{
				"symbols": named, "unstripped": traced, "App.app.dSYM": named, "App.map": traced, "libAds.a libPay.a": traced,
				"Ads/Color.o Pay/Color.o": {"Ads Color.o", "Pay Color.o"},
			} {
				for _, args := range []string{"App.app " + evidence, evidence + " App.app"} {
					p := scan(t, dir, args).only(t)
					require.Len(t, p.Findings, 1, args)
					assert.Equal(t, want, p.Findings[0].owners(), args)
				}
			}
			for _, d := range scan(t, dir, "App.app").only(t).Findings[0].Definitions {
				assert.Nil(t, d.Category)
				assert.Empty(t, d.Object)
			}
			for _, evidence := range []string{"unstripped", "App.app.dSYM"} {
				assert.Contains(t, prose(t, dir, "App.app "+evidence), "Color.m", evidence)
			}
		})
	}
}

func TestOwners(t *testing.T) {
	const collision = "warning collision -[UIView xx_go] certain: "
	play(t, []scenario{{
		name: "a debug map where the symbols are gone",
		// With -x, this ld64 writes a debug map without the methods' names about one time in thirty.
		program: twoCategories + `archive lib.a B.o
			for try in 1 2 3 4 5; do
			app App A.o -ObjC lib.a -x
			[[ $("${LLVM}llvm-nm" -a App.app/App | grep -c 'FUN -.UIView') == 2 ]] && break
			done`,
		findings: collision + "B A", also: objects("B lib.a(B.o)", "A A.o"),
	}, {
		name:    "a debug map sees through ld -r",
		program: twoCategories + "link all.o -r A.o B.o; app App all.o", findings: collision + "B A", also: objects("B B.o", "A A.o"),
	}, {
		name: "ld64's debug map files a repeated source under the first object",
		program: `A.o: UIView(A) -xx_go
			cp A.o B.o; app App A.o B.o`,
		findings: "note collision -[UIView xx_go] certain: A A", also: objects("A", "A A.o"),
	}, {
		name: "a zipped dSYM of two architectures",
		program: "target x86_64 macos 13.0" + twoCategories + "exe intel B.o A.o; dsym intel intel.dSYM; target arm64 macos 13.0" + twoCategories + `
			exe arm A.o B.o; dsym arm arm.dSYM; lipo -create intel arm -output App; strip App
			mkdir -p App.dSYM/Contents/Resources/DWARF; lipo -create {intel,arm}.dSYM/Contents/Resources/DWARF/* -output App.dSYM/Contents/Resources/DWARF/App
			finder_zip dSYMs.zip App.dSYM`,
		args: "--arch x86_64 App dSYMs.zip", findings: collision + "A B",
	}, {
		name:    "a link map with dead symbols",
		program: twoCategories + "Dead.o: @unused\nLD=lld app App Dead.o A.o B.o -dead_strip -objc_category_merging -map App.map; strip App.app/App",
		args:    "App.app App.map", findings: collision + "A B", also: objects("A A.o", "B B.o"),
	}, {
		name: "a whole build folder",
		program: twoCategories + `Other.o: UIView(Other) -xx_other
			mkdir Build; archive Build/lib.a B.o; app App A.o -ObjC Build/lib.a -map Build/App.map
			dsym App.app/App Build/App.app.dSYM; strip App.app/App; mv A.o B.o Build; echo text >Build/notes.txt`,
		args: "App.app Build", findings: collision + "B A", layout: "App arm64: App", also: objects("B lib.a(B.o)", "A A.o"),
	}, {
		name: "evidence for a framework",
		program: twoCategories + `archive lib.a A.o B.o; framework F -ObjC lib.a; app App -framework F
			strip App.app/Frameworks/F.framework/F`,
		args: "App.app lib.a", findings: collision + "B A", layout: "App arm64: App F", also: objects("B lib.a(B.o)", "A lib.a(A.o)"),
	}, {
		name: "blocks and other symbols at nearby addresses are not owners",
		program: `objc A <<'E'
			#import <UIKit/UIKit.h>
			@implementation UIView (A) - (id)xx_go { return ^{ return 1; }; } @end
			@implementation UIView (B) - (id)xx_go { return ^{ return 2; }; } @end
			E
			app App A.o -U __NSConcreteGlobalBlock`,
		findings: collision + "B A",
	}, {
		name: "folded code is named by its class and selector",
		program: `A.o: UIColor(Twin) -xx_go=1; UIView(Twin) -xx_other=1; UIView(A) -xx_go=1; UIView(B) -xx_go=2
			LD=lld app App A.o --icf=all`,
		findings: collision + "B A",
	}, {
		name: "the same code in two libraries names neither",
		program: `A.o: UIView(A) -xx_go=1
			B.o: UIView(B) -xx_go=1
			C.o: UIView(C) -xx_go=2
			for name in A B C; do archive lib$name.a $name.o; done
			app App -ObjC libA.a libB.a libC.a; strip App.app/App`,
		args: "App.app libA.a libB.a libC.a", findings: collision + "C ?A ?A", says: "libA.a(A.o)\nlibB.a(B.o)", also: objects("C libC.a(C.o)", "?A", "?A"),
	}, {
		name: "a library with other code names nothing",
		program: twoCategories + `app App A.o B.o; strip App.app/App
			New.o: UIView(B) -xx_go
			archive lib.a New.o`,
		args: "App.app lib.a", findings: collision + "?A ?A",
	}})
}

func TestEvidenceFromAnotherBuildIsRefused(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, twoCategories+`
		Extra.o: Cart -total
		app App B.o A.o Extra.o -map old.map; dsym App.app/App old.dSYM
		app App A.o B.o; strip App.app/App`)
	for _, evidence := range []string{"old.map", "old.dSYM"} {
		r := scan(t, dir, "App.app "+evidence)
		assert.Equal(t, []string{"warning collision -[UIView xx_go] certain: ?A ?A"}, r.findings())
		assert.Contains(t, fmt.Sprint(r.Unread, r.Skipped), evidence)
		assert.Contains(t, prose(t, dir, "App.app "+evidence), evidence)
	}
}

// Two builds that differ only in link order have the same sections. Their maps name opposite winners.
func TestLinkMapOfAnotherLinkOrderNamesNoWrongOwner(t *testing.T) {
	t.Parallel()
	for linker, want := range map[string]string{"ld64": "?A ?A", "lld": "?B ?A"} {
		dir := fixture.Build(t, "LD="+linker+twoCategories+"app App B.o A.o -map old.map; app App A.o B.o; strip App.app/App")
		assert.Equal(t, []string{"warning collision -[UIView xx_go] certain: " + want}, scan(t, dir, "App.app old.map").findings(), linker)
	}
}

func TestLinkMapsAsUsersHaveThem(t *testing.T) {
	t.Parallel()
	clean := fixture.Read(t, "testdata/shop/Shop-LinkMap.txt")
	replace := func(old, with string) []byte {
		require.Contains(t, string(clean), old)
		return bytes.ReplaceAll(clean, []byte(old), []byte(with))
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(string(clean))) {
		wide = le.AppendUint16(wide, unit)
	}
	for name, data := range map[string][]byte{
		"clean":            clean,
		"CRLF":             replace("\n", "\r\n"),
		"trailing spaces":  replace("\n", "  \n"),
		"a BOM":            append([]byte("\xef\xbb\xbf"), clean...),
		"UTF-16":           wide,
		"invalid UTF-8":    replace("literal string: total", "literal string: caf\xe9\xff\x00"),
		"a very long line": replace("literal string: total", "literal string: "+strings.Repeat("x", 1<<20)),
		"no last newline":  bytes.TrimSpace(clean),
		"Xcode's paths":    replace("] libAds.a", "] /Users/me/Library/Developer/My App (1)/libAds.a"),
	} {
		p := scan(t, write(t, "renamed", data), fixture.Path("testdata/shop/Shop.app")+" renamed").only(t)
		assert.Equal(t, []string{"AdsCart libAds.a(AdsCart.o)", "class Cart.o"}, p.find(t, "collision", "-[Cart total]").owners(), name)
	}
}
