package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

func TestSignatures(t *testing.T) {
	t.Parallel()
	pairs := []struct{ a, b, severity string }{
		{"(int)%s", "(unsigned)%s", "warning"},
		{"(char)%s", "(_Bool)%s", "warning"},
		{"(long)%s", "(__UINT64_TYPE__)%s", "warning"},
		{"(id)%s", "(NSString*)%s", "warning"},
		{"(id)%s", "(Class)%s", "warning"},
		{"(void*)%s", "(char*)%s", "warning"},
		{"(Point)%s", "(Size)%s", "warning"},
		{"%s:(int*)", "%s:(Rect*)", "warning"},
		{"(int)%s", "(long)%s", "error"},
		{"(int)%s", "(float)%s", "error"},
		{"(float)%s", "(double)%s", "error"},
		{"(void)%s", "(id)%s", "error"},
		{"(id)%s", "(void*)%s", "error"},
		{"(id)%s", "(long)%s", "error"},
		{"(Point)%s", "(Rect)%s", "error"},
		{"%s:(id)", "%s:(double)", "error"},
		{"%s:(id)with:(int)", "%s:(id)with:(long)", "error"},
	}
	a, b := "A.o: UIView(A)", "B.o: UIView(B)"
	for i, pair := range pairs {
		a += " -" + fmt.Sprintf(pair.a, fmt.Sprint("xx_", 10+i))
		b += " -" + fmt.Sprintf(pair.b, fmt.Sprint("xx_", 10+i))
	}
	severities := map[string]string{}
	for _, f := range scan(t, fixture.Build(t, a+"\n"+b+"\napp App A.o B.o"), "App.app").only(t).Findings {
		severities[f.Selector[:len("-xx_10")]] = f.Severity
	}
	for i, pair := range pairs {
		assert.Equal(t, pair.severity, severities[fmt.Sprint("-xx_", 10+i)], "%s against %s", pair.a, pair.b)
	}
}

func TestCollision(t *testing.T) {
	play(t, []scenario{{
		name: "the two sides are separate",
		program: `A.o: NSObject(A) -xx_go; NSObject(B) +xx_go
			app App A.o`,
	}, {
		name: "an instance method called load is ordinary",
		program: `A.o: Cart -load; Cart(A) -load
			app App A.o`,
		findings: "warning collision -[Cart load] certain: A class",
	}, {
		name: "one address is a note",
		program: `A.o: UIView(A) -xx_go=1
			B.o: UIView(B) -xx_go=1
			LD=lld app App A.o B.o --icf=all; strip App.app/App`,
		findings: "note collision -[UIView xx_go] certain: ?B ?A",
	}, {
		name: "one address in two images is not",
		program: `A.o: UIView(A) -xx_go
			B.o: UIView(A) -xx_go
			framework F1 A.o; framework F2 B.o; app App -framework F1 -framework F2`,
		findings: "warning collision -[UIView xx_go] load-order: A@F1 A@F2",
	}, {
		name: "nor is one address in two members", program: twoCategories + "archive lib.a A.o B.o", args: "lib.a",
		findings: "warning collision -[UIView xx_go] depends: B A",
	}, {
		name: "a category beats its class from any image",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total
			exe host Cart.o; framework F A.o -undefined dynamic_lookup; app App Cart.o -framework F`,
		findings: "warning collision -[Cart total] certain: A@F class@App",
	}, {
		name: "a merged category has its class's rank",
		program: `Cart.o: Cart -total; Cart(Merged) -total
			A.o: Cart(A) -total
			framework Shop Cart.o; framework F A.o -framework Shop; app App -framework Shop -framework F`,
		findings: "warning collision -[Cart total] certain: A@F Merged@Shop class@Shop",
	}, {
		name: "a bundle's category binds to the executable",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total
			app App Cart.o; link App.app/PlugIns/Extra.bundle/Extra -bundle -bundle_loader App.app/App A.o`,
		findings: "warning collision -[Cart total] depends: class@App A@Extra\nnote not-loaded Extra",
	}, {
		name: "how to confirm it, and who may swizzle",
		program: twoCategories + `objc Hook <<<'void method_exchangeImplementations(void *, void *); void hook(void) { method_exchangeImplementations(0, 0); }'
			framework Hooks Hook.o; app App A.o B.o -framework Hooks` + unmerged,
		findings: "warning collision -[UIView xx_go] certain: B A", says: "OBJC_PRINT_REPLACED_METHODS\nHooks\nswizzl",
	}, {
		name: "the runtime's log is silent on a merged list", program: twoCategories + "app App A.o B.o",
		findings: "warning collision -[UIView xx_go] certain: B A", says: "lldb",
		also: func(t *testing.T, dir string, _ report) {
			assert.NotContains(t, prose(t, dir, "App.app"), "OBJC_PRINT_REPLACED_METHODS=")
		},
	}})
}

