package e2e

import "testing"

// sending compiles Send.o, whose function runs some code with an object in x.
func sending(declarations, code string) string {
	return `objc Send <<'E'
		#import <Foundation/Foundation.h>
		#import <objc/runtime.h>
		@interface NSObject (Sent) - (_Bool)respondsToSelector:(SEL)selector; - (void)fcm_pack; - (void)zmPack; - (void)pack; @end
		` + declarations + `
		void send(id x) { ` + code + ` }
		E
		`
}

func TestUnimplemented(t *testing.T) {
	const app = "app App Send.o; strip App.app/App"
	packs := sending("", "[x fcm_pack];")
	library := "Cat.o: NSString(Zip) -(void)fcm_pack\narchive lib.a Cat.o\n"
	play(t, []scenario{{
		name: "a library that was linked without -ObjC", program: packs + library + "app App Send.o lib.a; strip App.app/App",
		findings: "warning unimplemented fcm_pack", says: "-ObjC",
	}, {
		name: "not with it", program: packs + library + "app App Send.o -ObjC lib.a; strip App.app/App",
	}, {
		name: "not beside the library, which tells more", program: packs + library + "app App Send.o lib.a", args: "App.app lib.a",
		findings: "warning dropped-category -[NSString fcm_pack]",
	}, {
		name: "not where a framework has it", program: packs + library + "framework F Cat.o; app App Send.o -framework F",
	}, {
		name: "nor where one is missing", program: packs + library + "framework F Cat.o; app App Send.o -framework F; rm -r App.app/Frameworks",
	}, {
		name: "nor in a library", program: packs + "framework F Send.o; app App -framework F", args: "App.app/Frameworks/F.framework",
	}, {
		name: "not if it is tested", program: sending("", "if ([x respondsToSelector:@selector(fcm_pack)]) [x fcm_pack];") + app,
	}, {
		name: "not with no prefix", program: sending("", "[x pack];") + app,
	}, {
		name: "a note for what is only passed on", program: sending("", "objc_getAssociatedObject(x, @selector(fcm_pack));") + app,
		findings: "note unimplemented fcm_pack",
	}, {
		name:    "not for a dynamic property",
		program: sending("@interface Row : NSObject @property int user_id; @end @implementation Row @dynamic user_id; @end", "[x setUser_id:[x user_id]];") + app,
	}, {
		name: "a note for what may be private", program: sending("", "[x zmPack];") + app, findings: "note unimplemented zmPack",
	}, {
		name:     "a note for what may be added",
		program:  sending("", `class_addMethod(x, @selector(fcm_pack), (IMP)send, "v@:"); [x fcm_pack];`) + app,
		findings: "note unimplemented fcm_pack",
	}, {
		name:     "a note for a protocol's method",
		program:  sending("@protocol Packer - (void)fcm_pack; @end", "[x fcm_pack]; objc_getAssociatedObject(x, @protocol(Packer));") + app,
		findings: "note unimplemented fcm_pack",
	}})
}
