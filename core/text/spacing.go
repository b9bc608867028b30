package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutInnerSpaces gives the text before and after a placeholder's value. A Chinese entry puts spaces around a
// placeholder, for a name in Latin letters. Where the value is Chinese too, they must go.
func withoutInnerSpaces(before, value, after string) (string, string) {
	if trimmed := strings.TrimSuffix(before, " "); meetInChinese(trimmed, value) {
		before = trimmed
	}
	if trimmed := strings.TrimPrefix(after, " "); meetInChinese(value, trimmed) {
		after = trimmed
	}
	return before, after
}

// meetInChinese reports whether one text ends, and the next starts, with a Chinese character or punctuation mark.
func meetInChinese(left, right string) bool {
	isChinese := func(r rune) bool { return unicode.Is(unicode.Han, r) || strings.ContainsRune("（）。，", r) }
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return isChinese(last) && isChinese(first)
}
