package view_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/text"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

func openExample(t *testing.T, example string, postponeCode bool) *view.Session {
	t.Helper()
	scan, err := core.Open(t.Context(), []core.Source{{FS: examples.FS, Path: example}}, core.Options{PostponeCode: postponeCode})
	require.NoError(t, err)
	return view.New(scan)
}

func TestCodeReadInStepsGivesTheSameReport(t *testing.T) {
	report := func(session *view.Session) string {
		json, err := session.View("", text.English).Report(view.ReportRequest{Format: "json"})
		require.NoError(t, err)
		return json
	}
	for _, example := range []string{examples.Hooked, examples.Zoo} {
		session, pauses := openExample(t, example, true), 0
		before := report(session)
		for ; session.ReadSomeCode(); pauses++ {
			assert.Equal(t, before, report(session), "during a pause in %s", example)
		}
		assert.Positive(t, pauses, example)
		assert.NotEqual(t, before, report(session), example)
		assert.Equal(t, report(openExample(t, example, false)), report(session), example)
	}
}

func TestClosingEndsAnUnfinishedReading(t *testing.T) {
	session := openExample(t, examples.Hooked, true)
	require.True(t, session.ReadSomeCode())
	session.Close()
	assert.True(t, session.Scan.CodePostponed())
}
