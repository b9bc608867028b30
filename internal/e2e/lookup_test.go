package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func explain(t *testing.T, dir, query string, paths ...string) string {
	t.Helper()
	out := run(t, dir, append([]string{"explain", query}, paths...)...)
	require.Empty(t, out.stderr)
	return unwrap(out.stdout)
}

const hierarchy = `
	Base.o: Base -inherited -total; Base(BaseExtras) -xx_extra
	Cart.o: Cart:Base -total +(void)load; Cart(First) -total; Cart(Second) -xx_other +(void)load
	Root.o: NSObject(Everywhere) -xx_root; @xx_nowhere
	framework Kit Base.o "${UNMERGED[@]}"
	app App Cart.o Root.o -framework Kit "${UNMERGED[@]}"
`

func TestExplain(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, hierarchy)
	for query, want := range map[string][]string{
		"-[Cart total]":     {"Cart(First) answers", "Second", "First", "runs: Cart(First)"},
		"-[Cart inherited]": {"Second", "First", "BaseExtras", "runs: Base"},
		"-[Cart xx_root]":   {"Cart", "Base", "NSObject", "Everywhere"},
		// The root metaclass's superclass is the root class.
		"+[Cart xx_root]":    {"Cart", "Base", "NSObject", "runs: NSObject(Everywhere)"},
		"-[Cart xx_nowhere]": {"implemented nowhere", "Not found", "Cart", "Base", "NSObject"},
		"xx_extra":           {"Base", "BaseExtras"},
		"*** Terminating app due to uncaught exception 'NSInvalidArgumentException', reason: " +
			"'-[Cart xx_nowhere]: unrecognized selector sent to instance 0x600000004010'": {"implemented nowhere", "Cart", "Base"},
	} {
		inOrder(t, explain(t, dir, query, "App.app"), want...)
	}
	bare := explain(t, dir, "total", "App.app")
	assert.Contains(t, bare, "Cart")
	assert.Contains(t, bare, "Base")
	assert.NotContains(t, explain(t, dir, "xx_unheardOf", "App.app"), "referenced, but")
	assert.NotContains(t, explain(t, dir, "+[Cart total]", "App.app"), "runs:")
}

func TestExplainFindsACategoryInEveryFile(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		A.o: UIView(Wanted) -xx_one
		B.o: UIColor(Wanted) -xx_two
		C.o: UIView(Other) -xx_three
		Cart.o: Cart -total; Cart(Wanted) -xx_merged
		mkdir Pods; archive Pods/libOne.a A.o C.o; archive Pods/libOther.a C.o; dylib Pods/libTwo.dylib B.o; dylib Pods/libMerged.dylib Cart.o`)
	found := explain(t, dir, "Wanted", "Pods")
	for _, holder := range []string{"libOne.a(A.o)", "libTwo.dylib", "libMerged.dylib"} {
		assert.Contains(t, found, holder)
	}
	assert.NotContains(t, found, "C.o")
}

func TestDump(t *testing.T) {
	t.Parallel()
	out := run(t, fixture.Build(t, hierarchy), "dump", "App.app")
	assert.Equal(t, 0, out.status)
	inOrder(t, out.stdout, "App.app/App", "Kit.framework/Kit")
	inOrder(t, out.stdout, "+[Cart load]", "+[Cart(Second) load]")
	inOrder(t, out.stdout, "Cart", "Second", "xx_other", "First", "total")
}

func TestDumpShowsEveryKindOfList(t *testing.T) {
	t.Parallel()
	for _, target := range []string{"arm64 ios 16.0", "armv7 ios 9.0"} {
		dir := fixture.Build(t, "target "+target+`
			objc A <<'E'
			#import <UIKit/UIKit.h>
			@protocol Priced @end
			@protocol Tracked @end
			@interface Cart : NSObject <Priced> { double _weight; } @property(class) int openCarts; @end
			@implementation Cart @dynamic openCarts; @end
			@interface UIView (A) <Tracked> @property int xx_tag; @property(class) int xx_shared; @end
			@implementation UIView (A) @dynamic xx_tag, xx_shared; @end
			E
			app App A.o`)
		for _, file := range []string{"App.app", "A.o"} {
			out := run(t, dir, "dump", file).stdout
			for _, name := range []string{"Priced", "Tracked", "_weight", "openCarts", "xx_tag", "xx_shared"} {
				assert.Contains(t, out, name, "%s for %s", file, target)
			}
		}
	}
}
