package explain

import (
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"catscan/core/objc"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// Query is what a user asked about: a method, a bare selector, a class, a category, a file or an address.
type Query struct {
	// Class is empty for a bare selector, and Selector for a class or a category.
	Class, Category, Selector string
	// Sides has both unless a sign was given.
	Sides []objc.Side
	// Duplicate is set for the line in which the runtime complains of a class with two copies.
	Duplicate bool
	// Place is the name of an object or a source file. With an Address it is the whole line, which may name the image.
	Place   string
	Address *uint64
}

// Name is what was asked for, without the rest of a pasted line.
func (q Query) Name() text.Message {
	switch {
	case q.Address != nil:
		return text.Plain(*q.Address)
	case q.Place != "":
		return text.Plain(q.Place)
	case q.Selector == "":
		return text.Plain(objc.CategoryName(q.Class, q.Category))
	case q.Class != "":
		return text.Plain(objc.MethodName(q.Sides[0], q.Class, "", q.Selector))
	default:
		return text.Plain(q.Selector)
	}
}

// Word gives a bare name, which may also be that of a class, a category or a library. It is empty for any other query.
func (q Query) Word() string {
	if q.Class != "" || len(q.Sides) == 1 || strings.Contains(q.Selector, ":") {
		return ""
	}
	return q.Selector
}

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// padding is what may surround a pasted query.
const padding = " \t\r\n`'\"“”"

var sourceExtensions = []string{".m", ".mm", ".swift"}

const namePattern = `([\pL\pN_$.]+)`

var (
	// methodForm is -[Class(Category) selector] anywhere in a line, or a whole line of [Class selector].
	methodForm = pattern(`(?:([-+]) ?|^)\[\s*([^\s\[\]()]+)\s*(?:\(([^()\]]*)\))?\s+([^\s\]]+)\s*\]`)
	// duplicateForm is the runtime's complaint of a class with two copies.
	duplicateForm = pattern(`Class (\S+) is implemented in both`)
	// classForm is a class's symbol, or the class as a report, a header or an object's description writes it.
	classForm = pattern(`^(?:_?OBJC_(?:META)?CLASS_\$_` + namePattern + `|` + namePattern + ` (?:itself|自身|\(metaclass\))|` +
		`(?:@interface\s+|<)` + namePattern + `\s*(?::.*)?)$`)
	// categoryForm is Class(Category), and fileForm the name of the file that holds one by custom.
	categoryForm = pattern(`^(?:@(?:interface|implementation)\s+)?` + namePattern + `\s*\(\s*([^()\s]*)\s*\)$`)
	fileForm     = pattern(`^` + namePattern + `\+([\pL\pN_+]+)(?:\.(?:h|m|mm|o|swift))?$`)
	selectorForm = pattern(`^[@#]selector\((.*)\)$`)
	// placeForm is an object, perhaps in its library, or a source file, perhaps with its line.
	placeForm   = pattern(`^(?:…/)?([^,;:：、]+\.(?:o\)?|mm?|swift))(?::\d+)?[,.;]?$`)
	addressForm = pattern(`\b0[xX]([[:xdigit:]]{1,16})\b`)
	// rowForm is a line of a report or a dump: perhaps a role, then a name, and then what is said of it.
	rowForm = pattern(`^(?:[^:：()]+(?::\s|：)\s*|the list of )?(?:([-+][\w:]+)[\s,.]|` +
		`([\pL\pN_$.]+(?:\([\pL\pN_|,…]*\)| itself| 自身)|[A-Z_][\w$.]* \(\w*\))[\s,.:;，。：；]|(\S+) : )`)
	// declarationForm is a method as a header declares it, and keyword each part of its selector.
	declarationForm = pattern(`^([-+])\s*\([^()]*\)\s*(\w+)`)
	keyword         = pattern(`\w+:`)
)

// ParseQuery reads what people type or paste, and the names that catscan prints.
func ParseQuery(query string) Query {
	query = strings.Map(plainMinus, strings.Trim(query, padding))
	q := parseForms(query)
	q.Class = macho.ReadableName(q.Class)
	if q.Sides == nil {
		q.Sides = objc.Sides[:]
	}
	return q
}

func parseForms(query string) Query {
	if m := duplicateForm().FindStringSubmatch(query); m != nil {
		return Query{Class: m[1], Duplicate: true}
	}
	if m := methodForm().FindStringSubmatch(query); m != nil {
		return Query{Class: m[2], Category: m[3], Selector: m[4], Sides: sideOf(m[1])}
	}
	if m := selectorForm().FindStringSubmatch(query); m != nil {
		return Query{Selector: m[1]}
	}
	if m := classForm().FindStringSubmatch(query); m != nil {
		return Query{Class: m[1] + m[2] + m[3]}
	}
	if m := rowForm().FindStringSubmatch(query); m != nil {
		return parseForms(m[1] + m[2] + m[3])
	}
	if m := placeForm().FindStringSubmatch(query); m != nil {
		if named := fileForm().FindStringSubmatch(path.Base(m[1])); named != nil {
			return Query{Place: m[1], Class: named[1], Category: named[2]}
		}
		return Query{Place: m[1]}
	}
	for _, form := range []*regexp.Regexp{categoryForm(), fileForm()} {
		if m := form.FindStringSubmatch(query); m != nil {
			return Query{Class: m[1], Category: m[2]}
		}
	}
	if m := declarationForm().FindStringSubmatch(query); m != nil {
		if strings.Contains(query, ":") {
			m[2] = strings.Join(keyword().FindAllString(query, -1), "")
		}
		return Query{Selector: m[2], Sides: sideOf(m[1])}
	}
	if m := addressForm().FindStringSubmatch(query); m != nil {
		address, _ := strconv.ParseUint(m[1], 16, 64) // the pattern allows nothing else
		return Query{Place: query, Address: &address}
	}
	switch {
	case strings.HasPrefix(query, "-"), strings.HasPrefix(query, "+"):
		return Query{Selector: strings.TrimSpace(query[1:]), Sides: sideOf(query[:1])}
	case macho.ReadableName(query) != query:
		return Query{Class: query}
	default:
		return Query{Selector: query}
	}
}

// sideOf takes a method without a sign for an instance method.
func sideOf(sign string) []objc.Side {
	if sign == objc.Meta.Sign() {
		return []objc.Side{objc.Meta}
	}
	return []objc.Side{objc.Instance}
}

// plainMinus undoes what a chat program or a word processor makes of a method's sign.
func plainMinus(r rune) rune {
	if strings.ContainsRune("−–‑—", r) {
		return '-'
	}
	return r
}
