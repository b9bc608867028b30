package svg

import (
	"fmt"
	"strings"
)

// Box is a rectangle. Where a box says where to start drawing downwards, its height is 0.
type Box struct{ X, Y, W, H int }

// NewBox makes a box from its top left corner and its size.
func NewBox(x, y, w, h int) Box { return Box{x, y, w, h} }

// Right is the x of the right edge.
func (b Box) Right() int { return b.X + b.W }

// Bottom is the y of the lower edge.
func (b Box) Bottom() int { return b.Y + b.H }

// Middle is the x of the centre.
func (b Box) Middle() int { return b.X + b.W/2 }

// Inset moves each edge inwards.
func (b Box) Inset(dx, dy int) Box { return Box{b.X + dx, b.Y + dy, b.W - 2*dx, b.H - 2*dy} }

// Style is how a shape is painted. What is left zero is not painted, or has the SVG default.
type Style struct {
	Fill, Stroke Colour
	StrokeWidth  float64
	Dash         string
	Radius       int
}

// paint ends a shape's element with the attributes of a style.
func (c *Canvas) paint(style Style) {
	if style.Fill == (Colour{}) {
		style.Fill = none
	}
	c.printf(` fill="%s"`, c.colour(style.Fill))
	if style.Stroke != (Colour{}) {
		c.printf(` stroke="%s"`, c.colour(style.Stroke))
	}
	if style.StrokeWidth != 0 {
		c.printf(` stroke-width="%g"`, style.StrokeWidth)
	}
	if style.Dash != "" {
		c.printf(` stroke-dasharray="%s"`, style.Dash)
	}
	c.out.WriteString("/>\n")
}

// Rect draws a rectangle.
func (c *Canvas) Rect(b Box, style Style) {
	c.printf(`<rect x="%d" y="%d" width="%d" height="%d"`, b.X, b.Y, b.W, b.H)
	if style.Radius != 0 {
		c.printf(` rx="%d"`, style.Radius)
	}
	c.paint(style)
}

// Path draws a path whose data is formatted as by fmt.Printf.
func (c *Canvas) Path(style Style, format string, args ...any) {
	c.printf(`<path d="`+format+`"`, args...)
	c.paint(style)
}

// Hatch fills a box with diagonal lines.
func (c *Canvas) Hatch(b Box, colour Colour) {
	var d strings.Builder
	for t := 7; t < b.W+b.H; t += 7 {
		fmt.Fprintf(&d, "M%d %dL%d %d", b.X+min(t, b.W), b.Y+max(t-b.W, 0), b.X+max(t-b.H, 0), b.Y+min(t, b.H))
	}
	c.Path(Style{Stroke: colour, StrokeWidth: 0.5}, "%s", d.String())
}

// Arrow curves down from one point to another, and runs straight for the last drop pixels.
func (c *Canvas) Arrow(x1, y1, x2, y2, drop int, colour Colour) {
	bend := y2 - drop
	half := (y1 + bend) / 2
	c.Path(Style{Stroke: colour, StrokeWidth: 1.5}, "M%d %dC%d %d %d %d %d %dV%d", x1, y1, x1, half, x2, half, x2, bend, y2-6)
	c.Path(Style{Fill: colour}, "M%d %dl-4 -7h8z", x2, y2)
}
