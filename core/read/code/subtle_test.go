package code_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/read/code"
	"catscan/internal/fixture"
)

// buildVersions links a source into three libraries. In "changed", X stands for the second of two
// alternatives, and all addresses are as in "first". In "moved", only the addresses are others.
func buildVersions(t *testing.T, setup, source, x, y string) (dir string, first, changed, moved map[string]code.Function) {
	t.Helper()
	dir = fixture.Build(t, setup+"\n"+compile("X", strings.ReplaceAll(source, "X", x))+compile("Y", strings.ReplaceAll(source, "X", y))+
		compile("Pad", `long padding[99] = {1}; double pad(id o, double d) { puts("padding, which moves the strings"); [o description]; return d * 9.87; }`)+`
		FLAGS=(-undefined dynamic_lookup)
		dylib first X.o "${FLAGS[@]}"; dylib changed Y.o "${FLAGS[@]}"; dylib moved Pad.o X.o "${FLAGS[@]}"`)
	return dir, open(t, dir, "first").methods("A"), open(t, dir, "changed").methods("A"), open(t, dir, "moved").methods("A")
}

func TestAddressesInUncommonFormsAreFollowed(t *testing.T) {
	var outlined string
	for n := range 6 {
		outlined += fmt.Sprintf("- (void)run%d:(long)n { first(X); first(%[1]d); X = first(X + n); second(X * 3); X = second(7); if (n > %[1]d) second(%[1]d); first(n); }\n", n)
	}
	for name, test := range map[string]struct{ setup, before, methods, x, y string }{
		"an adrp and its offset in two outlined functions": {
			"target arm64 ios 16.0; CFLAGS=(-Oz)", "static long X;", outlined, "a", "b",
		},
		"an AVX operand": {"target x86_64 macos 13.0; CFLAGS=(-Os -mavx2)", "", "- (double)scale:(double)d { return d * X; }", "1.2345", "1.2346"},
		"a string after vzeroupper": {
			"target x86_64 macos 13.0; CFLAGS=(-Os)", "", `- (void)say { asm("vzeroupper"); puts("X"); first(1); }`, "x", "y",
		},
		"an operand of shlx or rorx": {
			"target x86_64 macos 13.0; CFLAGS=(-Os)", `asm(".literal8\nl_n: .quad X\n.text");`,
			`- (void)shift { asm("shlxq %rax, l_n(%rip), %r9; blsrq %rax, %rcx"); } - (void)rotate { asm("rorxq $3, l_n(%rip), %rax"); }`, "1", "2",
		},
		"a register that held a page, reused by an exclusive load": {
			"target arm64 ios 12.0; CFLAGS=(-Os)", "",
			`- (void)swap:(long *)p { asm("adrp x8, _firstGlobal@GOTPAGE \n ldr x0, [x8, _firstGlobal@GOTPAGEOFF] \n bl _X \n ldaxr x8, [x19] \n stlxr w8, x0, [x19]"); }`, "first", "second",
		},
		"a signed pointer to an import": {
			"target arm64e ios 16.0; CFLAGS=(-Os -fptrauth-calls)", "int X(long) __attribute__((weak_import));", "- (int)exists { return X != 0; }", "one", "other",
		},
		"a long double": {"target x86_64 macos 13.0; CFLAGS=(-Os)", "", "- (long double)scale:(long double)d { return d * X; }", "1.1L", "2.2L"},
		"imports in an image that is older than LC_DYLD_INFO": {
			"target x86_64 macos 10.5; CFLAGS=(-Os)", "", "- (int)call { return X(1) + 1; } - (id)global { return XGlobal; } - (id)send { return [self X]; }", "first", "second",
		},
		"a Swift string on x86": {
			"target x86_64 macos 13.0; CFLAGS=(-Os)", `void take(long, long);
			asm(".cstring\n.p2align 4\n.asciz \"the string before it, 31 bytes.\"\nl_text: .asciz \"a Swift literal: X\"\n.text");`,
			`- (void)name { long text; asm("leaq l_text-32(%%rip), %%rax; movabsq $0x8000000000000000, %0; orq %%rax, %0" : "=S"(text) :: "rax"); take(0xd000000000000012, text); }`, "x", "y",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, first, changed, moved := buildVersions(t, test.setup, test.before+"\n@implementation UIView (A)\n"+test.methods+"\n@end", test.x, test.y)
			object := open(t, dir, "X.o").methods("A")
			require.NotEmpty(t, first)
			for selector, function := range first {
				assert.Equal(t, code.Different, compare(function, changed[selector]), selector)
				assert.NotEmpty(t, function.Fingerprint(), selector)
				assert.Equal(t, function.Fingerprint(), moved[selector].Fingerprint(), selector)
				assert.Equal(t, code.Same, code.Match(object[selector], moved[selector]), selector)
			}
		})
	}
}

