package code_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/read/code"
	"catscan/internal/fixture"
)

// statements each have one place, %s, for one of two alternatives.
var statements = [][3]string{
	{`first(%s);`, "17", "18"},
	{`first(n * %s);`, "123456789012", "123456789013"},
	{`first(n * %s);`, "1.2345678", "1.2345679"},
	{`puts("%s");`, "5.2.1", "5.2.2"},
	{`[self take:@"%s"];`, "left", "lift"},
	{`[self take:@"%s"];`, "左边", "左面"},
	{`[self %s];`, "first", "second"},
	{`puts(sel_getName(@selector(%s)));`, "first", "second"},
	{`[self take:[%s new]];`, "UIColor", "UIView"},
	{`%s(n);`, "first", "second"},
	{`%s(n);`, "helper1", "helper2"},
	{`%s(n);`, "recursive1", "recursive2"},
	{`[self take:%s];`, "firstGlobal", "secondGlobal"},
	{`run(^{ puts("%s"); });`, "one", "two"},
	{`run(^{ [self valueForKey:@"%s"]; });`, "one", "two"},
	{`[self take:n > 3 ? @"many" : @"%s"];`, "few", "new"},
	{`if (n) [self description]; else [self %s];`, "first", "second"},
	{`while (first(n--)) [self take:@"%s"];`, "again", "agaim"},
	{`first(large[%s]);`, "1024", "2048"},
	{`@try { [self first]; } @catch (%s *e) { puts("caught"); }`, "UIColor", "UIView"},
}

const helpers = `
extern int large[];
#define HELPERS(k) \
  static __attribute__((noinline)) int helper##k(long n) { return first(n * 7 + k) + 1; } \
  static __attribute__((noinline)) int recursive##k(long n) { return n < 2 ? first(k) : second(recursive##k(n - 1) * recursive##k(n - 2)); }
HELPERS(1) HELPERS(2)
`

// randomCategories gives two categories with the same random methods. In the second, each one named changed… differs in one place.
func randomCategories(random *rand.Rand, statements [][3]string) (a, b string) {
	for n := range 3 * len(statements) {
		var original []string
		for range random.IntN(4) {
			statement := statements[random.IntN(len(statements))]
			original = append(original, fmt.Sprintf(statement[0], statement[1+random.IntN(2)]))
		}
		at, statement, name, alternative := random.IntN(len(original)+1), statements[n%len(statements)], "changed", 2
		if n < len(statements) {
			name, alternative = "kept", 1
		}
		method := func(alternative int) string {
			before, after := strings.Join(original[:at], " "), strings.Join(original[at:], " ")
			return fmt.Sprintf("- (void)%s%d:(long)n { %s %s %s }\n", name, n, before, fmt.Sprintf(statement[0], statement[alternative]), after)
		}
		a, b = a+method(1), b+method(alternative)
	}
	// The padding moves the second category's code and data.
	return helpers + "@implementation UIView (A)\n" + a + "@end",
		helpers + `@implementation NSArray (Padding) - (id)pad { puts("pad"); return [@"pad" description]; } @end @implementation UIView (B)` + "\n" + b + "@end"
}

