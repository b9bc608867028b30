package origin

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

func TestObjectNamesLoseTheirFolders(t *testing.T) {
	for written, want := range map[string]string{
		"/build/V1.o": "V1.o", "/a/libAds.a(V2.o)": "libAds.a(V2.o)", "/a/libAds.a[3](V2.o)": "libAds.a(V2.o)",
		"/My App (old)/V1.o": "V1.o", "": "",
	} {
		assert.Equal(t, want, objectName(written), written)
	}
}

func TestTheOwnerComesFromTheSymbolsAtTheIMP(t *testing.T) {
	list := &objc.MethodList{Methods: []objc.Method{{Selector: "left"}}}
	for name, test := range map[string]struct {
		holder, symbols string
		want            objc.Owner
	}{
		"stripped":                     {"A", "", objc.Owner{}},
		"the class itself":             {"", "-[UIView left]", objc.Owner{Known: true}},
		"merged under another name":    {"A", "-[UIView(B) left]", objc.Owner{Known: true, Category: "B"}},
		"folded with another selector": {"A", "-[UIView(A) top]", objc.Owner{}},
		"folded, and the list decides": {"B", "-[UIView(A) left],-[UIView(B) left]", objc.Owner{Known: true, Category: "B"}},
		"folded, and nothing decides":  {"C", "-[UIView(A) left],-[UIView(B) left]", objc.Owner{Candidates: []string{"-[UIView(A) left]", "-[UIView(B) left]"}}},
	} {
		ref := methodRef{Class: "UIView", List: list}
		if test.holder != "" {
			ref.Holder = &objc.Category{Name: test.holder}
		}
		var symbols []macho.Symbol
		for symbol := range strings.SplitSeq(test.symbols, ",") {
			symbols = append(symbols, macho.Symbol{Name: symbol})
		}
		assert.Equal(t, test.want, ownerFromSymbols(&ref, symbols), name)
	}
}

func TestASymbolThatOneObjectHasTwiceIsMisfiled(t *testing.T) {
	symbol := macho.Symbol{Name: "-[UIView(A) left]", Object: "A.o", Source: "A.m"}
	symbols := withoutMisfiledObjects([]uint64{0x20, 0x10}, [][]macho.Symbol{{symbol}, {symbol}})
	assert.Equal(t, "A.o", symbols[1][0].Object)
	assert.Empty(t, symbols[0][0].Object)
}
