// Package svg has the canvas, fonts, colours and animations that every picture is drawn with.
package svg

import (
	"bytes"
	"fmt"
	"html"
	"slices"
	"strings"

	"catscan/core/text"
)

// Canvas is a layer of SVG elements. Colours and fonts are attributes, not
// CSS, so that slide programs and pages with a strict policy draw them too.
type Canvas struct {
	*document
	out bytes.Buffer
}

// NewCanvas starts an empty picture.
func NewCanvas(options Options) *Canvas { return &Canvas{document: &document{Options: options}} }

// Layer starts a canvas to paste later, over a background whose size depends on what it holds.
func (c *Canvas) Layer() *Canvas { return &Canvas{document: c.document} }

// Paste draws a layer over what is already there.
func (c *Canvas) Paste(layer *Canvas) { c.out.Write(layer.out.Bytes()) }

func (c *Canvas) printf(format string, args ...any) { fmt.Fprintf(&c.out, format, args...) }

// Open starts a group. attributes alternates names and values; an id gets the picture's prefix.
func (c *Canvas) Open(attributes ...string) {
	c.out.WriteString("<g")
	for pair := range slices.Chunk(attributes, 2) {
		value := pair[1]
		if pair[0] == "id" {
			value = c.idPrefix() + value
		}
		c.printf(` %s="%s"`, pair[0], html.EscapeString(value))
	}
	c.out.WriteString(">\n")
}

// Close ends the group that was opened last.
func (c *Canvas) Close() { c.out.WriteString("</g>\n") }

// OpenButton starts a group that a page can act on, by its data attributes.
// In a picture that is not interactive it starts a plain group.
func (c *Canvas) OpenButton(id, label string, area Box, data ...string) {
	c.openButton("0", id, label, area, data)
}

// OpenPointerButton starts a button that the Tab key passes over, because another control does the same.
func (c *Canvas) OpenPointerButton(id, label string, area Box, data ...string) {
	c.openButton("-1", id, label, area, data)
}

func (c *Canvas) openButton(tabIndex, id, label string, area Box, data []string) {
	if !c.Interactive {
		c.Open("id", id)
		return
	}
	c.Open(append([]string{"id", id, "role", "button", "tabindex", tabIndex, "aria-label", label}, data...)...)
	c.printf(`<title>%s</title><rect class="hit" x="%d" y="%d" width="%d" height="%d" rx="4" fill="none" pointer-events="all"/>`+"\n",
		html.EscapeString(label), area.X, area.Y, area.W, area.H)
}

// The themes. ThemeAuto follows the viewer's preference.
const ThemeAuto, ThemeLight, ThemeDark = "auto", "light", "dark"

// Options are the properties of a whole picture.
type Options struct {
	// ID starts the id of every element.
	ID       string
	Theme    string
	Language text.Language
	// Interactive pictures have buttons for a page to act on.
	Interactive bool
}

// document holds what all the layers of one picture share.
type document struct {
	Options
	// colours are those used so far. The automatic theme needs a rule for each.
	colours []Colour
	// motion is the CSS of the animations, and animations counts them.
	motion     strings.Builder
	animations int
	// frame is set while one frame of a self-playing picture is drawn.
	frame       *loopFrame
	description []string
}

// Describe adds a paragraph to the picture's text equivalent.
func (d *document) Describe(message text.Message) { d.DescribeText(message.In(d.Language)) }

// DescribeText adds paragraphs that are already in the picture's language.
func (d *document) DescribeText(paragraphs ...string) {
	d.description = append(d.description, paragraphs...)
}

// Description is the picture in words, one string a paragraph.
func (d *document) Description() []string { return d.description }

// colour gives the attribute value of a colour, and records that it is in use.
func (d *document) colour(colour Colour) string {
	if d.Theme == ThemeDark {
		return colour.Dark
	}
	if colour != none && !slices.Contains(d.colours, colour) {
		d.colours = append(d.colours, colour)
	}
	return colour.Light
}

// SVG wraps the canvas in an svg element. size is in the canvas's units, and shown is in pixels.
func (c *Canvas) SVG(size, shown Box, title string) string {
	language := "en"
	if c.Language == text.Chinese {
		language = "zh-Hans"
	}
	root := c.Layer()
	root.printf(`<svg xmlns="http://www.w3.org/2000/svg" id="%s" width="%d" height="%d" viewBox="0 0 %d %d" lang="%s" font-family="%s" text-rendering="geometricPrecision"`,
		c.ID, shown.W, shown.H, size.W, size.H, language, sansFamily)
	if c.Interactive {
		root.printf(` role="group" aria-label="%s">`+"\n", html.EscapeString(title))
	} else {
		root.printf(` role="img">`+"\n<title>%s</title>\n<desc>%s</desc>\n", html.EscapeString(title), html.EscapeString(strings.Join(c.description, "\n")))
		root.Rect(size, Style{Fill: Background})
	}
	if css := c.css(); css != "" {
		root.printf("<style>%s</style>\n", css)
	}
	root.Paste(c)
	return root.out.String() + "</svg>\n"
}

// css gives the rules for focus, the automatic theme and motion.
func (d *document) css() string {
	var css strings.Builder
	if d.Interactive {
		fmt.Fprintf(&css, "#%[1]s [role=button]{cursor:pointer;outline:none}#%[1]s :hover>.hit{fill:#808890;fill-opacity:.14}"+
			"#%[1]s :focus-visible>.hit{stroke:#2f81f7;stroke-width:2}", d.ID)
	}
	if d.Theme == ThemeAuto {
		css.WriteString("@media (prefers-color-scheme:dark){")
		for _, colour := range d.colours {
			fmt.Fprintf(&css, `#%[1]s [fill="%[2]s"]{fill:%[3]s}#%[1]s [stroke="%[2]s"]{stroke:%[3]s}`, d.ID, colour.Light, colour.Dark)
		}
		css.WriteString("}")
	}
	if d.motion.Len() > 0 {
		css.WriteString("@media (prefers-reduced-motion:no-preference){" + d.motion.String() + "}")
	}
	return css.String()
}
