package compare

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/check"
	"catscan/core/read/input"
)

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

func TestReasonsOutliveARewrite(t *testing.T) {
	const line = `{"process":"Old","rule":"collision","subject":"-[Cart total]","severity":"warning","reason":"Pay <2> & Ads agree"}`
	for name, earlier := range map[string]string{
		"whole":            `{"format": "catscan-baseline", "version": 1, "findings": [` + line + `]}`,
		"a merge conflict": "{\"format\": \"catscan-baseline\",\n<<<<<<< HEAD\n    " + line + ",\r\n=======\n",
	} {
		b := &Baseline{processes: []string{"Shop"}, Findings: []Entry{
			{Process: "Shop", Rule: "collision", Subject: "-[Cart total]"}, {Process: "Shop", Rule: "collision", Subject: "-[Cart count]"},
		}}
		b.KeepReasons([]byte(earlier))
		assert.Contains(t, string(b.Bytes()), `"reason":"Pay <2> & Ads agree"`, name)
		assert.Empty(t, b.Findings[1].Reason, name)
	}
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