func TestAStringsContentDoesNotAlwaysProveTheSame(t *testing.T) {
	const source = `id objc_getAssociatedObject(id, const void *);
		static __attribute__((noinline)) id get(id object, const void *key) { first(1); return objc_getAssociatedObject(object, key); }
		@implementation UIView (A)
		- (const char *)end { return "Xbcdef" + 5; }
		- (id)keyOfAHelper { return [get(self, "one") take:get(self, "two")]; }
		- (id)chosenKey:(long)n { return objc_getAssociatedObject(self, n ? "one" : "two"); }
		- (id)selectorKey { return objc_getAssociatedObject(self, _cmd); }
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target x86_64 macos 13.0"} {
		_, first, changed, _ := buildVersions(t, setup+"; CFLAGS=(-Os)", source, "x", "y")
		for selector, want := range map[string]code.Sameness{"end": code.Unknown, "keyOfAHelper": code.Unknown, "chosenKey:": code.Unknown, "selectorKey": code.Same} {
			assert.Equal(t, want, compare(first[selector], changed[selector]), "%s for %s", selector, setup)
		}
	}
}

func TestTablesTellFunctionsApart(t *testing.T) {
	const source = `@implementation UIView (A)
		- (int)numbers:(long)n { static const int table[] = {1, 5, 2, 9, X}; return table[n]; }
		- (id)strings:(long)n { static const id table[] = {@"a", @"b", @"X"}; return table[n]; }
		- (const char *)names:(int)n { switch (n) { case 0: return "a"; case 1: return "b"; case 2: return "c"; case 3: return "X"; default: return 0; } }
		- (int)count { static int count = X; return count++; }
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target x86_64 macos 10.14; LD=lld"} {
		dir, first, changed, moved := buildVersions(t, setup+"; CFLAGS=(-Os)", source, "4", "7")
		object := open(t, dir, "X.o").methods("A")
		require.Len(t, first, 4)
		for selector, function := range first {
			hashes := code.TellApart([]code.Function{function, changed[selector]})
			assert.NotEqual(t, hashes[0], hashes[1], selector)
			assert.Equal(t, []string{hashes[1], hashes[0]}, code.TellApart([]code.Function{changed[selector], moved[selector]}), selector)
			assert.Equal(t, code.Same, code.Match(object[selector], moved[selector]), selector)
			if selector != "count" && selector != "names:" {
				assert.Equal(t, code.Different, code.Match(object[selector], changed[selector]), selector)
			}
		}
	}
}

