package diagram

import (
	"cmp"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	sansFamily = `-apple-system,'Segoe UI',Roboto,Helvetica,Arial,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif`
	monoFamily = `ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace`
)

// font is a style of text. The reader's fonts are unknown, so widths are upper
// bounds: those of DejaVu, the widest family that systems fall back to.
type font struct {
	size               int
	mono, bold, struck bool
	ink                ink
}

var (
	bannerFont  = font{size: 17, bold: true, ink: plain}
	headingFont = font{size: 14, bold: true, ink: plain}
	titleFont   = font{size: 13, bold: true, ink: plain}
	bodyFont    = font{size: 13, ink: plain}
	smallFont   = font{size: 12, ink: plain}
	noteFont    = font{size: 11, ink: muted}
	tinyFont    = font{size: 10, ink: muted}
	nameFont    = font{size: 12, mono: true, bold: true, ink: plain}
	codeFont    = font{size: 12, mono: true, ink: plain}
	numberFont  = font{size: 10, mono: true, ink: muted}
	verdictFont = font{size: 11, bold: true, ink: good}
)

func (f font) in(colour ink) font {
	f.ink = colour
	return f
}

// grown gives the font two sizes up in a compact picture, which is read from afar, if the text still fits.
func (d *drawing) grown(f font, s string, width int) font {
	large := f
	if large.size += 2; d.Compact && large.width(s) <= width {
		return large
	}
	return f
}

// leading is the distance between lines, enough for the tall boxes of CJK fonts.
func (f font) leading() int { return (f.size*3 + 1) / 2 }

func ideographic(r rune) bool {
	return r >= 0x3000 && r <= 0x9fff || r >= 0xac00 && r <= 0xd7af || r >= 0xff00 && r <= 0xffef
}

// unmeasured reports a rune with no known bound. Text with one is squeezed to fit.
func unmeasured(r rune) bool {
	return r > unicode.MaxASCII && !ideographic(r) && !strings.ContainsRune("\u00a0·×−–…→≥✓✕“”", r)
}

// advance is in ems.
func (f font) advance(r rune) float64 {
	var em float64
	switch {
	case r > unicode.MaxASCII && r != '\u00a0':
		return 1.02
	case f.mono:
		return 0.62
	case strings.ContainsRune("ijl.,' ", r):
		em = 0.32
	case strings.ContainsRune("ftrIJ()[]/-!:;", r):
		em = 0.41
	case strings.ContainsRune("mwMW%@", r):
		em = 1
	case r >= 'a' && r <= 'z' || r >= '0' && r <= '9':
		em = 0.64
	default:
		em = 0.84
	}
	if f.bold {
		em *= 1.13
	}
	return em
}

func (f font) width(s string) int {
	var ems float64
	for _, r := range s {
		ems += f.advance(r)
	}
	return int(math.Ceil(ems * float64(f.size)))
}

// prefix gives the length in bytes of the longest start of s that fits.
func (f font) prefix(s string, width int) int {
	room := float64(width) / float64(f.size)
	for i, r := range s {
		if room -= f.advance(r); room < -1e-9 {
			return i
		}
	}
	return len(s)
}

// fit shortens text in the middle: names that share a start often differ at the end.
func (f font) fit(s string, width int) string {
	if f.prefix(s, width) == len(s) {
		return s
	}
	room := width - f.width("…")
	head := s[:f.prefix(s, room*3/5)]
	left, tail := float64(room-f.width(head))/float64(f.size), len(s)
	for tail > len(head) {
		r, size := utf8.DecodeLastRuneInString(s[:tail])
		if left -= f.advance(r); left < 0 {
			break
		}
		tail -= size
	}
	return head + "…" + s[tail:]
}

// wrap breaks text into at most limit lines, and shortens the last to fit.
func (f font) wrap(s string, width, limit int) []string {
	var lines []string
	for s != "" {
		end := f.prefix(s, width)
		if end == len(s) || end == 0 || len(lines) == limit-1 {
			return append(lines, f.fit(s, width))
		}
		end = breakAt(s, end)
		lines = append(lines, strings.TrimRight(s[:end], " "))
		s = strings.TrimLeft(s[end:], " ")
	}
	return lines
}

// breakAt finds the last place up to end where a line may end: at a space,
// after a selector's colon, or beside an ideograph, but not inside punctuation.
// Failing that, it breaks a name before a capital.
func breakAt(s string, end int) int {
	capital := 0
	for at := end; at > end/3; {
		before, size := utf8.DecodeLastRuneInString(s[:at])
		after, _ := utf8.DecodeRuneInString(s[at:])
		open := after == ' ' || before == ' ' || before == ':' || ideographic(before) || ideographic(after)
		if open && !strings.ContainsRune("，。、：；！？）”", after) && !strings.ContainsRune("（“", before) {
			return at
		}
		if capital == 0 && unicode.IsLower(before) && unicode.IsUpper(after) {
			capital = at
		}
		at -= size
	}
	return cmp.Or(capital, end)
}
