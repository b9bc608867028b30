package report

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// escapeSteering writes as \u escapes the control and format characters that encoding/json lets through,
// and the "##" that starts a CI runner's commands. The value is the same, and is safe on a terminal and in a log.
func escapeSteering(value []byte) []byte {
	var escaped []byte
	rest := value
	if bytes.Contains(value, []byte("##")) { // ReplaceAll would copy every report
		rest = bytes.ReplaceAll(value, []byte("##"), []byte(`#\u0023`))
	}
	for at := indexSteering(rest); at >= 0; at = indexSteering(rest) {
		r, size := utf8.DecodeRune(rest[at:])
		escaped, rest = append(escaped, rest[:at]...), rest[at+size:]
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	if escaped == nil {
		return rest
	}
	return append(escaped, rest...)
}

// indexSteering gives the place of the first control or format character beyond ASCII's printable ones, or -1.
func indexSteering(value []byte) int {
	for at, b := range value {
		if b > '~' {
			if r, _ := utf8.DecodeRune(value[at:]); unicode.In(r, unicode.Cc, unicode.Cf) {
				return at
			}
		}
	}
	return -1
}
