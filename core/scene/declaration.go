package scene

import (
	"cmp"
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
			d := declaration{source: text.Clip(m.Name), rest: strings.TrimRight(rest, "; ")}
			entry.Selector, entry.Types = d.read()
			return side, entry, cmp.Or(d.err, d.typeErr)
		}
	}
	return objc.Instance, entry, text.New("scene.badMethod", "method", text.Clip(m.Name))
}

// SelectorDespiteUnknownType gives the sign and selector of a declaration whose only fault is a type that is unknown.
func SelectorDespiteUnknownType(line string) (signed string, ok bool) {
	for _, side := range objc.Sides {
		if rest, isSigned := strings.CutPrefix(line, side.Sign()); isSigned {
			d := declaration{rest: rest}
			selector, _ := d.read()
			return side.Sign() + selector, d.err == nil && d.typeErr != nil
		}
	}
	return "", false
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
	// err says why this is no method, and typeErr names a type that is unknown.
	err, typeErr error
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
		d.typeErr = text.New("scene.badType", "type", text.Clip(name), "method", d.source)
	}
	return encoding
}
