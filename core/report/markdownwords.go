package report

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// quoteActiveWords puts each word that a renderer might act on in a code span, without the punctuation that follows it.
func quoteActiveWords(sentence string) string {
	var out strings.Builder
	out.Grow(len(sentence) + len(sentence)/8)
	for bracketed := strings.LastIndexByte(sentence, ']'); sentence != ""; {
		size := wordLength(sentence, bracketed)
		name := strings.TrimRight(sentence[:size], ".,;")
		if isActive(name) {
			out.WriteString(codeSpan(name))
		} else {
			out.WriteString(name)
		}
		_, separator := utf8.DecodeRuneInString(sentence[size:])
		size += separator
		out.WriteString(sentence[len(name):size])
		sentence, bracketed = sentence[size:], bracketed-size
	}
	return out.String()
}

// wordLength runs to a space or a Chinese character, but takes -[Class selector] whole. The last "]" is at lastBracket.
func wordLength(sentence string, lastBracket int) (at int) {
	for at < len(sentence) {
		r, size := utf8.DecodeRuneInString(sentence[at:])
		switch {
		case r == ' ' || r >= utf8.RuneSelf && isChinese(r):
			return at
		case (r == '-' || r == '+') && at < lastBracket && sentence[at+1] == '[':
			size = strings.IndexByte(sentence[at:], ']') + 1
		}
		at += size
	}
	return at
}

func isChinese(r rune) bool {
	return unicode.Is(unicode.Han, r) || strings.ContainsRune("“”、。", r) || r >= 0xff00 && r <= 0xffef
}

// isActive finds markup, what GitHub turns into a mention, a link or an emoji, Class(Category), and what would start a list.
func isActive(word string) bool {
	firstColon := -1
	for i := range len(word) {
		switch word[i] {
		case '[', ']', '\\', '`', '*', '_', '<', '>', '&', '|', '~', '#', '$', '@':
			return true
		case ':':
			if firstColon < 0 {
				firstColon = i
			}
			if i > firstColon+1 || strings.HasPrefix(word[i:], "://") {
				return true
			}
		case '.':
			if i >= 3 && strings.EqualFold(word[i-3:i], "www") {
				return true
			}
		case '(':
			if i > 0 && word[i-1] < utf8.RuneSelf && (unicode.IsLetter(rune(word[i-1])) || unicode.IsDigit(rune(word[i-1]))) {
				return true
			}
		}
	}
	return word != "" && strings.Trim(word, "-+") == ""
}
