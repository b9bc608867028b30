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
		methods, _, want := parseCuts(list)
		assert.Equal(t, want, inferStarts(methods, nil), name)
	}
}

// Each case gives a list as selector@IMP, with a bar where it should be cut. An IMP with no selector is another class's.
func TestWhereAListWithNoRepeatIsCut(t *testing.T) {
	for name, list := range map[string]string{
		"one category":              "a@100 b@110 c@90000",
		"ld64":                      "a@500 b@510 | c@400 | d@100 e@110",
		"a class in a library":      "a@100 b@110 @300 | c@900",
		"ld64, the class last":      "a@300 | b@100 | c@310",
		"lld, past other code":      "a@100 @200 | b@300 @400 | c@500",
		"cold methods":              "a@500 @800 b@9000 c@9010 d@520 | e@100",
		"generated methods":         "a@100 .cxx_destruct@130 b@110 c@120",
		"an order file":             "a@500 b@100 c@700 d@200 e@600",
		"an order file, in turns":   "a@90500 b@100 c@90510 d@110 e@90520",
		"folded into another class": "a@500 @100 b@100 c@520",
	} {
		methods, others, want := parseCuts(list)
		if len(want) == 1 {
			want = nil
		}
		assert.Equal(t, want, suggestedStarts(methods, others), name)
	}
}

func parseCuts(list string) (methods []objc.Method, others []uint64, starts []int) {
	starts = []int{0}
	for word := range strings.FieldsSeq(list) {
		selector, digits, isMethod := strings.Cut(word, "@")
		imp, _ := strconv.ParseUint(digits, 10, 64)
		switch {
		case !isMethod:
			starts = append(starts, len(methods))
		case selector == "":
			others = append(others, imp)
		default:
			methods = append(methods, objc.Method{Selector: selector, IMP: imp})
		}
	}
	return methods, others, starts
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