func TestOneChangeIsNeverTheSameCode(t *testing.T) {
	for seed, setup := range []string{
		"target arm64 ios 16.0; CFLAGS=(-Os -fobjc-arc)", "target arm64 ios 12.0; CFLAGS=(-O2)", "target arm64 ios 16.0; CFLAGS=(-O0 -fobjc-arc)",
		"target x86_64 macos 13.0; CFLAGS=(-Os -fobjc-arc)", "target x86_64 macos 10.14; CFLAGS=(-O0)",
		"target arm64e ios 16.0; CFLAGS=(-Os); OTHER=ld64", "target arm64_32 watchos 9.0; CFLAGS=(-Os); OTHER=ld64",
		"target armv7 ios 9.0; CFLAGS=(-Os -fobjc-arc); OTHER=ld64", "target armv7s ios 9.0; CFLAGS=(-O0); OTHER=ld64",
		"target i386 ios-simulator 9.0; CFLAGS=(-O2); OTHER=ld64",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			statements := statements
			if strings.Contains(setup, "i386") { // its objects say only in __eh_frame where a function's exception table is
				statements = statements[:len(statements)-1]
			}
			a, b := randomCategories(rand.New(rand.NewPCG(uint64(seed), 1)), statements)
			dir := fixture.Build(t, setup+"\n"+compile("A", a)+compile("B", b)+`
				FLAGS=(-undefined dynamic_lookup)
				exe both A.o B.o "${FLAGS[@]}" "${UNMERGED[@]}" -no_deduplicate; dylib one A.o "${FLAGS[@]}"
				LD=${OTHER:-lld} dylib other B.o "${FLAGS[@]}"; strip both one other`)
			both, one, other, objectA, objectB := open(t, dir, "both"), open(t, dir, "one"), open(t, dir, "other"), open(t, dir, "A.o"), open(t, dir, "B.o")
			for where, pair := range map[string][2]program{"one image": {both, both}, "two linkers": {one, other}, "objects": {objectA, objectB}, "object and image": {objectA, other}} {
				first, second := pair[0].methods("A"), pair[1].methods("B")
				require.Len(t, first, 3*len(statements))
				selectors := slices.Sorted(maps.Keys(first))
				var groups [][]code.Function
				for _, selector := range selectors {
					groups = append(groups, []code.Function{first[selector], second[selector]})
				}
				for i, answer := range code.Compare(groups...) {
					selector, function := selectors[i], groups[i][0]
					want := code.Different
					if strings.HasPrefix(selector, "kept") {
						want = code.Same
					}
					if code.Supports(both.image.Arch) {
						assert.Equal(t, want.String(), answer.String(), "%s in %s", selector, where)
					} else {
						assert.Equal(t, code.Unknown, answer, "%s in %s", selector, where)
					}
					assert.Equal(t, want == code.Same, function.Fingerprint() == second[selector].Fingerprint(), "the fingerprint of %s in %s", selector, where)
					if pair[0].image.Kind.Static() {
						assert.Equal(t, want.String(), code.Match(function, second[selector]).String(), "the match of %s in %s", selector, where)
					}
				}
			}
		})
	}
}

func TestWhatACopyOwnsIsNotTheSame(t *testing.T) {
	const source = `
		static char key; static int count; static const int table[] = {3, 1, 4, 1, 5, 9, 2, 6};
		extern int shared; extern NSString *const sharedName;
		@interface Cart : NSObject { @public id first, second; } @end
		@implementation UIView (NAME)
		- (id)ownKey { return objc_getAssociatedObject(self, &key); }
		- (id)stringKey { return objc_getAssociatedObject(self, "key"); }
		- (id)selectorKey { return objc_getAssociatedObject(self, @selector(first)); }
		- (int)ownCount { return count++; }
		- (int)ownTable:(int)n { return table[n]; }
		- (int)shared { return shared++; }
		- (id)sharedName { return [self take:sharedName]; }
		- (id)ivar:(Cart *)cart { return cart->first; }
		- (id)otherIvar:(Cart *)cart { return cart->IVAR; }
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target arm64 ios 12.0; LD=lld", "target x86_64 macos 13.0"} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			copyOf := func(name, ivar string) string {
				return compile(name, strings.NewReplacer("NAME", name, "IVAR", ivar).Replace(source))
			}
			dir := fixture.Build(t, setup+"; CFLAGS=(-Os)\n"+copyOf("A", "first")+copyOf("B", "second")+
				compile("Cart", `int shared = 1; NSString *const sharedName = @"name"; @interface Cart : NSObject { @public id first, second; } @end @implementation Cart @end`)+`
				[[ $LD == lld ]] || FLAGS=("${UNMERGED[@]}" -no_deduplicate)
				exe both A.o B.o Cart.o "${FLAGS[@]}"; dylib Cart Cart.o; dylib one A.o Cart; dylib other B.o Cart; strip both one other`)
			both, object := open(t, dir, "both"), open(t, dir, "A.o").methods("A")
			a, b, one, other := both.methods("A"), both.methods("B"), open(t, dir, "one").methods("A"), open(t, dir, "other").methods("B")
			for selector, want := range map[string]string{
				"ownKey": "different different", "stringKey": "same unknown", "selectorKey": "same same", "ownCount": "different different",
				"ownTable:": "unknown unknown", "shared": "same same", "sharedName": "same same", "ivar:": "same same", "otherIvar:": "different different",
			} {
				assert.Equal(t, want, fmt.Sprint(compare(a[selector], b[selector]), " ", compare(one[selector], other[selector])), selector)
				assert.Equal(t, code.Same, code.Match(object[selector], a[selector]), "%s was built from its object", selector)
			}
		})
	}
}
