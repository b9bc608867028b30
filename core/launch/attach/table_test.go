package attach

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/objc"
)

func listsOf(selectors ...string) (lists []List) {
	for _, words := range selectors {
		list := &objc.MethodList{}
		for selector := range strings.FieldsSeq(words) {
			list.Methods = append(list.Methods, objc.Method{Selector: selector})
		}
		lists = append(lists, List{MethodList: list})
	}
	return lists
}

func TestTheFirstEntryInSearchOrderWins(t *testing.T) {
	table := NewTable(listsOf("eat play eat", "run play"), objc.Instance)
	assert.Equal(t, []string{"eat", "play"}, table.Colliding)
	assert.Equal(t, []Place{{0, 0}, {0, 2}}, table.Places("eat"))
	assert.Equal(t, []Place{{0, 1}, {1, 1}}, table.Places("play"))
	assert.Equal(t, []Place{{1, 0}}, table.Places("run"))
	assert.Empty(t, table.Places("sleep"))
	assert.Equal(t, []Entry{{table.Lists[0], 0}, {table.Lists[0], 1}, {table.Lists[1], 0}}, slices.Collect(table.Winners()))
}

func TestOnlyTheClassMethodLoadIsNeverLookedUp(t *testing.T) {
	lists := listsOf("load", "load")
	assert.True(t, NewTable(lists, objc.Instance).Collides("load"))
	assert.False(t, NewTable(lists, objc.Meta).Collides("load"))
	assert.Empty(t, NewTable(lists, objc.Meta).Entries("load"))
}

func TestSelectorsWithOneDigestStayApart(t *testing.T) {
	a, b := "theFirstBytesAaaaaaTheMiddleOfItAaaaaaaaaaTheEndOf", "theFirstBytesBaaaaaTheMiddleOfItAaaaaaaaaaTheEndOf"
	require.Equal(t, objc.DigestOf(a), objc.DigestOf(b))
	methods := []objc.Method{{Selector: a}, {Selector: b}, {Selector: b}, {Selector: a}}
	table := NewTable([]List{{MethodList: &objc.MethodList{Methods: methods}}}, objc.Instance)
	for index, selector := range []string{a, b} {
		winner, _ := table.Winner(selector)
		assert.Equal(t, index, winner.Index)
	}
	_, defined := table.Winner(strings.Replace(a, "A", "C", 1))
	assert.False(t, defined)
}
