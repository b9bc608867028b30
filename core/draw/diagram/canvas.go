package diagram

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"
)

// sheet is what all layers of one picture share.
type sheet struct {
	id    string
	theme string
	// interactive pictures have buttons.
	interactive bool
	inks        []ink
	motion      strings.Builder
	animations  int
	// loop is set while one frame of a self-playing picture is drawn.
	loop *frame
}

// canvas is a layer of SVG elements. Colours and fonts are attributes, not
// CSS, so that slide programs and pages with a strict policy draw them too.
type canvas struct {
	*sheet
	out bytes.Buffer
}

type box struct{ x, y, w, h int }

func (b box) right() int  { return b.x + b.w }
func (b box) bottom() int { return b.y + b.h }
func (b box) middle() int { return b.x + b.w/2 }

func (b box) inset(dx, dy int) box { return box{b.x + dx, b.y + dy, b.w - 2*dx, b.h - 2*dy} }

// layer starts a canvas to paste later, over a background whose size depends on it.
func (c *canvas) layer() *canvas { return &canvas{sheet: c.sheet} }

func (c *canvas) paste(layer *canvas) { c.out.Write(layer.out.Bytes()) }

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.out, format, args...) }

func (s *sheet) colour(i ink) string {
	if s.theme == themeDark {
		return i.dark
	}
	if i != none && !slices.Contains(s.inks, i) {
		s.inks = append(s.inks, i)
	}
	return i.light
}

// open starts a group. attributes alternates names and values; an id gets the picture's prefix.
func (c *canvas) open(attributes ...string) {
	c.out.WriteString("<g")
	for pair := range slices.Chunk(attributes, 2) {
		value := pair[1]
		if pair[0] == "id" {
			value = c.id + "-" + value
		}
		c.printf(` %s="%s"`, pair[0], html.EscapeString(value))
	}
	c.out.WriteString(">\n")
}

func (c *canvas) close() { c.out.WriteString("</g>\n") }

// button starts a group that a page can act on, by its data attributes.
func (c *canvas) button(id, label string, area box, data ...string) {
	if !c.interactive {
		c.open("id", id)
		return
	}
	c.open(append([]string{"id", id, "role", "button", "tabindex", "0", "aria-label", label}, data...)...)
	c.printf(`<title>%s</title><rect class="hit" x="%d" y="%d" width="%d" height="%d" rx="4" fill="none" pointer-events="all"/>`+"\n",
		html.EscapeString(label), area.x, area.y, area.w, area.h)
}

// look is how a shape is painted.
type look struct {
	fill, line ink
	weight     float64
	dash       string
	radius     int
}

func (c *canvas) paint(l look) {
	if l.fill == (ink{}) {
		l.fill = none
	}
	c.printf(` fill="%s"`, c.colour(l.fill))
	if l.line != (ink{}) {
		c.printf(` stroke="%s"`, c.colour(l.line))
	}
	if l.weight != 0 {
		c.printf(` stroke-width="%g"`, l.weight)
	}
	if l.dash != "" {
		c.printf(` stroke-dasharray="%s"`, l.dash)
	}
	c.out.WriteString("/>\n")
}

func (c *canvas) rect(b box, l look) {
	c.printf(`<rect x="%d" y="%d" width="%d" height="%d"`, b.x, b.y, b.w, b.h)
	if l.radius != 0 {
		c.printf(` rx="%d"`, l.radius)
	}
	c.paint(l)
}

func (c *canvas) path(l look, format string, args ...any) {
	c.printf(`<path d="`+format+`"`, args...)
	c.paint(l)
}

// hatch fills a box with diagonal lines.
func (c *canvas) hatch(b box, colour ink) {
	var d strings.Builder
	for t := 7; t < b.w+b.h; t += 7 {
		fmt.Fprintf(&d, "M%d %dL%d %d", b.x+min(t, b.w), b.y+max(t-b.w, 0), b.x+max(t-b.h, 0), b.y+min(t, b.h))
	}
	c.path(look{line: colour, weight: 0.5}, "%s", d.String())
}

