package macho

import (
	"strconv"
	"strings"
)

const classSymbolPrefix = "_OBJC_CLASS_$_"

// classNameOfSymbol gives the readable name in the symbol of a class or of a
// Swift class's metadata or stub. Any other symbol comes back as it is.
func classNameOfSymbol(symbol string) string {
	if name, ok := strings.CutPrefix(symbol, classSymbolPrefix); ok {
		return ReadableName(name)
	}
	if context, ok := parseSwiftSymbol(symbol); ok && len(context.types) > 0 {
		name := context.module + "." + strings.Join(context.types, ".")
		if context.extension != "" { // the registered name starts with the module that extends the outer type
			return context.extension + "." + name
		}
		return name
	}
	return symbol
}

func protocolNameOfSymbol(symbol string) string {
	if _, name, ok := strings.Cut(symbol, "PROTOCOL_$_"); ok {
		return ReadableName(name)
	}
	return symbol
}

// ReadableName turns the name that a Swift class or protocol is registered
// under, such as _TtC4Shop4Cart, into Shop.Cart. Other names stay as they are.
func ReadableName(name string) string {
	rest, ok := strings.CutPrefix(name, "_Tt")
	if !ok {
		return name
	}
	// One letter for each level of nesting comes first, then the module and the levels.
	s := demangler{rest: strings.TrimLeft(rest, "CVOPE")}
	var parts []string
	if s.accept("s") {
		parts = append(parts, "Swift")
	}
	for s.rest != "" && s.rest != "_" {
		if s.accept("P") { // the file's hash, before a private type
			s.plainIdentifier()
		}
		s.rest = strings.TrimLeft(s.rest, "CVO") // the type that an extension extends
		part, ok := s.plainIdentifier()
		if !ok {
			return name
		}
		parts = append(parts, part)
	}
	if len(parts) < 2 {
		return name
	}
	return strings.Join(parts, ".")
}

// SwiftOwner reads the symbol of a Swift method: the module that defines it,
// and whether it does so in an extension of another module's class.
func SwiftOwner(symbol string) (module string, extension, ok bool) {
	context, ok := parseSwiftSymbol(symbol)
	if context.extension != "" {
		return context.extension, context.extended == len(context.types), ok
	}
	return context.module, false, ok && context.module != importedModule
}

// importedModule is where Swift puts the classes of Objective-C.
const importedModule = "__C"

// swiftContext is the start of a mangled symbol: the type that it belongs to.
type swiftContext struct {
	module string
	types  []string
	// extension is the module that extends the type, if the symbol is in an extension. It extends
	// the first few types, as many as extended says. Any further one is declared in the extension.
	extension string
	extended  int
}

func parseSwiftSymbol(symbol string) (swiftContext, bool) {
	s := demangler{rest: strings.TrimPrefix(symbol, "_")}
	if !s.accept("$s") && !s.accept("$S") && !s.accept("_T0") {
		return swiftContext{}, false
	}
	context, ok := swiftContext{module: importedModule}, true
	if !s.accept("So") {
		context.module, ok = s.name()
	}
	for ok {
		name, more := s.name()
		if !more {
			break
		}
		s.skipPrivateMark()
		switch {
		case s.accept("C"), s.accept("V"), s.accept("O"):
			context.types, s.earlier = append(context.types, name), append(s.earlier, "")
		case s.accept("E"):
			context.extension, context.extended = name, len(context.types)
		default:
			return context, true
		}
	}
	return context, ok
}

// demangler is a cursor over a mangled name.
type demangler struct {
	rest string
	// words are the parts of earlier identifiers, which later ones repeat by letter.
	words []string
	// earlier are the whole identifiers so far, which later ones repeat by letter too. A type takes a letter, and is empty here.
	earlier []string
}

// name reads an identifier, or the repeat of one: the class Kit of the module Kit is 3KitAAC.
func (s *demangler) name() (string, bool) {
	if len(s.rest) >= 2 && s.rest[0] == 'A' && isUpper(s.rest[1]) && int(s.rest[1]-'A') < len(s.earlier) {
		name := s.earlier[s.rest[1]-'A']
		s.rest = s.rest[2:]
		return name, name != ""
	}
	name, ok := s.identifier()
	s.earlier = append(s.earlier, name)
	return name, ok
}

func (s *demangler) accept(prefix string) (ok bool) {
	s.rest, ok = strings.CutPrefix(s.rest, prefix)
	return ok
}

// skipPrivateMark passes the file's hash that follows the name of a private type.
func (s *demangler) skipPrivateMark() {
	ahead := demangler{rest: s.rest}
	if _, ok := ahead.plainIdentifier(); ok && ahead.accept("LL") {
		s.rest = ahead.rest
	}
}

// plainIdentifier reads a length and that many bytes.
func (s *demangler) plainIdentifier() (string, bool) {
	body := strings.TrimLeft(s.rest, "0123456789")
	length, err := strconv.Atoi(s.rest[:len(s.rest)-len(body)])
	if err != nil || s.rest[0] == '0' || length > len(body) {
		return "", false
	}
	s.rest = body[length:]
	return body[:length], true
}

// identifier also reads the form that starts with 0 and repeats earlier words. A lower-case letter stands for each
// repeated word, and a capital for the last one.
func (s *demangler) identifier() (string, bool) {
	if s.accept("00") { // a name that is not ASCII, which stays in Punycode here
		if digits := len(s.rest) - len(strings.TrimLeft(s.rest, "0123456789")); strings.HasPrefix(s.rest[digits:], "_") {
			s.rest = s.rest[:digits] + s.rest[digits+1:]
		}
		return s.plainIdentifier()
	}
	var name strings.Builder
	for reusing := s.accept("0"); ; {
		for reusing && s.rest != "" && isLetter(s.rest[0]) {
			index := int(s.rest[0]|0x20) - 'a'
			if index >= len(s.words) {
				return "", false
			}
			name.WriteString(s.words[index])
			reusing, s.rest = !isUpper(s.rest[0]), s.rest[1:]
			if !reusing && s.accept("0") {
				return name.String(), true
			}
		}
		part, ok := s.plainIdentifier()
		if !ok || name.Len() > maxName {
			return "", false
		}
		s.learnWords(part)
		name.WriteString(part)
		if !reusing {
			return name.String(), true
		}
	}
}

// learnWords splits an identifier into words, at underscores and where capitals begin. A word does not start with a
// digit, and has at least two characters.
func (s *demangler) learnWords(part string) {
	start := -1
	for i := 0; i <= len(part); i++ {
		if start >= 0 && (i == len(part) || part[i] == '_' || isUpper(part[i]) && !isUpper(part[i-1])) {
			if i-start >= 2 && len(s.words) < 26 {
				s.words = append(s.words, part[start:i])
			}
			start = -1
		}
		if start < 0 && i < len(part) && part[i] != '_' && (part[i] < '0' || part[i] > '9') {
			start = i
		}
	}
}

func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isUpper(c &^ 0x20) }
