package code_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/objc"
	"catscan/internal/fixture"
)

// eachBuild compiles a source in several ways, and checks the swizzles of each object and each stripped image.
func eachBuild(t *testing.T, source string, check func(t *testing.T, p program, found []string, swizzling objc.Swizzling)) {
	t.Helper()
	for _, setup := range []string{
		"target arm64 ios 16.0; CFLAGS=(-Os -fobjc-arc)", "target arm64 ios 12.0; CFLAGS=(-O0 -fobjc-arc); LD=lld", "target arm64 ios 16.0; CFLAGS=(-O2); LD=lld",
		"target arm64e ios 16.0; CFLAGS=(-Os)", "target arm64_32 watchos 9.0; CFLAGS=(-Os)",
		"target x86_64 macos 13.0; CFLAGS=(-Os -fobjc-arc)", "target x86_64 macos 10.14; CFLAGS=(-O0)",
	} {
		t.Run(setup, func(t *testing.T) {
			t.Parallel()
			dir := fixture.Build(t, setup+`
				occ A.o "$ROOT/testdata/src/`+source+`" "${CFLAGS[@]}"; dylib linked A.o -undefined dynamic_lookup; strip linked`)
			for _, name := range []string{"linked", "A.o"} {
				p := open(t, dir, name)
				swizzling := p.FindSwizzles()
				var found []string
				for _, s := range swizzling.Swizzles {
					kind := [...]string{objc.Exchange: "exchange", objc.AddOrExchange: "add", objc.SetImplementation: "set", objc.Replace: "replace"}[s.Kind]
					target := objc.MethodName(s.Target.Side, s.Target.Class.Name, "", s.Target.Selector)
					found = append(found, fmt.Sprintf("%s %s %q load=%t keeps=%t", kind, target, s.With.Selector, s.AtLoad, s.KeepsOriginal))
				}
				check(t, p, found, swizzling)
			}
		})
	}
}

func TestSwizzlesAreFollowed(t *testing.T) {
	eachBuild(t, "swizzles.m", func(t *testing.T, p program, found []string, swizzling objc.Swizzling) {
		assert.Equal(t, []string{
			`exchange -[UIView direct] "zz_direct" load=true keeps=true`,
			`exchange -[UIView backwards] "zz_backwards" load=true keeps=true`,
			`add -[UIView once] "zz_once" load=true keeps=true`,
			`add +[UIColor meta] "zz_meta" load=true keeps=true`,
			`exchange -[UIImageView method] "zz_method" load=true keeps=true`,
			`set -[Named kept] "" load=true keeps=true`,
			`replace -[UIView lost] "" load=true keeps=false`,
			`add -[UIView async] "zz_async" load=false keeps=true`,
			`exchange +[UIView later] "zz_later" load=false keeps=true`,
		}, found, p.image.Path)
		var dynamic []uint64
		for _, category := range p.image.Categories {
			for _, method := range category.Methods[objc.Instance].Entries() {
				if method.Selector == "dynamic" {
					dynamic = append(dynamic, method.IMP)
				}
			}
		}
		assert.Equal(t, dynamic, swizzling.Unfollowed, p.image.Path)
	})
}

func TestFlagsAndStackArgumentsAreFollowedIntoHelpers(t *testing.T) {
	eachBuild(t, "swizzle-helpers.m", func(t *testing.T, p program, found []string, swizzling objc.Swizzling) {
		assert.Equal(t, []string{
			`exchange -[UIView no] "zz_no" load=true keeps=true`,
			`exchange +[UIView yes] "zz_yes" load=true keeps=true`,
			`replace -[UIView queuedNo] "" load=true keeps=false`,
			`replace +[UIView queuedYes] "" load=true keeps=false`,
			`exchange -[UIView stacked] "zz_stacked" load=true keeps=true`,
			`exchange -[UIView own] "zz_own" load=true keeps=true`,
		}, found, p.image.Path)
		assert.Empty(t, swizzling.Unfollowed, p.image.Path)
	})
}
