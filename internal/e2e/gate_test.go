package e2e

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

// rivals are pairs of categories, as one source in which SIDE is 1 or 2. Each pair has a class of its own.
var rivals = map[string]string{
	"String":   `@implementation CLASS (Hex) - (id)xx_hex { return @"version SIDE"; } @end`,
	"Selector": `@implementation CLASS (Hex) - (void)xx_hex { [self performSelector:@selector(otherSIDE)]; } @end`,
	"Import":   `int calleeSIDE(int); @implementation CLASS (Hex) - (int)xx_hex { return calleeSIDE(7); } @end`,
	"Table":    `static const int table[2000] = {1, 2, [1500] = SIDE}; @implementation CLASS (Hex) - (int)xx_hex:(int)n { return table[n]; } @end`,
	"Variable": `static int values[9] = {1, 2, [7] = SIDE}; @implementation CLASS (Hex) - (int)xx_hex:(int)n { return values[n]++; } @end`,
	"Reset":    `static int count; @implementation CLASS (Hex) - (int)xx_hex { return count++; } - (void)xx_resetSIDE { count = 0; } @end`,
	"Function": `static int count; void resetSIDE(void) { count = SIDE; } @implementation CLASS (Hex) - (int)xx_hex { return count++; } @end`,
	"Name":     `static int count; @implementation CLASS (HexSIDE) - (int)xx_hex { return count++; } @end`,
	"Folded":   `static int count; @implementation CLASS (Hex) - (int)xx_hex { return count++; } - (int)xx_alsoSIDE { return count++; } @end`,
	"Callbacks": `static int f(long n) { return first(n + SIDE); } static int (*const table[])(long) = {second, f, first};
		@implementation CLASS (Hex) - (int)xx_hex:(int)n { return table[n](n); } @end`,
	"Addend": `extern int array[]; static int *const table[] = {array, &array[SIDE], array};
		@implementation CLASS (Hex) - (int)xx_hex:(int)n { return *table[n]; } @end`,
	"Global": `extern int globalSIDE; @implementation CLASS (Hex) - (int)xx_hex { return globalSIDE++; } @end`,
	"Choice": `static int n1, n2; @implementation CLASS (Hex) - (int)xx_hex { return nSIDE++; } - (int)xx_both { return first(n1++) - first(n2--); } @end`,
}

// buildRivals links stripped apps: first, then again with unrelated code everywhere, and each of those with the rivals swapped.
func buildRivals(t *testing.T, setup string, sources map[string]string) string {
	t.Helper()
	program := setup + "\n"
	objc := func(name, source string) {
		program += fmt.Sprintf("objc %s <<'END'\n#import %q\n@interface NSObject (Asking) - (void)performSelector:(SEL)s; @end\n%s\nEND\n", name, fixture.Path("testdata/src/code.h"), source)
	}
	for name, source := range sources {
		for _, side := range []string{"1", "2"} {
			objc(name+side, strings.NewReplacer("CLASS", name, "SIDE", side).Replace("@interface CLASS : NSObject @end "+source))
		}
		objc(name+"Pad", strings.ReplaceAll(`@interface CLASS : NSObject @end static int n; static const int table[] = {9, 8, 7};
			@implementation CLASS (PadCLASS) - (int)xx_pad:(int)i { puts("padCLASS"); return table[i] + n++; } @end`, "CLASS", name))
		program += fmt.Sprintf("A+=(%[1]s1.o %[1]s2.o); B+=(%[1]s2.o %[1]s1.o); C+=(%[1]s1.o %[1]sPad.o %[1]s2.o); D+=(%[1]sPad.o %[1]s2.o %[1]s1.o); E+=(%[1]sPad.o %[1]s1.o %[1]s2.o)\n", name)
	}
	var classes string
	for name := range sources {
		classes += fmt.Sprintf("@interface %[1]s : NSObject @end @implementation %[1]s @end ", name)
	}
	objc("Classes", classes)
	objc("Globals", "int global1 = 0, global2 = 0;")
	return fixture.Build(t, program+`
		dylib Classes Classes.o
		release() { exe "$1/App" Globals.o "${@:2}" Classes -undefined dynamic_lookup ${FLAGS:-}; "${LLVM}llvm-strip" "$1/App"; }
		release first "${A[@]}"; release again "${A[@]}"; release between "${C[@]}"; release before "${E[@]}"
		release swapped "${B[@]}"; release both "${D[@]}"`)
}