// properties declares these on Cart(A) and implements none. Base has the getter xx_inherited.
func properties(declarations, implementation string) string {
	return `objc A <<'E'
		#import <Foundation/Foundation.h>
		@protocol Hashed @property(readonly) int xx_hash; @end
		@protocol Model <Hashed> @end
		@interface Base : NSObject @end
		@interface Cart : Base @end
		@implementation Base - (int)xx_inherited { return 1; } @end
		@implementation Cart @end
		@interface Cart (A) ` + declarations + ` @end
		@implementation Cart (A) ` + implementation + ` @end
		E
		app App A.o` + unmerged
}

func TestOtherRules(t *testing.T) {
	certainty := func(want string) func(*testing.T, string, report) {
		return func(t *testing.T, _ string, r report) { assert.Equal(t, want, r.only(t).Findings[0].Certainty) }
	}
	const override = "\nA.o: UIView(A) -(void)layoutSubviews\n"
	const overridden = "warning system-override -[UIView layoutSubviews]"
	const library = `
		Used.o: Socket -open
		Cat.o: NSString(Extras) -xx_extra
		archive lib.a Used.o Cat.o
	`
	play(t, []scenario{{
		name: "inherited-shadow: two classes up, on the class side",
		program: `A.o: Base; Middle:Base; Cart:Middle; Base(A) +(id)make; Cart(B) +(double)make
			app App A.o` + unmerged,
		findings: "error inherited-shadow +[Cart make]",
	}, {
		name: "inherited-shadow: not with the same signature",
		program: `A.o: NSArray(A) -(id)xx_map:; NSMutableArray(B) -(id)xx_map:
			app App A.o`,
	}, {
		name: "inherited-shadow: by the class's own method, but not of one",
		program: `A.o: Base -(id)one; Cart:Base -(void)two; Base(A) -(id)two; Cart(B) -(void)one
			app App A.o` + unmerged,
		findings: "error inherited-shadow -[Cart two]", says: "Rename the method or property of Cart",
	}, {
		name: "inherited-shadow: by a property, in a stripped app",
		program: `objc A <<'E'
			#import <Foundation/Foundation.h>
			@interface Sheet : NSObject @property double xx_finder; @end
			@implementation Sheet @end
			E
			B.o: NSObject(Walk) -(id)xx_finder
			app App A.o B.o; strip App.app/App`,
		findings: "error inherited-shadow -[Sheet xx_finder]",
	}, {
		name: "system-override", program: override + "app App A.o", findings: overridden, says: "public",
	}, {
		name: "system-override: setters, is-getters, class methods and dealloc",
		program: `A.o: UIView(A) -(void)setHidden:(_Bool) -(_Bool)isHidden; UIColor(A) +(id)redColor; NSObject(A) -(void)dealloc
			app App A.o`,
		findings: `warning system-override -[NSObject dealloc]
			warning system-override +[UIColor redColor]
			warning system-override -[UIView isHidden]
			warning system-override -[UIView setHidden:]`,
	}, {
		name: "system-override: also where only a superclass declares it",
		program: `A.o: UIImageView(A) -(void)layoutSubviews
			app App A.o`,
		findings: "warning system-override -[UIImageView layoutSubviews]", says: "changes every UIImageView",
	}, {
		name: "system-override: one group gives each kind of reason",
		program: `A.o: UIImageView(A) -(void)layoutSubviews; UIView(A) -(void)sizeToFit
			app App A.o`,
		findings: "warning system-override -[UIImageView layoutSubviews]\nwarning system-override -[UIView sizeToFit]",
		says:     "replaces a method that UIView declares\nchanges every UIImageView",
	}, {
		name: "system-override: a note for +initialize, which each class gets for itself",
		program: `A.o: UIImageView(A) +(void)initialize
			app App A.o`,
		findings: "note system-override +[UIImageView initialize]",
	}, {
		name: "system-override: in an object", program: override, args: "A.o", findings: overridden,
	}, {
		name: "system-override: not with other arguments or on the other side",
		program: `A.o: UIView(A) -(void)layoutSubviews: +(void)sizeToFit
			app App A.o`,
		findings: "note unprefixed +[UIView sizeToFit]\nnote unprefixed -[UIView layoutSubviews:]",
	}, {
		name: "system-override: not in a subclass's own list",
		program: `A.o: Banner:UIView -(void)layoutSubviews
			app App A.o`,
	}, {
		name: "system-override: not for a delegate method",
		program: `A.o: NSObject(A) -(void)scrollViewDidScroll:
			app App A.o`,
		findings: "note unprefixed -[NSObject scrollViewDidScroll:]",
	}, {
		name:    "system-override: a framework may lose to a system category before iOS 17",
		program: override + "framework F A.o; app App -framework F", findings: overridden, also: certainty("depends"),
	}, {
		name:    "system-override: and wins from then on",
		program: "target arm64 ios 17.0" + override + "framework F A.o; app App -framework F", findings: overridden, also: certainty("load-order"),
	}, {
		name: "duplicate-class: not across processes",
		program: `A.o: Cart -total
			app App A.o; appex Share A.o`,
		layout: "App arm64: App\nShare arm64: Share",
	}, {
		name: "duplicate-class: of two frameworks, the last linked is found by name",
		program: `Cart.o: Cart -total
			framework F1 Cart.o; framework F2 Cart.o; app App -framework F1 -framework F2`,
		findings: "warning duplicate-class Cart",
		also: func(t *testing.T, _ string, r report) {
			assert.Equal(t, "App.app/Frameworks/F2.framework/F2", r.only(t).Findings[0].Definitions[0].Image)
		},
	}, {
		name: "duplicate-class: a category goes to the copy that it binds to",
		program: `Cart.o: Cart -total
			A.o: Cart(A) -total
			framework F1 Cart.o; framework F2 Cart.o; framework F3 A.o -framework F2
			app App -framework F1 -framework F2 -framework F3`,
		findings: "warning collision -[Cart total] certain: A@F3 class@F2\nwarning duplicate-class Cart",
	}, {
		name:    "dropped-category: the executable holds another member, and nothing sends it",
		program: library + `app App -u '_OBJC_CLASS_$_Socket' lib.a`, args: "App.app lib.a",
		findings: "note dropped-category -[NSString xx_extra]", says: "lib.a(Cat.o)",
	}, {
		name:    "dropped-category: also when stripped",
		program: library + `app App -u '_OBJC_CLASS_$_Socket' lib.a; "${LLVM}llvm-strip" App.app/App`, args: "App.app lib.a",
		findings: "note dropped-category -[NSString xx_extra]",
	}, {
		name: "dropped-category: the executable references its selector",
		program: library + `Send.o: @xx_extra
			app App Send.o lib.a`, args: "App.app lib.a",
		findings: "warning dropped-category -[NSString xx_extra]",
	}, {
		name: "dropped-category: not with -ObjC", program: library + "app App -ObjC lib.a", args: "App.app lib.a",
		layout: "App arm64: App",
	}, {
		name: "dropped-category: not where the linker merged it away",
		program: `Used.o: Socket -open
			Cat.o: Socket(Extras) -xx_extra
			archive lib.a Used.o Cat.o; app App -ObjC lib.a; strip App.app/App`, args: "App.app lib.a",
		layout: "App arm64: App",
	}, {
		name: "dropped-category: not where a framework of the app holds it",
		program: library + `framework F -ObjC lib.a
			Send.o: @xx_extra
			app App Send.o -framework F`, args: "App.app lib.a",
		layout: "App arm64: App F",
	}, {
		name: "dropped-category: not for an unrelated library", program: library + "app App", args: "App.app lib.a",
		layout: "App arm64: App\n(libraries) arm64: lib.a",
	}, {
		name: "not-loaded: not without categories",
		program: `A.o: Cart -total
			framework F A.o; app App`,
		layout: "App arm64: App (F)",
	}, {
		name: "not-loaded: not where the extension links it",
		program: `A.o: UIView(A) -xx_go
			framework F A.o; app App; appex Share -framework F`,
	}, {
		name: "missing-accessor", program: properties("@property int xx_count;", ""),
		findings: "note missing-accessor -[Cart xx_count]",
	}, {
		name: "missing-accessor: a class property", program: properties("@property(class) int xx_count;", "- (int)xx_count { return 1; }"),
		findings: "note missing-accessor +[Cart xx_count]",
	}, {
		name: "missing-accessor: a named getter", program: properties("@property(getter=isOn) int on; @property(getter=isOff) int off;", "- (int)isOn { return 1; } - (int)off { return 0; }"),
		findings: "note missing-accessor -[Cart isOff]",
	}, {
		name:    "missing-accessor: not if dynamic, inherited or from a protocol",
		program: properties("<Model> @property int xx_dynamic; @property int xx_inherited;", "@dynamic xx_dynamic;"),
	}, {
		name: "unprefixed: only without a prefix, and only on a system class",
		program: `A.o: UIView(A) -sd_shake -zmSizeToFit -shake +(void)load; Cart; Cart(A) -shake
			app App A.o` + unmerged,
		findings: "note unprefixed -[UIView shake]",
	}, {
		name: "unprefixed: a vendor's prefix is required on every class but its own",
		program: `Cart.o: Cart -total
			Core.o: Engine -run
			A.o: UIView(A) -acme_left -acmeTop -setAcmeTop: -_ACMESize -initWithAcmeStyle: -sd_cancel -acmeist +(void)load; Cart(A) -pay; Engine(A) -stop; Own; Own(A) -go
			framework Shop Cart.o; framework AcmeCore Core.o; framework Kit A.o -framework Shop -framework AcmeCore; app App -framework Kit`,
		args:     "App.app --prefix acme_",
		findings: "warning unprefixed -[Cart pay]\nwarning unprefixed -[UIView acmeist]\nwarning unprefixed -[UIView sd_cancel]", says: "acme_name",
		also: func(t *testing.T, dir string, _ report) {
			assert.Equal(t, 2, run(t, dir, "scan", "App.app", "--prefix", "").status)
		},
	}})
}

func TestFailOn(t *testing.T) {
	t.Parallel()
	for path, statuses := range map[string][4]int{
		"testdata/shop/Shop.app":                            {1, 1, 1, 0},
		"core/ui/examples/bin/Whoami":                       {0, 1, 1, 0},
		"testdata/shop/Shop.app/Frameworks/Chain.framework": {0, 0, 1, 0},
		"testdata/shop/Shop.app/Frameworks/Debug.framework": {0, 0, 0, 0},
		"testdata/README.md":                                {2, 2, 2, 2},
	} {
		for i, level := range []string{"error", "warning", "note", "never"} {
			assert.Equal(t, statuses[i], run(t, fixture.Path(""), "scan", "--fail-on", level, path).status, "%s at %s", path, level)
		}
	}
}
