// Package svg has the canvas, fonts, colours and animations that every picture is drawn with.
package svg

import (
	"bytes"
	"fmt"
	"html"
	"slices"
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
	if !c.Interactive {
		c.Open("id", id)
		return
	}
	c.Open(append([]string{"id", id, "role", "button", "tabindex", "0", "aria-label", label}, data...)...)
	c.printf(`<title>%s</title><rect class="hit" x="%d" y="%d" width="%d" height="%d" rx="4" fill="none" pointer-events="all"/>`+"\n",
		html.EscapeString(label), area.X, area.Y, area.W, area.H)
}
