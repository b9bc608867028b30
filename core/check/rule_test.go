package check

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/objc"
)

func TestEveryRuleIsInTheManualAndTheSchema(t *testing.T) {
	names := RuleNames()
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(names))), len(Rules))
	for _, page := range []string{"findings.md", "scan.schema.json"} {
		content, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		for _, name := range names {
			assert.Regexp(t, "[`\"]"+name+"[`\"]", string(content), page)
		}
	}
}

func TestVendorPrefixes(t *testing.T) {
	assert.IsIncreasing(t, shortWords[:])
	for selector, prefixed := range map[string]bool{
		"sd_setImageWithURL:": true, "zmColor": true, "setZMColor:": true, "_ibg_left": true, ".cxx_destruct": true,
		"left": false, "isEmpty": false, "colorWithHex:": false, "setLeft:": false, "JSONValue": false, "_left": false,
	} {
		assert.Equal(t, prefixed, hasVendorPrefix(selector), selector)
	}
}

func TestAPropertyNamesItsGetter(t *testing.T) {
	for attributes, want := range map[string]struct {
		getter  string
		dynamic bool
	}{
		`T@"NSString",C,N`: {"open", false}, "TB,N,GisOpen": {"isOpen", false}, "Tq,D,N": {"open", true}, "T{Pair<A,D>=qq},N": {"open", false},
	} {
		getter, dynamic := getterOf(objc.Property{Name: "open", Attributes: attributes})
		assert.Equal(t, want.getter, getter, attributes)
		assert.Equal(t, want.dynamic, dynamic, attributes)
	}
}
