package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// The two patterns say what is wanted. They are too slow for the report itself.
func TestActiveWordsAreThoseOfThePatterns(t *testing.T) {
	word := regexp.MustCompile(`(?:[-+]\[[^\]]*\]|[^ \p{Han}“”、。\x{ff00}-\x{ffef}])+`)
	active := regexp.MustCompile("[][\\\\`*_<>&|~#$@]" + `|://|(?i:www\.)|:.+:|\w\(|^[-+]+$`)
	pieces := strings.Split("a|7|é|类|。|（| | |-|+|-[|+[|]|[|:|://|(|.|,|wWw|`|_|@", "|")
	sentences := rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 12)
	for seed := range 5000 {
		sentence := strings.Join(sentences.Example(seed), "")
		want := word.ReplaceAllStringFunc(sentence, func(word string) string {
			if name := strings.TrimRight(word, ".,;"); active.MatchString(name) {
				return codeSpan(name) + word[len(name):]
			}
			return word
		})
		require.Equal(t, want, quoteActiveWords(sentence), "of %q", sentence)
	}
}