func TestAPointerToAnImportKeepsItsAddend(t *testing.T) {
	// The section makes a constant array of the first structure, and its content is compared.
	const source = `extern char array[], arrayClass[];
		static char *const table[] = {array, array + X, array};
		static const struct { char *isa; long count; char *const *elements; } literal __attribute__((section("__DATA,__objc_arrayobj"))) = {arrayClass, 3, table};
		@implementation UIView (A)
		- (char *)element:(long)n { return table[n]; }
		- (const void *)literal { return &literal; }
		@end`
	for _, test := range []struct{ setup, x, y string }{
		{"target arm64 ios 12.0; LD=lld", "1", "2"},
		{"target x86_64 macos 10.14", "-1", "-5000"},
		{"target x86_64 macos 10.5", "-1", "2"},
		{"target arm64 ios 16.0", "1", "200"},
		{"target arm64 ios 16.0; LD=lld", "-70000", "70000"},
		{"target x86_64 macos 13.0; LD=lld", "0x100000000", "0x200000000"},
		{"target arm64e ios 16.0", "-1", "2"},
		{"target arm64_32 watchos 9.0", "-1", "2"},
	} {
		t.Run(test.setup, func(t *testing.T) {
			t.Parallel()
			dir, first, changed, moved := buildVersions(t, test.setup+"; CFLAGS=(-Os)", source, test.x, test.y)
			object := open(t, dir, "X.o").methods("A")
			hashes := code.TellApart([]code.Function{first["element:"], changed["element:"]})
			assert.NotEqual(t, hashes[0], hashes[1])
			assert.Equal(t, hashes, code.TellApart([]code.Function{moved["element:"], changed["element:"]}))
			assert.Equal(t, hashes, code.TellApart([]code.Function{object["element:"], changed["element:"]}))
			assert.NotEqual(t, code.Same, compare(first["element:"], changed["element:"]))
			assert.NotEqual(t, code.Same, compare(first["literal"], changed["literal"]))
			assert.Equal(t, code.Same, code.Match(object["literal"], first["literal"]))
		})
	}
}

func TestConstantObjectsAreKnownByTheirContent(t *testing.T) {
	// The macros lay out what Apple's compiler makes of @1, @1.5f, @1.5, @[…] and @{…}.
	const source = `extern char intClass[], floatClass[], doubleClass[], arrayClass[], dictionaryClass[];
		#define IN(name) __attribute__((section("__DATA,__objc_" name)))
		#define INT(name, type, n) static const struct { char *isa, *encoding; long long value; } name IN("intobj") = {intClass, type, n};
		#define REAL(name, T, n) static const struct { char *isa; T value; } name IN(#T "obj") = {T##Class, n};
		#define LIST(name, ...) static const void *const name[] IN("arraydata") = {__VA_ARGS__};
		#define ARRAY(name, n, ...) LIST(name##All, __VA_ARGS__) \
			static const struct { char *isa; long count; const void *all; } name IN("arrayobj") = {arrayClass, n, name##All};
		#define DICTIONARY(name, key, value) LIST(name##Keys, @"a", key) LIST(name##Values, @"b", value) \
			static const struct { char *isa; long options, count; const void *keys, *values; } name IN("dictobj") = {dictionaryClass, 1, 2, name##Keys, name##Values};
		#define GIVE(name) - (const void *)name { return &name; }
		INT(integer, "q", X00000000000) INT(encoding, X == 1 ? "i" : "I", 7) REAL(single, float, 1.X) REAL(wide, double, 1.0000000000X)
		ARRAY(last, 2, @"c", @"dX") ARRAY(count, X, @"e", @"f") DICTIONARY(key, @"gX", @"h") DICTIONARY(value, @"i", @"jX")
		INT(deepest, "i", X) ARRAY(deep, 1, &deepest) DICTIONARY(nested, @"k", &deep)
		@implementation UIView (A)
		GIVE(integer) GIVE(encoding) GIVE(single) GIVE(wide) GIVE(last) GIVE(count) GIVE(key) GIVE(value) GIVE(nested)
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target arm64e ios 16.0", "target x86_64 macos 10.14; LD=lld"} {
		dir, first, changed, moved := buildVersions(t, setup+"; CFLAGS=(-Os)", source, "1", "2")
		object := open(t, dir, "X.o").methods("A")
		require.Len(t, first, 9)
		for selector, function := range first {
			where := selector + " for " + setup
			assert.Equal(t, code.Different, compare(function, changed[selector]), where)
			assert.NotEqual(t, function.Fingerprint(), changed[selector].Fingerprint(), where)
			assert.Equal(t, object[selector].Fingerprint(), moved[selector].Fingerprint(), where)
			assert.Equal(t, code.Same, code.Match(object[selector], moved[selector]), where)
			if selector != "value" && selector != "key" && selector != "nested" { // the dictionaries share their first entry
				assert.Equal(t, code.Same, compare(function, moved[selector]), where)
			}
		}
	}
}

func TestANameThatMayBeBoundElsewhereProvesNothing(t *testing.T) {
	const source = `__attribute__((weak)) int hookX(void) { return 0; } __attribute__((weak)) int hook(void) { return 0; }
		static __attribute__((noinline)) int body(void) { return first(1) + 1; } __attribute__((weak)) int thunkX(void) { return body(); }
		@interface Cart : NSObject @end
		@implementation UIView (A)
		- (int)unknownThunk { return thunkX() + 1; }
		- (int)unknownHook { return hookX() + 1; }
		- (int)unknownJump { return hookX(); }
		- (int)sameHook { return hook() + 1; }
		- (id)sameClass { return [Cart new]; }
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target x86_64 macos 10.14; LD=lld"} {
		dir, first, changed, _ := buildVersions(t, setup+"; CFLAGS=(-Os)", source, "1", "2")
		require.Len(t, first, 5)
		assertAsNamed(t, first, changed)
		assertAsNamed(t, open(t, dir, "X.o").methods("A"), open(t, dir, "Y.o").methods("A"))
	}
	// The object's own library may have a Cart too.
	dir := fixture.Build(t, compile("A", source)+compile("Cart", "@interface Cart : NSObject @end @implementation Cart @end")+"dylib own A.o Cart.o -undefined dynamic_lookup")
	assert.Equal(t, code.Unknown, compare(open(t, dir, "A.o").methods("A")["sameClass"], open(t, dir, "own").methods("A")["sameClass"]))
}

