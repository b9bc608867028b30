package e2e

import "testing"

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
