// Package text holds every sentence that a user reads. Other packages build a
// Message, a code plus arguments, and only a front end picks the language.
package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Message is a sentence that has not been put into a language yet.
type Message struct {
	// code is "topic.key": the key's entry in the catalogue file of that topic.
	code string
	// args alternates placeholder names and values. A value is a string, an
	// int, a uint64 (an address), a Message, or a slice of strings or Messages.
	args []any
}

// New makes a Message: New("unread.empty", "path", path).
func New(code string, args ...any) Message { return Message{code: code, args: args} }

// Plain makes a Message that is only a value, such as a name or a list.
func Plain(value any) Message { return New("report.plain", "value", value) }

// FirstFew makes a list that is short enough for a sentence.
func FirstFew(items []Message) Message {
	const most = 5
	if len(items) <= most {
		return Plain(items)
	}
	return New("fix.andMore", "list", items[:most-1], "count", len(items)-most+1)
}

// IsZero reports whether there is nothing to say.
func (m Message) IsZero() bool { return m.code == "" }

// Error gives the English sentence, so that a Message can travel as an error.
func (m Message) Error() string { return m.In(English) }

// In writes the sentence. In a catalogue entry, {name} stands for an argument
// and {name|class|classes} for the word that agrees with a number.
func (m Message) In(language Language) string {
	if m.IsZero() {
		return ""
	}
	var out strings.Builder
	rest := language.template(m.code)
	if !strings.Contains(rest, "{") {
		return rest
	}
	out.Grow(len(rest) + 16*len(m.args))
	for {
		before, after, found := strings.Cut(rest, "{")
		if !found {
			out.WriteString(before)
			return out.String()
		}
		var placeholder string
		placeholder, rest, _ = strings.Cut(after, "}")
		value := m.fill(placeholder, language)
		if language == Chinese {
			before, rest = withoutInnerSpaces(before, value, rest)
		}
		out.WriteString(before)
		out.WriteString(value)
	}
}

func (m Message) fill(placeholder string, language Language) string {
	name, forms, plural := strings.Cut(placeholder, "|")
	for i := 0; i+1 < len(m.args); i += 2 {
		if m.args[i] != name {
			continue
		}
		if !plural {
			return format(m.args[i+1], language)
		}
		one, many, _ := strings.Cut(forms, "|")
		if m.args[i+1] == 1 {
			return one
		}
		return many
	}
	return "{" + placeholder + "}"
}

func format(value any, language Language) string {
	switch value := value.(type) {
	case string:
		return Printable(value)
	case int:
		return Count(value)
	case uint64:
		return Address(value)
	case Message:
		return value.In(language)
	case []string:
		return join(value, language)
	case []Message:
		return join(value, language)
	default:
		return Printable(fmt.Sprint(value))
	}
}

func join[T any](values []T, language Language) string {
	parts := make([]string, len(values))
	for i, value := range values {
		parts[i] = format(value, language)
	}
	return strings.Join(parts, language.template("common.comma"))
}

// Address writes an address as otool and lldb do.
func Address(address uint64) string { return "0x" + strconv.FormatUint(address, 16) }

// Count writes a number with its thousands grouped.
func Count(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
