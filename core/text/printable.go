package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out whatever in a name could steer a terminal or a CI runner,
// reorder the text around it or break a document: control and format characters,
// invalid UTF-8, and the marks that start a runner's commands. Markup is left for
// each output format to escape.
func Printable(name string) string { return withoutLogCommands(withoutControls(name)) }

func withoutControls(name string) string {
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

// withoutLogCommands breaks up "##", which GitHub, Azure and TeamCity obey anywhere in a
// line, and a "::" that starts a word, which GitHub obeys if the word starts a line.
// A selector such as "move::" and a C++ name stay as they are.
func withoutLogCommands(name string) string {
	name = strings.ReplaceAll(name, "##", `#\x23`)
	if !strings.Contains(name, "::") {
		return name
	}
	var out strings.Builder
	startsWord := true
	for i, r := range name {
		if startsWord && strings.HasPrefix(name[i:], "::") {
			out.WriteString(`\x3a`)
		} else {
			out.WriteRune(r)
		}
		startsWord = unicode.IsSpace(r)
	}
	return out.String()
}
