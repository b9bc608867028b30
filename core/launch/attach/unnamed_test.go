package attach

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Each case gives a list as selector@IMP, with a bar where it should be cut.
func TestWhereAStrippedListIsCut(t *testing.T) {
	for name, list := range map[string]string{
		"ld64":                        "a@500 x@510 | b@400 | c@300 x@310 | d@100 e@110",
		"ld64, the class linked last": "a@300 x@310 | x@200 b@210 | c@900",
		"a class far behind":          "x@100 | a@90000 x@90010 b@90020",
		"lld, with no gaps":           "a@200 x@210 b@220 | x@230 c@240 | d@100",
		"an order file":               "a@500 b@100 x@700 c@200 d@600 | e@300 x@400",
		"folded code":                 "a@200 x@210 | x@210 b@220",
	} {
		var methods []objc.Method
		want := []int{0}
		for word := range strings.FieldsSeq(list) {
			selector, digits, isMethod := strings.Cut(word, "@")
			if !isMethod {
				want = append(want, len(methods))
				continue
			}
			imp, _ := strconv.ParseUint(digits, 10, 64)
			methods = append(methods, objc.Method{Selector: selector, IMP: imp})
		}
		assert.Equal(t, want, inferStarts(methods), name)
	}
}

func TestAnInferredCutChangesNoOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lists := func() (lists objc.Lists) {
		list := &objc.MethodList{}
		for range random.IntN(12) {
			list.Methods = append(list.Methods, objc.Method{Selector: strconv.Itoa(random.IntN(15)), IMP: random.Uint64N(20000)})
		}
		lists.Methods[objc.Instance] = list
		return lists
	}
	for range 500 {
		class := &dyld.Class{Def: &objc.Class{Lists: lists()}}
		for range random.IntN(4) {
			class.Categories = append(class.Categories, &objc.Category{Name: "Holder", Lists: lists()})
		}
		unmerger := NewUnmerger(Owners{})
		cut := unmerger.CutUnnamed(class)
		assert.Equal(t, allMethods(class), allMethods(cut))
		assert.Empty(t, NewTable(SearchOrder(cut, objc.Instance), objc.Instance).ListsWithDuplicates())
		for part, from := range unmerger.Cuts {
			for i, index := range from.Indexes {
				assert.Equal(t, from.From.Methods[index], part.Methods[i])
			}
		}
	}
}
