package fuzz

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// FuzzNames covers the strings that are parsed further: type encodings, Swift names and method symbols.
func FuzzNames(f *testing.F) {
	for _, seed := range []string{
		"v24@0:8@16", `@"NSString<Named>"16@0:8`, "{CGRect={CGPoint=dd}{CGSize=dd}}16@0:8", "Vv40@0:8r^{?=b3[4(u=ic)]}16@?<v@?>24Ajd32",
		"_TtC4Shop4Cart", "_TtCC4Shop4Cart4Item", "_TtC4ShopP33_0123456789ABCDEF0123456789ABCDEF6Secret",
		"_$sSo6UIViewC4ShopE4leftSdvgTo", "_$s7ShopKit0A4CartC3AdsE5totalSiyFTo", "-[UIView(Layout) setLeft:]", "-[A b].llvm.15", "-[A b]0",
		"_$s4Shop007Caf_dmaC3AdsE5totalSiyFTo", "_$sSo6UIViewC4ShopE5BadgeC4leftSdvgTo",
	} {
		f.Add(seed, "i16@0:8")
	}
	f.Fuzz(func(t *testing.T, name, other string) {
		frugal(t)
		for _, pointerSize := range []int{4, 8} {
			selector := strings.Repeat(":", len(other)%3)
			a := objc.ParseSignature(objc.Method{Selector: selector, Types: name}, pointerSize)
			b := objc.ParseSignature(objc.Method{Selector: selector, Types: other}, pointerSize)
			require.Equal(t, -1, a.FirstDifference(a))
			require.Equal(t, a.FirstDifference(b), b.FirstDifference(a))
		}
		if readable := macho.ReadableName(name); !strings.HasPrefix(name, "_Tt") {
			require.Equal(t, name, readable)
		}
		macho.SwiftOwner(name)
		if side, class, _, selector, ok := objc.ParseMethodName(name); ok {
			require.True(t, strings.HasPrefix(name, side.Sign()+"["+class) && (strings.HasSuffix(name, selector+"]") || strings.Contains(name, selector+"].")))
		}
	})
}