func TestTheGateSeesEverySwapInAStrippedBuild(t *testing.T) {
	t.Parallel()
	for _, setup := range []string{
		"CFLAGS=(-Os)", "target x86_64 macos 13.0; CFLAGS=(-O0); LD=lld; FLAGS=-objc_category_merging", "CFLAGS=(-Oz); LD=lld; FLAGS=--icf=all",
		"target armv7 ios 9.0; CFLAGS=(-Os)", "target i386 ios-simulator 9.0; CFLAGS=(-O2)",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			dir := buildRivals(t, setup, rivals)
			require.Zero(t, run(t, dir, "scan", "first/App", "--write-baseline", "base.json").status)
			for _, build := range []string{"again", "between", "before"} {
				for _, args := range [][]string{{"scan", build + "/App", "--baseline", "base.json"}, {"diff", "first/App", build + "/App"}} {
					out := run(t, dir, args...)
					assert.Zero(t, out.status, "%v: %s", args, out.stdout)
				}
			}
			for _, build := range []string{"swapped", "both"} {
				for _, args := range [][]string{{"scan", build + "/App", "--baseline", "base.json"}, {"diff", "first/App", build + "/App"}} {
					out := run(t, dir, args...)
					assert.Equal(t, 1, out.status, args)
					for class := range rivals {
						assert.Contains(t, out.stdout, "-["+class+" xx_hex", args)
					}
					assert.Regexp(t, `Another definition may run.*A dSYM`, out.stdout, args)
				}
			}
		})
	}
}

func TestWhereCodeCannotBeReadOnlyTheSameBuildPasses(t *testing.T) {
	t.Parallel()
	encrypted := buildRivals(t, "FLAGS=-encryptable", map[string]string{"String": rivals["String"]})
	for _, build := range []string{"first", "again", "swapped"} {
		path := filepath.Join(encrypted, build, "App")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		p := newPatch(t, data)
		command := p.command(lcEncryptionInfo64)
		p.put32(command+8, uint32(p.section("__text")))
		p.put32(command+12, uint32(p.file.Section("__text").Size))
		p.put32(command+16, 1)
		require.NoError(t, os.WriteFile(path, p.data, 0o600))
	}
	for _, dir := range []string{encrypted, buildRivals(t, "target armv7 ios 9.0; CFLAGS=(-marm)", map[string]string{"String": rivals["String"]})} {
		assert.Contains(t, run(t, dir, "scan", "first/App", "--write-baseline", "base.json").stderr, "in 1 finding the code cannot be read")
		assert.Zero(t, run(t, dir, "scan", "again/App", "--baseline", "base.json").status)
		assert.Zero(t, run(t, dir, "diff", "first/App", "again/App").status)
		for _, args := range [][]string{{"scan", "swapped/App", "--baseline", "base.json"}, {"diff", "first/App", "swapped/App"}} {
			out := run(t, dir, args...)
			assert.Equal(t, 1, out.status, args)
			assert.Regexp(t, `this code cannot be read.*A dSYM`, out.stdout, args)
		}
	}
}

func TestLibrariesNameOwnersIn32BitCode(t *testing.T) {
	t.Parallel()
	for _, setup := range []string{"target armv7 ios 9.0; CFLAGS=(-Os)", "target armv7k watchos 6.0; CFLAGS=(-Oz)", "target i386 ios-simulator 9.0; CFLAGS=(-O0)"} {
		dir := fixture.Build(t, setup+`
			for name in Ads Pay Alike; do
			objc $name/Hex <<END
			#import <UIKit/UIKit.h>
			@implementation UIColor (Hex) - (id)xx_hex { return [@"$name" description]; } @end
			END
			archive lib$name.a $name/Hex.o
			done
			app App -ObjC libAds.a libPay.a; strip App.app/App`)
		definitions := scan(t, dir, "App.app libAlike.a libAds.a libPay.a").Processes[0].Findings[0].Definitions
		require.Len(t, definitions, 2, setup)
		assert.Equal(t, []string{"libPay.a(Hex.o)", "libAds.a(Hex.o)"}, []string{definitions[0].Object, definitions[1].Object}, setup)
		assert.NotContains(t, run(t, dir, "scan", "App.app", "libAlike.a").stdout, "libAlike.a(Hex.o), App", setup)
	}
}

func TestAnOwnerMayEditItsMethodUnderLinkTimeOptimization(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `CFLAGS=(-g -Os -flto); LD=lld
		release() { exe $1/App "${@:2}" -object_path_lto $1.o; dsym $1/App $1.dSYM; strip $1/App; }
		Ads/Hex.o: UIColor(Hex) -xx_hex=1
		Pay/Hex.o: UIColor(Hex) -xx_hex=2
		release first Ads/Hex.o Pay/Hex.o
		Pay/Hex.o: UIColor(Hex) -xx_hex=3
		release edited Ads/Hex.o Pay/Hex.o; release swapped Pay/Hex.o Ads/Hex.o`)
	require.Zero(t, run(t, dir, "scan", "first", "first.dSYM", "--write-baseline", "base.json").status)
	assert.Zero(t, run(t, dir, "scan", "edited", "edited.dSYM", "--baseline", "base.json").status)
	assert.Contains(t, run(t, dir, "scan", "swapped", "swapped.dSYM", "--baseline", "base.json").stdout, "The winner has changed: it was UIColor(Hex) from Pay/Hex.m")
}

