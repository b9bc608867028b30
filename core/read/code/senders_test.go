package code_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/read/code"
	"catscan/internal/fixture"
)

func TestEachUseOfASelectorIsFound(t *testing.T) {
	const source = `
		@interface NSObject (Asking) - (_Bool)respondsToSelector:(SEL)selector; @end
		void twice(id o) { [o first]; puts("between"); [firstGlobal first]; }
		id tail(id o) { return [o first]; }
		void other(id o) { [o second]; }
		id either(id o, int which) { return which ? [o first] : [o second]; }
		SEL named(void) { return @selector(first); }
		_Bool asks(id o) { return [o respondsToSelector:@selector(first)]; }`
	for _, setup := range []string{
		"target arm64 ios 16.0; CFLAGS=(-Os)", "target arm64 ios 12.0; CFLAGS=(-O0); LD=lld", "target arm64 ios 16.0; CFLAGS=(-Os); STUBS=1",
		"target arm64 ios 16.0; CFLAGS=(-Os); STUBS=1; LD=lld", "target x86_64 macos 13.0; CFLAGS=(-Os)", "target arm64_32 watchos 9.0; CFLAGS=(-Os)",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			// This compiler calls no objc_msgSend$ stubs by itself.
			const stubs = `id stub(id) __asm__("_objc_msgSend$first");`
			withStubs := strings.NewReplacer("[o first]", "stub(o)", "[firstGlobal first]", "stub(firstGlobal)").Replace(source)
			text := source
			if strings.Contains(setup, "STUBS") {
				text = stubs + withStubs
			}
			dir := fixture.Build(t, setup+"\n"+compile("A", text)+"dylib symbols A.o -undefined dynamic_lookup; cp symbols linked; strip linked")
			for name, symbols := range map[string]string{"linked": "symbols", "A.o": "A.o"} {
				found := usesOfFirst(t, dir, name, symbols)
				for function, use := range found {
					found[function] = code.Use{Loads: min(use.Loads, 1), Sends: use.Sends, Tested: use.Tested}
				}
				assert.Positive(t, found["either"].Loads, name)
				delete(found, "either") // the compiler may make one send of its two
				assert.Equal(t, map[string]code.Use{
					"twice": {Loads: 1, Sends: 2}, "tail": {Loads: 1, Sends: 1}, "named": {Loads: 1}, "asks": {Loads: 1, Tested: true},
				}, found, name)
			}
		})
	}
}

func TestAnOutlinedSendIsItsCallers(t *testing.T) {
	// The first is what Apple's compiler outlines today, and the second what is left of a send whose adrp was moved out of a loop.
	const source = `asm(".section __TEXT,__objc_methname,cstring_literals\nl_name: .asciz \"first\"\n"
		".section __DATA,__objc_selrefs,literal_pointers,no_dead_strip\n.p2align 3\nl_first: .quad l_name\n.text\n"
		"_byStub: mov x20, x0\n bl _OUTLINED_FUNCTION_0\n b _OUTLINED_FUNCTION_0\n"
		"_byPage: adrp x23, l_first@PAGE\n bl _OUTLINED_FUNCTION_1\n ret\n"
		"_byField: mov x23, x0\n bl _OUTLINED_FUNCTION_1\n ret\n"
		"_OUTLINED_FUNCTION_0: mov x0, x20\n b \"_objc_msgSend$first\"\n"
		"_OUTLINED_FUNCTION_1: ldr x1, [x23, l_first@PAGEOFF]\n mov x0, x20\n b _objc_msgSend");
		@implementation UIView (A) - (void)none {} @end`
	for _, linker := range []string{"ld64", "lld"} {
		dir := fixture.Build(t, "LD="+linker+"\n"+compile("A", source)+"dylib linked A.o -undefined dynamic_lookup")
		for _, name := range []string{"linked", "A.o"} {
			assert.Equal(t, map[string]code.Use{"byStub": {Loads: 2, Sends: 2}, "byPage": {Loads: 1, Sends: 1}}, usesOfFirst(t, dir, name, name), "%s by %s", name, linker)
		}
	}
}

// usesOfFirst gives what each function of a file does with the selector "first", by its name in a file that has symbols.
func usesOfFirst(t *testing.T, dir, name, symbols string) map[string]code.Use {
	t.Helper()
	names := map[uint64]string{}
	for _, match := range regexp.MustCompile(`(\w+) [Tt] _(\w+)`).FindAllStringSubmatch(fixture.Run(t, dir, `"${LLVM}llvm-nm" `+symbols), -1) {
		address, _ := strconv.ParseUint(match[1], 16, 64)
		names[address] = match[2]
	}
	p, found := open(t, dir, name), map[string]code.Use{}
	assert.Nil(t, code.FindSelectors(p.file, map[string]bool{"absent": true}))
	for _, use := range p.FindUses(code.FindSelectors(p.file, map[string]bool{"first": true})) {
		found[names[use.Function]] = code.Use{Loads: use.Loads, Sends: use.Sends, Tested: use.Tested}
	}
	return found
}
