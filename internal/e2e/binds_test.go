package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// renamed compiles the category Cart(NAME) to NAME.o, with its class pointer bound to another symbol.
const renamed = `renamed() {
	echo "#import <UIKit/UIKit.h>
	@interface Cart : NSObject @end
	${3:-@implementation Cart ($1) - (int)total { return 0x$1; \} @end}" >$1.m
	occ $1.s $1.m -S; sed -i "s/_OBJC_CLASS_\$_Cart/$2/" $1.s; occ $1.o $1.s
}
SWIFT='_$s3SDK6BasketCN' CART='_OBJC_CLASS_$_Cart'
Cart.o: Cart -total
`

// A category belongs to the class that its pointer reaches, whatever the symbol is called.
func TestBindsReachAnAddress(t *testing.T) {
	const found = "warning collision -[Cart total] certain: A@App class@SDK"
	play(t, []scenario{{
		name: "a Swift symbol", findings: found,
		program: renamed + "renamed A $SWIFT; framework SDK Cart.o -alias $CART $SWIFT; app App A.o -framework SDK",
	}, {
		name: "under lld, in a stripped framework", findings: "warning collision -[Cart total] certain: A@App ?@SDK",
		program: renamed + `LD=lld; renamed A $SWIFT; framework SDK Cart.o -alias $CART $SWIFT; strip $FRAMEWORKS/SDK.framework/SDK
			app App A.o -framework SDK`,
	}, {
		name: "an alias in the flat namespace", findings: found,
		program: renamed + "renamed A _Old; framework SDK Cart.o -alias $CART _Old; app App A.o -framework SDK -flat_namespace",
	}, {
		name: "one symbol that is re-exported under another name", findings: found,
		program: renamed + `renamed A _Old; framework SDK Cart.o; framework Shim -framework SDK -alias $CART _Old -exported_symbol _Old
			app App A.o -framework Shim`,
	}, {
		name: "a hidden class does not answer a flat bind", findings: "warning collision -[Cart total] certain: A@F class@SDK\nwarning duplicate-class Cart",
		program: renamed + `renamed A $CART; framework SDK Cart.o; framework F A.o -undefined dynamic_lookup
			app App Cart.o -unexported_symbol $CART -framework F -framework SDK`,
	}, {
		name: "between static libraries", args: "libA.a libSDK.a", findings: "warning collision -[Cart total] certain: A@libA.a class@libSDK.a",
		program: renamed + `renamed A $SWIFT; occ Cart.s Cart.m -S; printf '.globl %s\n.set %s, %s\n' $SWIFT $SWIFT $CART >>Cart.s
			occ Cart.o Cart.s; archive libA.a A.o; archive libSDK.a Cart.o`,
	}, {
		name: "a static library that is bound so is still recognized in a stripped app", args: "App.app libA.a", layout: "App arm64: App",
		program: renamed + `renamed A $SWIFT; archive libA.a A.o
			app App Cart.o -alias $CART $SWIFT -ObjC libA.a -no_exported_symbols; strip App.app/App`,
		findings: "warning collision -[Cart total] certain: A ?",
	}, {
		name: "a superclass", loads: "+[Cart load]\n+[Box load]",
		program: renamed + `Base.o: Cart +(void)load
			renamed Box $SWIFT '@interface Box : Cart @end @implementation Box + (void)load {} @end'
			framework F Box.o -undefined dynamic_lookup; app App Base.o -alias $CART $SWIFT -framework F`,
	}, {
		name: "an umbrella over a framework that was not given", findings: "warning collision -[Cart total] load-order: A@App B@F",
		program: renamed + `renamed A $CART; renamed B $CART; framework SDK Cart.o; framework Umbrella -reexport_framework SDK
			framework F B.o -framework SDK; app App A.o -framework Umbrella -framework F; rm -r $FRAMEWORKS/SDK.framework`,
	}})
}

