package input

import (
	"testing"
	"testing/fstest"

	"catscan/core/text"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSniff(t *testing.T) {
	for head, want := range map[string]format{
		"\xcf\xfa\xed\xfe\x0c\x00\x00\x01": formatMachO,
		"\xce\xfa\xed\xfe\x0c\x00\x00\x00": formatMachO,
		"\xca\xfe\xba\xbe\x00\x00\x00\x02": formatFat,
		"\xca\xfe\xba\xbe\x00\x00\x00\x34": formatUnknown, // a Java 8 class
		"\xfe\xed\xfa\xce\x00\x00\x00\x12": formatBigEndian,
		"!<arch>\n#1/20":                   formatArchive,
		"PK\x03\x04\x14\x00":               formatZip,
		"\xde\xc0\x17\x0b":                 formatBitcode,
		"# Path: /build/App\n":             formatLinkMap,
		"\xef\xbb\xbf\n {":                 formatJSON, // UTF-8 with a byte order mark
		"\xff\xfe{\x00":                    formatJSON, // UTF-16
		"```json\n{\"catscanScene\": 1":    formatJSON,
		"// some source code":              formatUnknown,
		"":                                 formatUnknown,
	} {
		assert.Equal(t, want, sniff([]byte(head)), "%q", head)
	}
}

func TestAFileNamedLikeCodeIsNeverSkippedSilently(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\n"
	elfArchive := "!<arch>\n" + "a.o/            0           0     0     644     8         `\n" + "\x7fELF\x02\x01\x01\x00"
	for _, c := range []struct{ location, content, problem string }{
		{"libA.a", pointer, "unread.lfs"},
		{"A.framework/A", "", "unread.empty"},
		{"A.app/Contents/MacOS/A", "\x01\x02", "unread.notMachO"},
		{"picture.png", pointer, ""},
		{"A.app/A", "#!/bin/sh\n", ""},
		{"A.framework/A", "Versions/Current/A", ""},
		{"android/libA.a", elfArchive, ""},
	} {
		files := fstest.MapFS{c.location: {Data: []byte(c.content)}}
		set, err := Open(t.Context(), []Source{{files, "."}}, nil)
		require.NoError(t, err)
		var problem text.Message
		if file := set.At(c.location); file != nil {
			problem = file.Problem
		}
		assert.Equal(t, text.New(c.problem).Error(), problem.Error(), c.location)

		set, err = Open(t.Context(), []Source{{files, c.location}}, nil)
		require.NoError(t, err)
		assert.False(t, set.At(c.location).Problem.IsZero(), "%s is reported when the user names it", c.location)
	}
}
