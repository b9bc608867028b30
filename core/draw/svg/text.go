package svg

import (
	"cmp"
	"html"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Alignment places a line of text within its box.
type Alignment string

// The alignments.
const (
	Left   Alignment = ""
	Centre Alignment = ` text-anchor="middle"`
	Right  Alignment = ` text-anchor="end"`
)

// Text writes one line, shortened to fit the box and centred in its height.
func (c *Canvas) Text(b Box, a Alignment, f Font, s string) {
	if s = f.Fit(s, b.W); s != "" {
		c.openText(b, a, f, s)
		c.printf("%s</text>\n", html.EscapeString(s))
	}
}

// openText starts the element for a line of text.
func (c *Canvas) openText(b Box, a Alignment, f Font, s string) {
	x := b.X
	switch a {
	case Centre:
		x = b.Middle()
	case Right:
		x = b.Right()
	case Left:
	}
	c.printf(`<text x="%d" y="%d" font-size="%d" fill="%s"%s`, x, b.Y+(b.H*10+f.Size*7+10)/20, f.Size, c.colour(f.Colour), a)
	if f.Mono {
		c.out.WriteString(` font-family="` + monoFamily + `"`)
	}
	if f.Bold {
		c.out.WriteString(` font-weight="600"`)
	}
	if f.Struck {
		c.out.WriteString(` text-decoration="line-through"`)
	}
	if strings.ContainsFunc(s, unmeasured) {
		c.printf(` textLength="%d" lengthAdjust="spacingAndGlyphs"`, f.Width(s))
	}
	c.out.WriteString(">")
}

// Lines writes lines from the top of a box, and gives the y below them.
func (c *Canvas) Lines(b Box, f Font, lines []string) int {
	for _, line := range lines {
		c.Text(Box{b.X, b.Y, b.W, f.LineHeight()}, Left, f, line)
		b.Y += f.LineHeight()
	}
	return b.Y
}

// paragraphLines is enough for any sentence of ours, and cuts a hostile name short.
const paragraphLines = 24

// Paragraph wraps text to the width of a box, and gives the y below it.
func (c *Canvas) Paragraph(b Box, f Font, s string) int {
	return c.Lines(b, f, f.Wrap(s, b.W, paragraphLines))
}

// LeadParagraph is a Paragraph that starts with a few words in bold, in a colour of their own.
func (c *Canvas) LeadParagraph(b Box, f Font, colour Colour, lead, s string) int {
	bold := f.In(colour)
	bold.Bold = true
	room := b.W - bold.Width(lead)
	if room < b.W/3 {
		b.Y = c.Paragraph(b, bold, lead)
		return c.Paragraph(b, f, s)
	}
	end := f.fittingLength(s, room)
	if end < len(s) {
		end = breakAt(s, end)
	}
	c.openText(Box{b.X, b.Y, b.W, f.LineHeight()}, Left, f, lead+s[:end])
	c.printf(`<tspan font-weight="600" fill="%s">%s</tspan>%s</text>`+"\n", c.colour(colour), html.EscapeString(lead), html.EscapeString(s[:end]))
	b.Y += f.LineHeight()
	return c.Paragraph(b, f, strings.TrimLeft(s[end:], " "))
}

const (
	sansFamily = `-apple-system,'Segoe UI',Roboto,Helvetica,Arial,'PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif`
	monoFamily = `ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace`
)

// Font is a style of text. The reader's fonts are unknown, so widths are upper
// bounds: those of DejaVu, the widest family that systems fall back to.
type Font struct {
	Size               int
	Mono, Bold, Struck bool
	Colour             Colour
}

// The fonts.
var (
	BannerFont  = Font{Size: 17, Bold: true, Colour: Foreground}
	HeadingFont = Font{Size: 14, Bold: true, Colour: Foreground}
	TitleFont   = Font{Size: 13, Bold: true, Colour: Foreground}
	BodyFont    = Font{Size: 13, Colour: Foreground}
	SmallFont   = Font{Size: 12, Colour: Foreground}
	NoteFont    = Font{Size: 11, Colour: Muted}
	TinyFont    = Font{Size: 10, Colour: Muted}
	NameFont    = Font{Size: 12, Mono: true, Bold: true, Colour: Foreground}
	CodeFont    = Font{Size: 12, Mono: true, Colour: Foreground}
	NumberFont  = Font{Size: 10, Mono: true, Colour: Muted}
	VerdictFont = Font{Size: 11, Bold: true, Colour: Good}
)

// In gives the same font in another colour.
func (f Font) In(colour Colour) Font {
	f.Colour = colour
	return f
}

// LineHeight is the distance between lines, enough for the tall boxes of CJK fonts.
func (f Font) LineHeight() int { return (f.Size*3 + 1) / 2 }

func ideographic(r rune) bool {
	return r >= 0x3000 && r <= 0x9fff || r >= 0xac00 && r <= 0xd7af || r >= 0xff00 && r <= 0xffef
}

// unmeasured reports whether a rune has no known bound on its width. Text with such a rune is squeezed to fit.
func unmeasured(r rune) bool {
	return r > unicode.MaxASCII && !ideographic(r) && !strings.ContainsRune("\u00a0·×−–…→≥✓✕“”", r)
}

// advance is the upper bound of a rune's width, in ems.
func (f Font) advance(r rune) float64 {
	var em float64
	switch {
	case r > unicode.MaxASCII && r != '\u00a0':
		return 1.02
	case f.Mono:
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
	if f.Bold {
		em *= 1.13
	}
	return em
}

// Width is the most room that a line of text can take.
func (f Font) Width(s string) int {
	var ems float64
	for _, r := range s {
		ems += f.advance(r)
	}
	return int(math.Ceil(ems * float64(f.Size)))
}

// fittingLength gives the length in bytes of the longest start of s that fits.
func (f Font) fittingLength(s string, width int) int {
	room := float64(width) / float64(f.Size)
	for i, r := range s {
		room -= f.advance(r)
		if room < -1e-9 {
			return i
		}
	}
	return len(s)
}

// Fit shortens text in the middle: names that share a start often differ at the end.
func (f Font) Fit(s string, width int) string {
	if f.fittingLength(s, width) == len(s) {
		return s
	}
	room := width - f.Width("…")
	head := s[:f.fittingLength(s, room*3/5)]
	remaining, tail := float64(room-f.Width(head))/float64(f.Size), len(s)
	for tail > len(head) {
		r, size := utf8.DecodeLastRuneInString(s[:tail])
		remaining -= f.advance(r)
		if remaining < 0 {
			break
		}
		tail -= size
	}
	return head + "…" + s[tail:]
}

// Wrap breaks text into at most limit lines, and shortens the last to fit.
func (f Font) Wrap(s string, width, limit int) []string {
	var lines []string
	for s != "" {
		end := f.fittingLength(s, width)
		if end == len(s) || end == 0 || len(lines) == limit-1 {
			return append(lines, f.Fit(s, width))
		}
		end = breakAt(s, end)
		lines = append(lines, strings.TrimRight(s[:end], " "))
		s = strings.TrimLeft(s[end:], " ")
	}
	return lines
}

// breakAt finds the last place up to end where a line may end: at a space,
// after a selector's colon, or beside an ideograph, but not inside punctuation.
// Failing that, it breaks a name between its words: before a capital, or after a dot, a hyphen or an underscore.
func breakAt(s string, end int) int {
	inName := 0
	for at := end; at > end/3; {
		before, size := utf8.DecodeLastRuneInString(s[:at])
		after, _ := utf8.DecodeRuneInString(s[at:])
		breakable := after == ' ' || before == ' ' || before == ':' || ideographic(before) || ideographic(after)
		if breakable && !strings.ContainsRune("，。、：；！？）”", after) && !strings.ContainsRune("（“", before) {
			return at
		}
		if inName == 0 && (unicode.IsLower(before) && unicode.IsUpper(after) || strings.ContainsRune(".-_", before)) {
			inName = at
		}
		at -= size
	}
	return cmp.Or(inName, end)
}
