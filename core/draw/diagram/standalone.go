package diagram

import (
	"strings"

	"catscan/core/draw/svg"
)

// drawStandalone draws the picture with all that a page would put around it, and gives the bottom.
func (d *Drawing) drawStandalone(c *svg.Canvas, size svg.Box, title string) int {
	area := size.Inset(Margin, Margin)
	if size.W >= wideFrom+4*Margin {
		area = size.Inset(2*Margin, 2*Margin)
	}
	area.Y = c.Lines(area, svg.BannerFont, svg.BannerFont.Wrap(title, area.W, 3)) + 6
	for _, notice := range d.Figure.Notices {
		f, bar := svg.SmallFont.In(svg.Muted), svg.Border
		if notice.Kind != kindInfo {
			f.Colour, bar = svg.Caution, svg.Caution
		}
		bottom := c.Paragraph(svg.NewBox(area.X+10, area.Y, area.W-10, 0), f, notice.Text)
		c.Rect(svg.NewBox(area.X, area.Y+2, 2, bottom-area.Y-4), svg.Style{Fill: bar})
		c.DescribeText(notice.Text)
		area.Y = bottom + 6
	}
	area.Y += 4
	if d.Play {
		return d.drawFrames(c, area) + area.X - Margin
	}
	return d.picture.draw(c, area) + area.X - Margin
}

// drawStillPanels draws the panels of a standalone still under y, the bottom of the part that they
// explain. A page shows the panels itself, and a self-playing picture has them in its frames.
func drawStillPanels(c *svg.Canvas, p picture, view settings, area svg.Box, y int) int {
	if !view.Standalone || view.Play {
		return y
	}
	area.Y = y + 14
	return drawPanels(c, p.panels(), area)
}

// drawFrames draws every step in one place, each seen in its turn.
func (d *Drawing) drawFrames(c *svg.Canvas, area svg.Box) int {
	steps, poster := len(d.Figure.Steps), d.Figure.At.Step-1
	// The panels stay in one place, under the tallest step. A canvas that is thrown away measures each.
	panelArea := area
	for step := range steps {
		d.picture.goTo(step)
		panelArea.Y = max(panelArea.Y, d.picture.draw(svg.NewCanvas(svg.Options{}), area)+14)
	}
	bottom := 0
	for step := range steps {
		d.picture.goTo(step)
		c.OpenFrame(step, steps, step == poster)
		d.picture.draw(c, area)
		bottom = max(bottom, drawPanels(c, d.picture.panels(), panelArea))
		c.CloseFrame()
	}
	return bottom
}

// drawPanels draws each caption with its pseudo-code, beside it where there is room.
func drawPanels(c *svg.Canvas, panels []Panel, area svg.Box) int {
	for _, panel := range panels {
		c.DescribeText(panel.Title, panel.Text)
		inner, words := c.Layer(), area.Inset(12, 10)
		code, widest := words, svg.NoteFont.Width(panel.CodeTitle)
		for _, line := range panel.Code {
			widest = max(widest, svg.CodeFont.Width(line.Text)+16)
		}
		beside := len(panel.Code) > 0 && words.W-widest >= 240
		if beside {
			words.W -= widest + 16
			code.X, code.W = words.Right()+16, widest
		}
		words.Y = inner.Paragraph(words, svg.TitleFont, panel.Title) + 2
		bottom := inner.Paragraph(words, svg.BodyFont, panel.Text)
		if !beside {
			code.Y = bottom + 6
		}
		if len(panel.Code) > 0 {
			bottom = max(bottom, drawCode(inner, panel, code))
		}
		c.Rect(svg.NewBox(area.X, area.Y, area.W, bottom+10-area.Y), svg.Style{Stroke: svg.Border, StrokeWidth: 0.5, Radius: 8})
		c.Paste(inner)
		area.Y = bottom + 18
	}
	return area.Y - 8
}

func drawCode(c *svg.Canvas, panel Panel, area svg.Box) int {
	y := c.Paragraph(area, svg.NoteFont, panel.CodeTitle) + 2
	for _, line := range panel.Code {
		f := svg.CodeFont.In(svg.Muted)
		lines := f.Wrap(line.Text, area.W-16, 4)
		if head, tail, two := strings.Cut(line.Text, "; "); two && len(lines) > 1 {
			lines = append(f.Wrap(head, area.W-16, 2), f.Wrap(tail, area.W-16, 2)...)
		}
		b := svg.NewBox(area.X, y, area.W, len(lines)*f.LineHeight()+2)
		if line.Current {
			f.Colour = svg.Foreground
			c.Rect(b, svg.Style{Fill: svg.Highlight, Radius: 4})
			c.Rect(svg.NewBox(b.X, b.Y+2, 3, b.H-4), svg.Style{Fill: svg.Caution})
		}
		c.Lines(b.Inset(8, 1), f, lines)
		y = b.Bottom()
	}
	return y
}