func TestAThunkHasTheCodeOfItsBody(t *testing.T) {
	const methods = `- (int)count:(long)n { first(n); return second(n + 1) * 3; } - (const char *)kind { first(2); return "k"; }`
	dir := fixture.Build(t, "CFLAGS=(-Os -faddrsig); LD=lld; FLAGS=(-undefined dynamic_lookup)\n"+
		compile("A", "@implementation UIView (A)"+methods+"@end")+compile("B", "@implementation UIColor (B)"+methods+"- (int)last { return 7; } @end")+
		`dylib folded A.o B.o --icf=safe_thunks "${FLAGS[@]}"; dylib plain B.o "${FLAGS[@]}"; strip folded`)
	folded, plain, object := open(t, dir, "folded").methods("B"), open(t, dir, "plain").methods("B"), open(t, dir, "B.o").methods("B")
	require.Equal(t, []int{4, 4}, []int{folded["count:"].Size(), folded["kind"].Size()})
	for selector, want := range map[string]code.Sameness{"count:": code.Same, "last": code.Same, "kind": code.Unknown} {
		assert.Equal(t, want, compare(folded[selector], plain[selector]), selector)
		assert.Equal(t, want, compare(plain[selector], folded[selector]), selector)
		assert.Equal(t, plain[selector].Fingerprint(), folded[selector].Fingerprint(), selector)
		assert.Equal(t, code.Same, code.Match(object[selector], folded[selector]), selector)
	}
}

func TestANumberAmongPointersIsNoAddress(t *testing.T) {
	const source = `static const struct { id name; void *import; long value; } record = {@"name", puts, 0x400X};
		@implementation UIView (A) - (long)value { return *(const volatile long *)&record.value; } - (long)name { return *(const volatile long *)&record.name; } @end`
	for _, setup := range []string{"target arm64 ios 16.0", "target arm64e ios 16.0", "target x86_64 macos 10.14", "target x86_64 macos 13.0; LD=lld"} {
		dir, first, changed, moved := buildVersions(t, setup+"; CFLAGS=(-Os)", source, "1", "2")
		assert.Equal(t, code.Different, compare(first["value"], changed["value"]), setup)
		assert.Equal(t, code.Same, compare(first["value"], moved["value"]), setup)
		for selector, function := range open(t, dir, "X.o").methods("A") {
			assert.Equal(t, function.Fingerprint(), moved[selector].Fingerprint(), "%s for %s", selector, setup)
		}
	}
}
