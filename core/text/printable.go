package text

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Printable spells out whatever in a name could steer a terminal, reorder the
// text around it or break a document: control and format characters and
// invalid UTF-8. Markup is left for each output format to escape.
func Printable(name string) string {
	if !strings.ContainsFunc(name, unprintable) {
		return name
	}
	var out strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if unprintable(r) {
			quoted := strconv.QuoteToASCII(name[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(name[:size])
		}
		name = name[size:]
	}
	return out.String()
}

func unprintable(r rune) bool {
	return r < ' ' || r > '~' && (r == utf8.RuneError || !strconv.IsGraphic(r))
}
