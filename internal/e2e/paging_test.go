package e2e

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core"
	"catscan/core/text"
	"catscan/core/ui/view"
	"catscan/internal/fixture"
)

func TestThePageListsSameCodeAPageAtATime(t *testing.T) {
	t.Parallel()
	dir := fixture.Build(t, "A.o: "+numbered(25, "C%[1]d; C%[1]d(A) -go=1; C%[1]d(B) -go=1;")+" Last\napp App A.o")
	scan, err := core.Open(t.Context(), []core.Source{{FS: os.DirFS(dir), Path: "App.app"}}, core.Options{})
	require.NoError(t, err)
	defer scan.Close()
	page := view.New(scan).View("", text.English)
	first := page.Findings(view.FindingsRequest{SameCode: true})
	assert.Len(t, first.SameCodeGroups, 20)
	assert.Equal(t, "Show more (5)", first.MoreSameCode)
	whole := page.Findings(view.FindingsRequest{SameCode: true, Longer: []string{"sameCode"}})
	assert.Len(t, whole.SameCodeGroups, 25)
	assert.Empty(t, whole.MoreSameCode)
}
