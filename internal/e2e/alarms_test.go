package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/internal/fixture"
)

func TestFalseAlarms(t *testing.T) {
	play(t, []scenario{{
		name: "a class that is not in __objc_classlist has no name to share",
		program: `Lite.o: Lite +load
			occ Lite.s Lite.m -S; awk '/\.section/ { skip = /__objc_classlist/ } !skip' Lite.s >Unlisted.s; occ Lite.o Unlisted.s
			framework F Lite.o; app App Lite.o -framework F`,
	}, {
		name: "one entry twice in an object",
		program: `A.o: UIView(A) -xx_go -xx_other
			occ A.s A.m -S; sed -e 's/"xx_other"/"xx_go"/' -e '/\.quad/s/xx_other\]/xx_go]/' A.s >Twice.s; occ A.o Twice.s`,
		args: "A.o", findings: "note collision -[UIView xx_go] certain: A A", says: "defined more than once in A.o\nall point to one function",
	}, {
		name: "no linker merged an object's list",
		program: `A.o: UIView(A) -xx_go -xx_other
			occ A.s A.m -S; sed 's/"xx_other"/"xx_go"/' A.s >Twice.s; occ A.o Twice.s`,
		args: "A.o", findings: "warning collision -[UIView xx_go] certain: A A", says: "One list in A.o has this selector more than once",
	}})
}

func TestSystemNames(t *testing.T) {
	play(t, []scenario{{
		name: "a class of a framework that is loaded", program: "A.o: UIStackView:UIView\napp App A.o",
		findings: "warning duplicate-class UIStackView", says: "UIKit is loaded",
	}, {
		name: "in a library that needs that framework", program: "A.o: UIStackView:UIView", args: "A.o",
		findings: "warning duplicate-class UIStackView",
	}, {
		name: "a class of a framework that may not be", program: "A.o: SKProduct\napp App A.o",
		findings: "note duplicate-class SKProduct", says: "StoreKit has a public class",
	}, {
		name: "a class that Apple has moved behind its public framework", program: "A.o: CLLocation\napp App A.o",
		findings: "note duplicate-class CLLocation", says: "CoreLocation has a public class",
	}, {
		name: "a class of another system", program: "A.o: NSView\napp App A.o",
	}, {
		name: "AppKit's methods",
		program: `target arm64 macos 13.0
			objc A <<<'@interface NSView @end @implementation NSView (Flip) - (_Bool)isFlipped { return 1; } @end'`,
		args: "A.o", findings: "warning system-override -[NSView isFlipped]", says: "public macOS 26 API",
	}})
}

func TestXcodeErrorsOnlyWhenFailing(t *testing.T) {
	t.Parallel()
	dir := fixture.Path("testdata/shop")
	assert.Contains(t, run(t, dir, "scan", "Shop.app", "--format=xcode").stdout, "error: -[UIView left]")
	passing := run(t, dir, "scan", "Shop.app", "--format=xcode", "--fail-on=never")
	assert.Equal(t, 0, passing.status)
	assert.NotContains(t, passing.stdout, "error:")
	assert.Contains(t, passing.stdout, "warning: -[UIView left]")
}

func TestNoSourceIsBetterThanAWrongOne(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ program, says, never string }{
		"full LTO": {"CFLAGS+=(-flto)" + twoCategories + `
			mkdir in; exe in/App A.o B.o -object_path_lto "$PWD/whole.o"`, `UIView\(A\)`, `main.*\.m`},
		"folded code": {`Other.o: Cart -total=1
			A.o: UIView(A) -xx_go=1
			B.o: UIView(B) -xx_go
			LD=lld exe in/App Other.o A.o B.o --icf=all; "${LLVM}dsymutil" in/App`, `B\.m:\d`, `Other\.m`},
		"a dSYM for a binary without a UUID": {twoCategories + `
			exe App A.o B.o -no_uuid; exe in/App B.o A.o -no_uuid; "${LLVM}dsymutil" App -o App.dSYM; strip in/App; mv App.dSYM in`,
			"has no UUID", `[AB]\.m`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := prose(t, fixture.Build(t, c.program), "in")
			assert.NotRegexp(t, c.never, text)
			assert.Regexp(t, c.says, text)
		})
	}
}