// arrow curves down from one point, and runs straight for the last drop pixels.
func (c *canvas) arrow(x1, y1, x2, y2, drop int, colour ink) {
	bend := y2 - drop
	half := (y1 + bend) / 2
	c.path(look{line: colour, weight: 1.5}, "M%d %dC%d %d %d %d %d %dV%d", x1, y1, x1, half, x2, half, x2, bend, y2-6)
	c.path(look{fill: colour}, "M%d %dl-4 -7h8z", x2, y2)
}

type anchor string

const (
	left   anchor = ""
	centre anchor = ` text-anchor="middle"`
	right  anchor = ` text-anchor="end"`
)

// text writes one line, shortened to fit the box and centred in its height.
func (c *canvas) text(b box, a anchor, f font, s string) {
	if s = f.fit(s, b.w); s == "" {
		return
	}
	x := b.x
	switch a {
	case centre:
		x = b.middle()
	case right:
		x = b.right()
	case left:
	}
	c.printf(`<text x="%d" y="%d" font-size="%d" fill="%s"%s`, x, b.y+(b.h*10+f.size*7+10)/20, f.size, c.colour(f.ink), a)
	if f.mono {
		c.out.WriteString(` font-family="` + monoFamily + `"`)
	}
	if f.bold {
		c.out.WriteString(` font-weight="600"`)
	}
	if f.struck {
		c.out.WriteString(` text-decoration="line-through"`)
	}
	if strings.ContainsFunc(s, unmeasured) {
		c.printf(` textLength="%d" lengthAdjust="spacingAndGlyphs"`, f.width(s))
	}
	c.printf(">%s</text>\n", html.EscapeString(s))
}

// lines writes wrapped text from the top of a box, and gives the y below it.
func (c *canvas) lines(b box, f font, lines []string) int {
	for _, line := range lines {
		c.text(box{b.x, b.y, b.w, f.leading()}, left, f, line)
		b.y += f.leading()
	}
	return b.y
}

// paragraph is long enough for any sentence of ours, and cuts a hostile name short.
const paragraphLines = 24

func (c *canvas) paragraph(b box, f font, s string) int {
	return c.lines(b, f, f.wrap(s, b.w, paragraphLines))
}

// document wraps the canvas in an svg element. size is in the canvas's units, shown is in pixels.
func (c *canvas) document(size, shown box, language, title string, description []string) string {
	root := c.layer()
	root.printf(`<svg xmlns="http://www.w3.org/2000/svg" id="%s" width="%d" height="%d" viewBox="0 0 %d %d" lang="%s" font-family="%s" text-rendering="geometricPrecision"`,
		c.id, shown.w, shown.h, size.w, size.h, language, sansFamily)
	if c.interactive {
		root.printf(` role="group" aria-label="%s">`+"\n", html.EscapeString(title))
	} else {
		root.printf(` role="img">`+"\n<title>%s</title>\n<desc>%s</desc>\n", html.EscapeString(title), html.EscapeString(strings.Join(description, "\n")))
		root.rect(size, look{fill: paper})
	}
	if css := c.css(); css != "" {
		root.printf("<style>%s</style>\n", css)
	}
	root.paste(c)
	return root.out.String() + "</svg>\n"
}

func (s *sheet) css() string {
	var css strings.Builder
	if s.interactive {
		fmt.Fprintf(&css, "#%[1]s [role=button]{cursor:pointer;outline:none}#%[1]s :hover>.hit{fill:#808890;fill-opacity:.14}"+
			"#%[1]s :focus-visible>.hit{stroke:#2f81f7;stroke-width:2}", s.id)
	}
	if s.theme == themeAuto {
		css.WriteString("@media (prefers-color-scheme:dark){")
		for _, i := range s.inks {
			fmt.Fprintf(&css, `#%[1]s [fill="%[2]s"]{fill:%[3]s}#%[1]s [stroke="%[2]s"]{stroke:%[3]s}`, s.id, i.light, i.dark)
		}
		css.WriteString("}")
	}
	if s.motion.Len() > 0 {
		css.WriteString("@media (prefers-reduced-motion:no-preference){" + s.motion.String() + "}")
	}
	return css.String()
}
