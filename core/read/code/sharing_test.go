package code_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/read/code"
	"catscan/internal/fixture"
)

func TestAnOwnConstantWhoseAddressMattersIsNotTheSame(t *testing.T) {
	const source = `
		void *dispatch_get_specific(const void *), keep(const void *), dladdr(const void *, void *);
		@interface NSObject (Observing) - (void)addObserver:(id)o forKeyPath:(id)path options:(long)options context:(const void *)context; @end
		#define HELPER static __attribute__((noinline))
		HELPER id ownHelper(void) { first(1); return [firstGlobal take:@"own helper"]; }
		HELPER id sharedHelper(void) { first(2); return [firstGlobal take:@"shared helper"]; }
		HELPER int plainHelper(long n) { return puts("plain") + first(n); }
		static void callback(void) { first(3); }
		id const exported = @"exported";
		id variable = @"variable";
		id listed __attribute__((section("__DATA,__plugins"))) = @"listed", apart __attribute__((section("__OWN,__plugins"))) = @"apart";
		int recognizes(const void *p, long n) {
			puts("printed"); [@"greeting" first]; sharedHelper(); plainHelper(n); keep("kept"); keep("chosen"); keep(@"in a block");
			return p == @"kind" || p == callback;
		}
		@implementation UIView (A)
		- (void)unknownContext { [self addObserver:self forKeyPath:@"frame" options:0 context:"context"]; }
		- (void *)unknownQueueKey { return dispatch_get_specific("queue"); }
		- (void)unknownImage:(void *)info { dladdr("image", info); }
		- (int)unknownCompared:(id)object { return object == @"compared"; }
		- (id)unknownReturned { return @"kind"; }
		- (void)unknownKept { keep("kept"); }
		- (void)unknownChosen:(long)n { keep(n ? "chosen" : "other"); }
		- (id)unknownExported { return exported; }
		- (id)unknownVariable { return @"variable"; }
		- (id)unknownInOwnSection { return @"listed"; }
		- (id)unknownInOwnSegment { return @"apart"; }
		- (id)unknownHelper { return [sharedHelper() first]; }
		- (void *)unknownCallback { return callback; }
		- (void)unknownBlock { run(^{ keep(@"in a block"); }); }
		- (id)sameUnshared { return @"5.2.1"; }
		- (void)samePrinted { puts("kept"); puts("printed"); }
		- (void)sameOnlyPrintedElsewhere { keep("printed"); }
		- (id)sameHelper { return [ownHelper() first]; }
		- (int)samePlainHelper:(long)n { return plainHelper(n) + 1; }
		- (void)sameBlock { run(^{ keep(@"only in a block"); }); }
		- (void)sameNoContext { [self addObserver:self forKeyPath:@"bounds" options:0 context:0]; }
		@end`
	for _, setup := range []string{
		"target arm64 ios 16.0; CFLAGS=(-Os)", "target arm64 ios 12.0; CFLAGS=(-O0); LD=lld", "target arm64 ios 16.0; CFLAGS=(-Oz)",
		"target x86_64 macos 13.0; CFLAGS=(-O2)", "target x86_64 macos 10.14; CFLAGS=(-O0); LD=lld",
		"target arm64e ios 16.0; CFLAGS=(-Os)", "target arm64_32 watchos 9.0; CFLAGS=(-Os)",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			_, first, _, moved := buildVersions(t, setup, source, "", "")
			require.Len(t, first, 21)
			assertAsNamed(t, first, moved)
		})
	}
}

func TestAMethodThatIsFoldedWithAnotherSharesItsConstant(t *testing.T) {
	dir := fixture.Build(t, "CFLAGS=(-Os); LD=lld\n"+compile("A", `@implementation UIView (A) - (id)kind { return @"k"; } - (id)usualKind { return @"k"; } @end`)+
		compile("B", `@implementation UIView (A) - (id)kind { return @"k"; } @end`)+"dylib folded A.o --icf=all; dylib one B.o; dylib other B.o")
	one, folded := open(t, dir, "one").methods("A"), open(t, dir, "folded").methods("A")
	assert.Equal(t, code.Same, compare(one["kind"], open(t, dir, "other").methods("A")["kind"]))
	assert.Equal(t, code.Unknown, compare(one["kind"], folded["kind"]))
}

func TestAnExportOrAConstantArraySharesAConstant(t *testing.T) {
	// ARRAY lays out what Apple's compiler makes of @[string].
	const source = `extern char arrayClass[];
		#define IN(name) __attribute__((section("__DATA," name)))
		#define ARRAY(name, string) static id const name##Data[] IN("__objc_arraydata") = {string}; \
			static const struct { char *isa; long count; id const *elements; } name IN("__objc_arrayobj") = {arrayClass, 1, name##Data};
		ARRAY(kinds, @"in an array") ARRAY(own, @"in its own array") ARRAY(handed, @"in an array that is handed out")
		const void *allKinds(long n) { return n ? (const void *)&kinds : &handed; }
		const char *nameOf(long n) { static const char *const names[] = {"one", "two", "in a table", "four"}; return names[n]; }
		__attribute__((noinline)) id exportedHelper(void) { first(1); return [firstGlobal take:@"exported"]; }
		static __attribute__((noinline)) id ownHelper(void) { first(2); return [firstGlobal take:@"own"]; }
		__attribute__((noinline)) int plainHelper(long n) { return puts("plain") + first(n); }
		void exportedCallback(void) { first(3); }
		static void ownCallback(void) { first(4); }
		@implementation UIView (A)
		- (id)unknownHelper { return [exportedHelper() first]; }
		- (void *)unknownCallback { return exportedCallback; }
		- (id)unknownInArray { return @"in an array"; }
		- (const char *)unknownInTable { return "in a table"; }
		- (const void *)unknownArray { return &handed; }
		- (id)sameHelper { return [ownHelper() first]; }
		- (int)samePlainHelper:(long)n { return plainHelper(n) + 1; }
		- (void *)sameCallback { return ownCallback; }
		- (const char *)sameString { return "in no table"; }
		- (const void *)sameArray { return &own; }
		@end`
	for _, setup := range []string{"target arm64 ios 16.0", "target arm64 ios 12.0; LD=lld", "target x86_64 macos 13.0", "target x86_64 macos 10.14; LD=lld"} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			dir, first, _, moved := buildVersions(t, setup+"; CFLAGS=(-O2)", source, "", "")
			require.Len(t, first, 10)
			assertAsNamed(t, first, moved)
			one, other := open(t, dir, "X.o").methods("A"), open(t, dir, "Y.o").methods("A")
			assert.Equal(t, code.Unknown, compare(one["unknownCallback"], other["unknownCallback"]))
			assert.Equal(t, code.Same, compare(one["sameCallback"], other["sameCallback"]))
		})
	}
}

// assertAsNamed expects the same code of the methods whose selectors start with "same", and no verdict on the others.
func assertAsNamed(t *testing.T, first, second map[string]code.Function) {
	t.Helper()
	for selector, function := range first {
		want := code.Unknown
		if strings.HasPrefix(selector, "same") {
			want = code.Same
		}
		assert.Equal(t, want.String(), compare(function, second[selector]).String(), selector)
	}
}
