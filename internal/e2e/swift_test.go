package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Shop.Cart defines -total, and so does an extension in the module Ads.
const swiftCart = `
	swift Cart <<'E'
	methods _own, total, _$s4Shop4CartC5totals5Int32VyFTo
	class _TtC4Shop4Cart, _own
	E
	swift Ads <<'E'
	methods _extension, total, _$s4Shop4CartC3AdsE5totals5Int32VyFTo
	category Ads1, _TtC4Shop4Cart, _extension
	E
`

// Shop.Lazy is a class stub, and two categories in __objc_catlist2 define -total.
const swiftStub = `
	swift Lazy <<'E'
	stub _TtC4Shop4Lazy
	methods _first, total, _$s4Shop4LazyC5totals5Int32VyFTo
	category Shop, _TtC4Shop4Lazy, _first, __objc_catlist2
	E
	swift Ads <<'E'
	methods _second, total, _$s4Shop4LazyC3AdsE5totals5Int32VyFTo
	category Ads, _TtC4Shop4Lazy, _second, __objc_catlist2
	E
`

// clang 19 signs no pointer in the metadata, but Xcode's compilers do.
const signedLists = `target arm64e ios 16.0
	swift Cart <<'E'
	methods _own, total, _own_imp
	class Cart, "_own@AUTH(da,49936,addr)"
	methods _extension, total, _extension_imp
	category Ads, Cart, "_extension@AUTH(da,49936,addr)"
	E
`

func counts(classes, categories, methods int) func(*testing.T, string, report) {
	return func(t *testing.T, _ string, r report) {
		first := r.Processes[0].Images[0]
		assert.Equal(t, image{first.Path, classes, categories, methods, true}, first)
	}
}

// The Swift compiler binds every extension and subclass of another module's class by its $s…CN symbol.
func TestWhatTheSwiftCompilerWrites(t *testing.T) {
	const objects = `cp "$ROOT"/testdata/swift/*.o .; RUNTIME="-undefined dynamic_lookup"
		Tax.o: Cart(Tax) -xx_tax
		Late.o: Cart(Late) -(void)total
		`
	each := func(definitions string) (findings string) {
		for _, class := range []string{"Cart", "Helper", "SDK.Plain", "SDK.购物车"} {
			findings += "note collision -[" + class + " total] certain: " + definitions + "\n"
		}
		return findings
	}
	const framework = "framework SDK SDK.o $RUNTIME; app App Ads.o -framework SDK $RUNTIME"
	play(t, []scenario{{
		name: "a framework", program: objects + framework, findings: each("Ads@App class@SDK"),
	}, {
		name: "under lld, stripped", program: objects + "LD=lld; " + framework + "; strip $FRAMEWORKS/SDK.framework/SDK", findings: each("Ads@App ?@SDK"),
	}, {
		name: "one image", program: objects + "app App SDK.o Ads.o $RUNTIME", findings: each("Ads class"),
	}, {
		name: "static libraries", program: objects + "archive libSDK.a SDK.o; archive libAds.a Ads.o", args: "libAds.a libSDK.a",
		findings: each("Ads@libAds.a class@libSDK.a"),
	}, {
		name: "with clang's categories, and without the class", program: objects, args: "Ads.o Late.o Tax.o",
		findings: "error inherited-shadow -[Ads.Box xx_tax]\nwarning collision -[Cart total] depends: Late@Late.o Ads@Ads.o",
	}})
}

func TestMetadataInAssembly(t *testing.T) {
	play(t, []scenario{{
		name:     "an extension merged into a class",
		program:  swiftCart + "app App Cart.o Ads.o",
		findings: "warning collision -[Shop.Cart total] certain: Ads class", also: counts(1, 0, 2),
	}, {
		name:     "an extension in another image",
		program:  swiftCart + "framework Shop Cart.o; app App Ads.o -framework Shop",
		findings: "warning collision -[Shop.Cart total] certain: Ads@App class@Shop",
	}, {
		name:     "stripped",
		program:  swiftCart + "app App Cart.o Ads.o" + unmerged + "; strip App.app/App",
		findings: "warning collision -[Shop.Cart total] certain: ?Ads1 ?",
	}, {
		name:    "objects",
		program: swiftCart, args: "Cart.o Ads.o",
		findings: "warning collision -[Shop.Cart total] certain: Ads@Ads.o class@Cart.o",
	}, {
		name:     "categories on a class stub",
		program:  swiftStub + "app App Lazy.o Ads.o",
		findings: "warning collision -[Shop.Lazy total] certain: Ads Shop", also: counts(0, 2, 2),
	}, {
		name:     "a class stub in another image",
		program:  swiftStub + "framework Shop Lazy.o; app App Ads.o -framework Shop",
		findings: "warning collision -[Shop.Lazy total] load-order: Ads@App Shop@Shop",
	}, {
		name: "the second category list is attached after the first",
		program: `swift Late <<'E'
			methods _late, xx_go, _$sSo6UIViewC4LateE5xx_gos5Int32VyFTo
			category Late, UIView, _late, __objc_catlist2
			E
			A.o: UIView(A) -xx_go
			app App Late.o A.o`,
		findings: "warning collision -[UIView xx_go] certain: Late A",
	}, {
		name: "signed list pointers in an object", program: signedLists, args: "Cart.o",
		findings: "warning collision -[Cart total] certain: Ads class",
	}, {
		name: "signed list pointers in an image", program: signedLists + "app App Cart.o" + unmerged,
		findings: "warning collision -[Cart total] certain: ?Ads ?",
	}, {
		name: "categories with no list and with an empty one",
		program: `swift Empty <<'E'
			category None, UIView, 0
			.section __DATA,__objc_const
			_empty: .long 24, 0
			category Empty, UIView, _empty
			E
			app App Empty.o` + unmerged,
		also: counts(0, 2, 0),
	}, {
		name: "nested and private classes",
		program: `swift Names <<'E'
			methods _a, total, _a_imp
			methods _b, total, _b_imp
			methods _c, total, _c_imp
			methods _d, total, _d_imp
			class _TtCC4Shop4Cart4Item, _a
			category Ads, _TtCC4Shop4Cart4Item, _b
			class _TtC4ShopP33_0123456789ABCDEF0123456789ABCDEF6Secret, _c
			category Ads, _TtC4ShopP33_0123456789ABCDEF0123456789ABCDEF6Secret, _d
			E`,
		args: "Names.o",
		findings: `warning collision -[Shop.Cart.Item total] certain: Ads class
			warning collision -[Shop.Secret total] certain: Ads class`,
	}})
}
