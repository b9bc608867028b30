package check

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// The encodings are clang's for arm64. Position 0 is the return value.
func TestSignaturesDifferOnlyWhereValuesTravelDifferently(t *testing.T) {
	for name, test := range map[string]struct {
		types    []string
		position int
	}{
		"equal":                       {[]string{"v24@0:8@16", "v24@0:8@16"}, -1},
		"signed and unsigned":         {[]string{"v24@0:8q16", "v24@0:8Q16"}, -1},
		"an object and a block":       {[]string{"v24@0:8@16", "v24@0:8@?16"}, -1},
		"returns an object or double": {[]string{"@24@0:8@16", "d24@0:8@16"}, 0},
		"takes an object or integer":  {[]string{"v24@0:8@16", "v24@0:8q16"}, 1},
		"int and long":                {[]string{"v20@0:8i16", "v24@0:8q16"}, 1},
		"the third one differs":       {[]string{"v24@0:8@16", "v24@0:8@16", "v24@0:8d16"}, 1},
		"an unreadable one is first":  {[]string{"v32@0:816", "v24@0:8@16", "v24@0:8d16"}, 1},
		"an unreadable one agrees":    {[]string{"v24@0:8@16", "v32@0:816"}, -1},
	} {
		list := attach.List{MethodList: &objc.MethodList{}, Image: &objc.Image{Header: objc.Header{PointerSize: 8}}}
		for _, types := range test.types {
			list.Methods = append(list.Methods, objc.Method{Selector: "take:", Types: types})
		}
		assert.Equal(t, test.position, firstMismatch(origin.ListDefinitions(nil, objc.Instance, []attach.List{list})), name)
	}
}