func TestAnEditToATableOfUnknownOwnerFails(t *testing.T) {
	t.Parallel()
	// X is what the edit changes. The colours look like addresses.
	methods := map[string]string{
		"numbers": `static const int table[] = {1, 7, 3, X}; return table[n];`,
		"strings": `static const id table[] = {@"a", @"b", @"X"}; return (long)table[n];`,
		"colours": `static const struct { id name; long rgb; } table[] = {{@"a", 0x4000}, {@"b", 0x8010}, {@"c", 0x400X}}; return first(table[n].rgb) + (long)table[n].name;`,
		"values":  `switch (n) { case 0: return 77; case 1: return 1234; case 2: return 9; case 3: return 55555; case 4: return X00; } return 0;`,
		"labels": `switch (n) { case 0: first(1); case 1: second(9); break; case 2: puts("b"); break; case 3: second(1); case X: first(5); break;
			case 4: puts("y"); case 7: second(2); break; case 8: first(8); case 9: puts("z"); } return 0;`,
	}
	var pay, ads string
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		pay += fmt.Sprintf("- (long)xx_%s:(long)n { %s }\n", name, strings.ReplaceAll(methods[name], "X", "${1}"))
		ads += fmt.Sprintf("- (long)xx_%s:(long)n { return 0; }\n", name)
	}
	// The objects that follow Pay have constants that an export, code or a pointer refers to. C++ sets the top bit of a pointer to a type's name.
	program := fmt.Sprintf(`
		category() { objc $1 <<<"#import \"%s\"
		@implementation UIColor ($1) $(cat) @end"; }
		category Ads <<<'%s'
		release() {
		category Pay <<END
		%s
		END
		objc After <<<"$3"; exe $2/App Ads.o Pay.o After.o -undefined dynamic_lookup; dsym $2/App $2.dSYM; "${LLVM}llvm-strip" $2/App
		}
		release 5 first ''; release 6 edited ''
		release 5 export 'const int numbers[] = {4}; const id strings[] = {@"x"};'
		release 5 code 'static const int numbers[] = {4, 9, 2}; static const id strings[] = {@"x", @"y"}; long get(long n) { return numbers[n] + (long)strings[n]; }'
		release 5 pointer 'static const int numbers[] = {4}; static const id strings[] = {@"x"}; const void *both[] = {numbers, strings};'
		release 5 tagged 'static const char name[] = "4Cart"; const char *typeName = name + (1ul << 63);'`,
		fixture.Path("testdata/src/code.h"), ads, pay)
	for _, setup := range []string{
		"CFLAGS=(-g -Os)", "target arm64 ios 12.0; CFLAGS=(-g -O2); LD=lld", "target x86_64 macos 13.0; CFLAGS=(-g -Os); LD=lld", "target arm64e ios 16.0; CFLAGS=(-g -Os)",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, setup+program)
			require.Zero(t, run(t, dir, "scan", "first", "--write-baseline", "base.json").status)
			for _, build := range []string{"export", "code", "pointer", "tagged"} {
				out := run(t, dir, "scan", build, "--baseline", "base.json")
				assert.Zero(t, out.status, "%s: %s", build, out.stdout)
			}
			for _, args := range [][]string{{"scan", "edited", "--baseline", "base.json"}, {"diff", "first", "edited"}} {
				out := run(t, dir, args...)
				assert.Equal(t, 1, out.status, args)
				for name := range methods {
					assert.Contains(t, out.stdout, "-[UIColor xx_"+name, args)
				}
				assert.Contains(t, out.stdout, "App.dSYM", args)
			}
			require.Zero(t, run(t, dir, "scan", "first", "first.dSYM", "--write-baseline", "named.json").status)
			assert.Zero(t, run(t, dir, "scan", "edited", "edited.dSYM", "--baseline", "named.json").status)
		})
	}
}

func TestAMethodThatLogsItsFileMayBeBuiltElsewhere(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `CFLAGS=(-Os)
		release() {
		for name in Ads Pay; do objc $name <<END
		#import "`+fixture.Path("testdata/src/code.h")+`"
		#line 1 "$2/$name/Hex.m"
		@implementation UIColor (Hex) - (void)xx_plain { puts(__FILE__); } - (id)xx_object { return [self take:@__FILE__]; } @end
		END
		done
		exe $1/App "${@:3}"; "${LLVM}llvm-strip" $1/App
		}
		release first /ci/17 Ads.o Pay.o; release moved /Users/somebody/Shop Ads.o Pay.o; release swapped /ci/18 Pay.o Ads.o`)
	require.Zero(t, run(t, dir, "scan", "first", "--write-baseline", "base.json").status)
	assert.Zero(t, run(t, dir, "scan", "moved", "--baseline", "base.json").status)
	assert.Equal(t, 2, strings.Count(run(t, dir, "scan", "swapped", "--baseline", "base.json").stdout, "The winner has changed"))
}
