package playground

import (
	"slices"
	"strings"
	"unicode"
)

// statements cuts pasted Objective-C, or a plain list, into one line for each declaration or directive. Comments,
// preprocessor lines, attribute macros, initial values and all that is in braces are dropped. Line breaks are not
// needed, since a one-line field may have lost them.
func statements(source string) []string {
	// A web page indents code with no-break spaces, a file may start with a byte order mark, and a backslash joins two lines.
	s := splitter{rest: strings.NewReplacer("\u00a0", " ", "\ufeff", "", "\\\n", " ", "\\\r\n", " ").Replace(source)}
	for s.rest != "" {
		s.step()
	}
	s.cut()
	return s.lines
}

type splitter struct {
	rest  string
	line  []byte
	lines []string
	// depth counts the open parentheses and brackets.
	depth int
}

func (s *splitter) step() {
	first := s.rest[0]
	switch {
	case s.skipComment():
		s.space()
	case first == '#':
		s.skipPreprocessorLine()
	case first == '{':
		s.skipGroup('{', '}')
		s.cut()
	case first == '=' && s.depth == 0 && !s.inMethod():
		s.skipInitialValue()
	case first == ';', first == '\n' && s.depth == 0 && !s.continues():
		s.rest = s.rest[1:]
		s.cut()
	case first <= ' ':
		s.rest = s.rest[1:]
		s.space()
	case s.skipMacro():
	default:
		if s.startsAnother(first) {
			s.cut()
		}
		s.depth = max(s.depth+strings.Count("([", s.rest[:1])-strings.Count(")]", s.rest[:1]), 0)
		s.line, s.rest = append(s.line, first), s.rest[1:]
	}
}

func (s *splitter) cut() {
	if line := strings.Trim(strings.TrimSuffix(strings.TrimSpace(string(s.line)), "..."), ", "); line != "" {
		s.lines = append(s.lines, line)
	}
	s.line, s.depth = s.line[:0], 0
}

func (s *splitter) space() {
	if !s.afterSpace() {
		s.line = append(s.line, ' ')
	}
}

func (s *splitter) afterSpace() bool { return len(s.line) == 0 || s.line[len(s.line)-1] == ' ' }

func (s *splitter) inMethod() bool { return len(s.line) > 0 && (s.line[0] == '-' || s.line[0] == '+') }

// startsAnother reports whether a character begins the next declaration.
func (s *splitter) startsAnother(first byte) bool {
	const longestKind = 20
	switch {
	case s.depth > 0 || len(s.line) == 0:
		return false
	case first == '-' || first == '+':
		return (s.afterSpace() || s.line[len(s.line)-1] == ',') && !isSwizzle(string(s.line[:min(len(s.line), longestKind)]))
	default:
		return first == '@' || first == '<' && s.inMethod()
	}
}

// continues reports whether the next line holds more of the same method or property, or the protocols of an @interface.
func (s *splitter) continues() bool {
	next, _, _ := strings.Cut(s.rest[1:], "\n")
	next = strings.TrimSpace(next)
	if s.inMethod() {
		return strings.Contains(next, ":") && !isSwizzle(next)
	}
	line := strings.TrimSpace(string(s.line))
	if strings.HasPrefix(line, propertyKeyword) {
		return strings.Contains(next, ";") && next[0] != '<' && !isSwizzle(next)
	}
	return strings.HasPrefix(line, interfaceKeyword) && (strings.HasPrefix(next, "<") || strings.HasSuffix(line, ","))
}

func (s *splitter) skipComment() bool {
	switch {
	case strings.HasPrefix(s.rest, "//"):
		s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return r != '\n' })
	case strings.HasPrefix(s.rest, "/*"):
		_, s.rest, _ = strings.Cut(s.rest[2:], "*/")
	default:
		return false
	}
	return true
}

// skipPreprocessorLine goes to the end of the line or, where the line breaks are lost, to the next directive.
func (s *splitter) skipPreprocessorLine() {
	end := strings.IndexByte(s.rest, '\n')
	if end < 0 {
		end = strings.IndexByte(s.rest+"@", '@')
	}
	s.rest = s.rest[end:]
}

// skipInitialValue goes from a variable's equals sign to its semicolon, or else to the end of the line.
func (s *splitter) skipInitialValue() {
	for s.rest != "" && !strings.ContainsAny(s.rest[:1], ";{\n") {
		first := s.rest[0]
		s.rest = s.rest[1:]
		if first == '"' {
			s.skipLiteral(first)
		}
	}
}

// skipGroup skips from an opening character to the one that closes it.
func (s *splitter) skipGroup(opening, closing byte) {
	for depth := 0; s.rest != ""; {
		if s.skipComment() {
			continue
		}
		first := s.rest[0]
		s.rest = s.rest[1:]
		switch first {
		case '"', '\'':
			s.skipLiteral(first)
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return
		}
	}
}

func (s *splitter) skipLiteral(quote byte) {
	end := 0
	for end < len(s.rest) && s.rest[end] != quote && s.rest[end] != '\n' {
		if s.rest[end] == '\\' {
			end++
		}
		end++
	}
	s.rest = s.rest[min(end+1, len(s.rest)):]
}

// macroPrefixes begin the attribute macros of Apple's headers.
var macroPrefixes = []string{"NS_", "API_", "UI_", "UIKIT_", "CF_", "OBJC_", "SWIFT_", "FOUNDATION_", "DEPRECATED_", "UNAVAILABLE_", "__attribute__", "__deprecated", "__unused"}

// looksLikeMacro reports whether a word is in capitals and has an underscore. After a member's name, that is a project's own macro.
func looksLikeMacro(word string) bool {
	return strings.Contains(word, "_") && word == strings.ToUpper(word)
}

// skipMacro skips an attribute macro and its arguments.
func (s *splitter) skipMacro() bool {
	if s.depth > 0 || !s.afterSpace() {
		return false
	}
	after := strings.TrimLeftFunc(s.rest, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	word := s.rest[:len(s.rest)-len(after)]
	afterName := s.inMethod() && !strings.ContainsRune("-+)", rune(s.line[len(s.line)-2]))
	isKnown := slices.ContainsFunc(macroPrefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
	isMacro := isKnown && (afterName || !s.inMethod()) || afterName && looksLikeMacro(word)
	if !isMacro || strings.HasPrefix(after, ":") {
		return false
	}
	s.rest = after
	if strings.HasPrefix(after, "(") {
		s.skipGroup('(', ')')
	}
	return true
}
