package scene

import (
	"slices"
	"strings"
	"unicode"

	"catscan/core/objc"
	"catscan/core/text"
)

// Entry returns the method's side and its entry in a method list. A declaration that names no type gets empty Types,
// so its signature never conflicts with another.
func (m *Method) Entry() (objc.Side, objc.Method, error) {
	entry := objc.Method{Types: m.Types, IMP: uint64(m.IMP)}
	for _, side := range objc.Sides {
		rest, signed := strings.CutPrefix(m.Name, side.Sign())
		switch {
		case !signed:
		case m.Types != "" || m.IMP != 0:
			entry.Selector = rest
			return side, entry, nil
		default:
			d := declaration{source: m.Name, rest: strings.TrimRight(rest, "; ")}
			entry.Selector, entry.Types = d.read()
			return side, entry, d.err
		}
	}
	return objc.Instance, entry, text.New("scene.badMethod", "method", m.Name)
}

// IsLoad reports whether the method is +load.
func (m *Method) IsLoad() bool {
	side, entry, _ := m.Entry()
	return objc.IsLoad(side, entry.Selector)
}

// HasLoad reports whether +load is among the methods.
func (b *Body) HasLoad() bool {
	return slices.ContainsFunc(b.Methods, func(m Method) bool { return m.IsLoad() })
}

// IsIdentifier reports whether a name is valid in source code. Dots are allowed for Swift's Module.Name.
func IsIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit([]rune(name)[0]) &&
		!strings.ContainsFunc(name, func(r rune) bool { return !inIdentifier(r) })
}

func inIdentifier(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '$' || r == '.'
}

// declaration reads what follows a method's sign: move:to:, or (void)move:(double)x to:(id)y.
type declaration struct {
	source, rest string
	typed        bool
	err          error
}

func (d *declaration) read() (selector, types string) {
	types = d.encodedType() + "@:"
	selector = d.word()
	named := IsIdentifier(selector)
	for d.accept(":") {
		selector, types = selector+":", types+d.encodedType()
		// A word is the next keyword if a colon follows it, and else the argument's name.
		keyword := d.word()
		if !strings.HasPrefix(d.rest, ":") {
			if keyword = d.word(); keyword != "" && !strings.HasPrefix(d.rest, ":") {
				named = false
			}
		}
		selector += keyword
	}
	if !named || d.rest != "" {
		d.err = text.New("scene.badMethod", "method", d.source)
	}
	if !d.typed {
		types = ""
	}
	return selector, types
}

func (d *declaration) accept(prefix string) (found bool) {
	d.rest, found = strings.CutPrefix(strings.TrimSpace(d.rest), prefix)
	return found
}

func (d *declaration) word() string {
	start := strings.TrimSpace(d.rest)
	d.rest = strings.TrimLeftFunc(start, inIdentifier)
	return start[:len(start)-len(d.rest)]
}

// encodedType reads a type in parentheses. As in Objective-C, none means id.
func (d *declaration) encodedType() string {
	if !d.accept("(") {
		return "@"
	}
	depth := 1
	end := strings.IndexFunc(d.rest, func(r rune) bool {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		return depth == 0
	})
	if end < 0 {
		d.err = text.New("scene.badMethod", "method", d.source)
		return ""
	}
	name := d.rest[:end]
	d.rest, d.typed = d.rest[end+1:], true
	encoding := encodeType(name)
	if encoding == "" {
		d.err = text.New("scene.badType", "type", name, "method", d.source)
	}
	return encoding
}

// encodeType gives a C type's encoding, or "". NSInteger and CGFloat are as on a 64-bit system.
func encodeType(name string) string {
	bare, _, _ := strings.Cut(strings.ReplaceAll(name, "*", ""), "<")
	words := slices.DeleteFunc(strings.Fields(bare), func(word string) bool {
		return slices.Contains([]string{"const", "nullable", "nonnull", "_Nullable", "_Nonnull", "__kindof"}, word)
	})
	bare = strings.Join(words, " ")
	pointers := strings.Count(name[strings.LastIndexByte(name, '>')+1:], "*")
	switch encoding := encodeValue(bare); {
	case strings.Contains(name, "^"):
		return "@?"
	case bare == "char" && pointers > 0:
		return strings.Repeat("^", pointers-1) + "*"
	case encoding != "":
		return strings.Repeat("^", pointers) + encoding
	case pointers > 0 && IsIdentifier(bare):
		return strings.Repeat("^", pointers-1) + "@"
	default:
		return ""
	}
}

func encodeValue(name string) string {
	const point, size = "{CGPoint=dd}", "{CGSize=dd}"
	for _, known := range [...][]string{
		{"v", "void"}, {"@", "id", "instancetype"}, {"#", "Class"}, {":", "SEL"}, {"B", "BOOL", "bool"},
		{"c", "char"}, {"C", "unsigned char"}, {"s", "short"}, {"S", "unsigned short"},
		{"i", "int"}, {"I", "unsigned", "unsigned int"},
		{"q", "long", "long long", "NSInteger"}, {"Q", "unsigned long", "unsigned long long", "NSUInteger"},
		{"f", "float"}, {"d", "double", "CGFloat", "NSTimeInterval"},
		{point, "CGPoint"}, {size, "CGSize"}, {"{CGRect=" + point + size + "}", "CGRect"}, {"{_NSRange=QQ}", "NSRange"},
	} {
		if slices.Contains(known[1:], name) {
			return known[0]
		}
	}
	return ""
}
