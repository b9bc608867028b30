package report

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/text"
)

func TestProseWrapsChineseByColumns(t *testing.T) {
	var out strings.Builder
	terminal := newTerminal(&out, Options{Width: 12})
	terminal.prose(0, text.Plain("一二三 四五六 ab"))
	require.NoError(t, terminal.Flush())
	assert.Equal(t, "一二三\n  四五六 ab\n", out.String())
}
