package compare

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/check"
	"catscan/core/read/input"
)

func TestWhatAnAcceptedFindingCovers(t *testing.T) {
	owned := func(category string) Identity { return Identity{Owner: "Cart(" + category + ")", holder: "Cart"} }
	a, b, c, unknown := owned("A"), owned("B"), owned("C"), Identity{List: "Cart", holder: "Cart"}
	for name, test := range map[string]struct {
		was, is  []Identity
		severity string
		change   string
	}{
		"the same":            {[]Identity{a, b}, []Identity{a, b}, "warning", ""},
		"losers swap":         {[]Identity{a, b, c}, []Identity{a, c, b}, "warning", ""},
		"a loser leaves":      {[]Identity{a, b, c}, []Identity{a, c}, "warning", ""},
		"owners become known": {[]Identity{unknown, unknown}, []Identity{a, b}, "warning", ""},
		"less severe":         {[]Identity{a, b}, []Identity{a, b}, "note", ""},
		"another winner":      {[]Identity{a, b}, []Identity{b, a}, "warning", "The winner has changed"},
		"a further loser":     {[]Identity{a, b}, []Identity{a, b, c}, "warning", "did not have before"},
		"owners are lost":     {[]Identity{a, b}, []Identity{unknown, unknown}, "warning", "now its owner is unknown"},
		"more severe":         {[]Identity{a, b}, []Identity{a, b}, "error", "more severe"},
	} {
		change := Fingerprint{Severity: "warning", Definitions: test.was}.change(Fingerprint{Severity: test.severity, Definitions: test.is})
		assert.Equal(t, test.change == "", change.IsZero(), name)
		assert.Contains(t, change.Error(), test.change, name)
	}
}

func TestUnreadFilesAreAcceptedOnlyIfSomethingWasRead(t *testing.T) {
	unread := input.LeftOut{Unread: []input.Notice{{Path: "old"}, {Path: "new"}}}
	review := &Review{Build: Build{Results: []*check.Result{{}}, LeftOut: unread}}
	review.acceptUnread([]string{"old", "gone"})
	assert.Equal(t, []input.Notice{{Path: "new"}}, review.Unread)
	assert.Equal(t, []input.Notice{{Path: "old"}}, review.AcceptedUnread)
	assert.Equal(t, []string{"gone"}, review.StaleUnread)

	review = &Review{Build: Build{LeftOut: unread}}
	review.acceptUnread([]string{"old", "new"})
	assert.Len(t, review.Unread, 2)
}

func TestADamagedBaselineNamesItsFault(t *testing.T) {
	const head = `{"format": "catscan-baseline", `
	for data, fault := range map[string]string{
		`{"schema": 1}`:                              "not a catscan baseline",
		head + "\n<<<<<<< HEAD":                      "damaged at line 2",
		head + `"version": 99, "findings": {}}`:      "update catscan",
		head + `"version": 1, "findings": [{}, {}]}`: "finding 1 of the baseline lacks",
	} {
		_, err := ParseBaseline([]byte(data))
		assert.ErrorContains(t, err, fault)
	}
}
