package e2e

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/internal/fixture"
)

func TestObjectsAndArchives(t *testing.T) {
	t.Parallel()
	for _, target := range []string{
		"arm64 ios 16.0", "arm64e ios 16.0", "x86_64 macos 10.14", "arm64_32 watchos 9.0",
		"armv7k watchos 7.0", "armv7s ios 9.0", "armv7 ios 9.0", "i386 ios-simulator 9.0",
	} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, "target "+target+sample+`
				archive lib.a $OBJECTS
				link prelinked.o -r $OBJECTS`)
			for _, files := range []string{"lib.a", "prelinked.o", "base.o V1.o V2.o S1.o S2.o"} {
				var thumb uint64
				if strings.HasPrefix(target, "armv7") && files == "prelinked.o" { // clang leaves the bit to the linker
					thumb = 1
				}
				imps := map[string]string{}
				for _, m := range fixture.Symbols(fixture.Run(t, dir, `"${LLVM}llvm-nm" `+files)) {
					imps[m.Name+cmp.Or(m.Category, "class")] = fmt.Sprintf("%#x", m.IMP|thumb)
				}
				r := scan(t, dir, files)
				p := r.only(t)
				assert.Equal(t, "(libraries)", p.Name)
				certainty := "depends" // on the order in which an app links the objects
				if files == "prelinked.o" {
					certainty = "certain"
				}
				own, system := "V2 V1 class", "S2 S1"
				if strings.Contains(files, " ") {
					own, system = "V2@V2.o V1@V1.o class@base.o", "S2@S2.o S1@S1.o"
				}
				assert.Equal(t, sampleFindings(certainty, own, system), r.findings(), files)
				for _, f := range p.Findings {
					for _, d := range f.Definitions {
						assert.Equal(t, imps[f.subject()+d.owner()], d.IMP, "%s in %s", f, files)
					}
				}
				if len(p.Images) == 1 {
					assert.Equal(t, image{files, 1, 4, 13, true}, p.Images[0])
				}
			}
		})
	}
}

// objects checks the owners and objects of the first finding.
func objects(want ...string) func(*testing.T, string, report) {
	return func(t *testing.T, _ string, r report) {
		require.NotEmpty(t, r.Processes[0].Findings)
		assert.Equal(t, want, r.Processes[0].Findings[0].owners())
	}
}

const twoCategories = `
	A.o: UIView(A) -xx_go
	B.o: UIView(B) -xx_go
`

func TestStaticLibraries(t *testing.T) {
	const bWins = "warning collision -[UIView xx_go] depends: B A"
	const longName = "UIView+AVeryLongCategoryFileName.o"
	play(t, []scenario{{
		name:    "long member names",
		program: twoCategories + "mv B.o " + longName + "; archive lib.a A.o " + longName,
		args:    "lib.a", findings: bWins, also: objects("B lib.a("+longName+")", "A lib.a(A.o)"),
	}, {
		name:    "long member names in the GNU format",
		program: twoCategories + "mv B.o " + longName + `; "${LLVM}llvm-ar" --format=gnu rc lib.a A.o ` + longName,
		args:    "lib.a", findings: bWins, also: objects("B lib.a("+longName+")", "A lib.a(A.o)"),
	}, {
		name: "repeated member names",
		program: `a/x.o: UIView(A) -xx_go
			b/x.o: UIView(B) -xx_go
			archive lib.a a/x.o b/x.o`,
		args: "lib.a", findings: bWins, also: objects("B lib.a(x.o)", "A lib.a(x.o)"),
	}, {
		name:    "a member that is no object, of odd size",
		program: twoCategories + `printf odd >README; "${LLVM}llvm-ar" --format=bsd rcS lib.a A.o README B.o`,
		args:    "lib.a", findings: bWins,
	}, {
		name:    "libraries link in the order given",
		program: twoCategories + "archive libA.a A.o; archive libB.a B.o",
		args:    "libB.a libA.a", findings: "warning collision -[UIView xx_go] depends: A@libA.a B@libB.a",
	}, {
		name:    "a folder gives them in byte order",
		program: twoCategories + "mkdir Pods; archive Pods/libZ.a A.o; archive Pods/liba.a B.o",
		args:    "Pods", findings: "warning collision -[UIView xx_go] depends: B@liba.a A@libZ.a",
	}, {
		name:    "static ones are the app, and beat dynamic ones",
		program: twoCategories + "archive libA.a A.o; dylib libB.dylib B.o",
		args:    "libB.dylib libA.a", findings: "warning collision -[UIView xx_go] depends: A@libA.a B@libB.dylib",
	}, {
		name:    "an object needs no symbols to name its categories",
		program: "CFLAGS=()" + twoCategories + `link all.o -r -x A.o B.o`,
		args:    "all.o", findings: "warning collision -[UIView xx_go] certain: B A",
	}, {
		name:    "embedded bitcode beside real code",
		program: "CFLAGS=(-fembed-bitcode)" + twoCategories + "archive lib.a A.o B.o",
		args:    "lib.a", findings: bWins,
	}, {
		name: "a modern i386 object with the legacy image info",
		program: `target i386 ios-simulator 9.0
			objc A <<'E'
			#import <UIKit/UIKit.h>
			__attribute__((used, section("__OBJC,__image_info"))) static int info[2] = {0, 16};
			@implementation UIView (A) - (int)xx_go { return 1; } @end
			@implementation UIView (B) - (int)xx_go { return 2; } @end
			E`,
		args: "A.o", findings: "warning collision -[UIView xx_go] certain: B A",
	}})
}

func TestArchitectures(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, `
		for slice in "i386 ios-simulator" "armv7 ios" "armv7s ios" "x86_64 ios-simulator" "arm64e ios" "arm64 ios"; do
		target $slice 10.0
		objc $ARCH <<E
		#import <UIKit/UIKit.h>
		@implementation UIView (A) - (int)xx_go { return 1; } @end
		@implementation UIView (on_$ARCH) - (int)xx_go { return 2; } @end
		E
		exe $ARCH.exe $ARCH.o
		archive $ARCH.a $ARCH.o
		done
		lipo -create *.exe -output fat
		lipo -create -fat64 *.exe -output fat64
		lipo -create {i386,armv7,armv7s,x86_64,arm64e,arm64}.o -output objects
		lipo -create *.a -output archives
		lipo -create {i386,armv7,armv7s}.exe -output old`)
	for _, file := range []string{"fat", "fat64", "objects", "archives"} {
		assert.Equal(t, "arm64", scan(t, dir, file).only(t).Arch)
		for _, arch := range []string{"arm64", "arm64e", "x86_64", "armv7s", "armv7", "i386"} {
			r := scan(t, dir, "--arch "+arch+" "+file)
			assert.Equal(t, arch, r.only(t).Arch)
			assert.Equal(t, []string{"warning collision -[UIView xx_go] certain: on_" + arch + " A"}, r.findings(), file)
		}
	}
	assert.Equal(t, "armv7s", scan(t, dir, "old").only(t).Arch)
	inOrder(t, prose(t, dir, "fat"), "arm64e", "x86_64", "armv7s")

	r := scan(t, dir, "--arch x86_64 fat old")
	assert.Equal(t, []string{"fat x86_64: fat"}, r.layout())
	require.Len(t, r.Skipped, 1)
	assert.Equal(t, "old", r.Skipped[0].Path)

	out := run(t, dir, "scan", "--arch", "x86_64", "old")
	assert.Equal(t, 2, out.status)
	inOrder(t, out.stderr, "x86_64", "armv7s")
}