// Where the class's library was not given, two symbols are one class only if the files prove it.
func TestTwoSymbolsForAnAbsentClass(t *testing.T) {
	const (
		absent = "; rm -r $FRAMEWORKS/SDK.framework"
		sdk    = "framework SDK Cart.o -alias $CART $SWIFT; "
		both   = "renamed A $SWIFT; renamed B $CART; "
	)
	play(t, []scenario{{
		name: "a mangled name", findings: "warning collision -[SDK.SDK total] depends: A@A.o B@B.o", args: "B.o A.o",
		program: renamed + `renamed A '_$s3SDKAACN'; renamed B '_OBJC_CLASS_$__TtC3SDK3SDK'
			sed -i 's/CATEGORY_Cart_/CATEGORY_/' A.s; occ A.o A.s`,
	}, {
		name: "the category's own symbol", findings: "warning collision -[Cart total] load-order: A@App B@F",
		program: renamed + both + sdk + "framework F B.o -framework SDK; app App A.o -framework SDK -framework F" + absent,
	}, {
		name: "between static libraries", args: "libA.a libB.a", findings: "warning collision -[Cart total] depends: B@libB.a A@libA.a",
		program: renamed + both + "archive libA.a A.o; archive libB.a B.o",
	}, {
		name: "a subclass's metaclass, in stripped images", findings: "warning collision -[Cart total] load-order: ?A@App B@F",
		program: renamed + both + sdk + `renamed Box $SWIFT '@interface Box : Cart @end @implementation Box @end'
			framework F B.o -framework SDK; LD=lld app App A.o Box.o -framework SDK -framework F; strip App.app/App` + absent,
	}, {
		name: "no proof, and a link that names the framework", says: "Linked but not given, so not checked: @rpath/SDK.framework/SDK",
		program: renamed + both + sdk + "framework F B.o -framework SDK; app App A.o -framework SDK -framework F; strip App.app/App" + absent,
	}, {
		name: "no proof, and no link", says: "The library that defines Cart, SDK.Basket was not given",
		program: renamed + both + "framework F B.o -undefined dynamic_lookup; app App A.o -framework F -undefined dynamic_lookup; strip App.app/App",
		also: func(t *testing.T, _ string, r report) {
			assert.Equal(t, []string{"Cart", "SDK.Basket"}, r.only(t).MissingClasses)
		},
	}})
}

// A flat bind takes the first export in the order in which the images were mapped, even over the image's own.
func TestFlatBindsOfSuperclasses(t *testing.T) {
	const classes = `Cart.o: Cart +(void)load
		Box.o: Box:Cart +(void)load
		First.o: First +(void)load; Cart +(void)load
		`
	const own = classes + "framework F Box.o Cart.o -flat_namespace; app App First.o -framework F"
	const fromApp = "+[Cart load]\n+[Box load]\n+[Cart load]\n+[First load]"
	play(t, []scenario{{
		name: "the app's copy over the framework's own", program: own, findings: "warning duplicate-class Cart", loads: fromApp,
	}, {
		name: "a hidden copy does not answer", program: own + " -no_exported_symbols", findings: "warning duplicate-class Cart",
		loads: "+[Cart load]\n+[Box load]\n+[First load]\n+[Cart load]",
	}, {
		name: "under lld, a subclass inherits what a category adds to the bound class",
		program: `LD=lld
			Cart.o: Cart
			Box.o: Box:Cart -(double)xx_total
			A.o: Cart(A) -xx_total
			framework SDK Cart.o; framework F Box.o -undefined dynamic_lookup; app App A.o -framework F -framework SDK`,
		findings: "error inherited-shadow -[Box xx_total]",
	}, {
		name: "dyld2 binds before it sorts", args: "--loader dyld2 App.app",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total
			framework P Cart.o; framework Q Cart.o -framework P; framework F A.o -undefined dynamic_lookup
			app App -framework P -framework Q -framework F`,
		findings: "warning collision -[Cart total] certain: A@F class@P\nwarning duplicate-class Cart",
	}})
}
