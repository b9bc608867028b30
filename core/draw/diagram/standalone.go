package diagram

import (
	"strconv"
	"strings"
)

// drawStandalone draws the picture with all that a page would put around it, and gives the bottom.
func (d *drawing) drawStandalone(c *canvas, size box) int {
	area := size.inset(margin, margin)
	if size.w >= wideFrom+4*margin {
		area = size.inset(2*margin, 2*margin)
	}
	area.y = c.lines(area, bannerFont, bannerFont.wrap(d.figure.Description[0], area.w, 3)) + 6
	for _, notice := range d.figure.Notices {
		f, bar := smallFont.in(muted), edge
		if notice.Kind != kindInfo {
			f.ink, bar = caution, caution
		}
		bottom := c.paragraph(box{area.x + 10, area.y, area.w - 10, 0}, f, notice.Text)
		c.rect(box{area.x, area.y + 2, 2, bottom - area.y - 4}, look{fill: bar})
		d.figure.Description = append(d.figure.Description, notice.Text)
		area.y = bottom + 6
	}
	area.y += 4
	if d.Play {
		return d.drawFrames(c, area) + area.x - margin
	}
	return d.drawPicture(c, area) + area.x - margin
}

// drawCaption puts a still's panels under y, the bottom of the part that they explain.
func (d *drawing) drawCaption(c *canvas, area box, y int) int {
	if !d.Standalone || d.Play {
		return y
	}
	area.y = y + 14
	return d.drawPanels(c, area)
}

// drawFrames draws every step in one place, each seen in its turn.
func (d *drawing) drawFrames(c *canvas, area box) int {
	poster, id := d.step, c.id
	// Captions stay in one place, under the tallest step.
	captions, described := area, len(d.figure.Description)
	for step := range d.steps {
		d.goTo(step)
		captions.y = max(captions.y, d.drawPicture(&canvas{sheet: &sheet{}}, area)+14)
	}
	d.figure.Description = d.figure.Description[:described]
	bottom := 0
	for step := range d.steps {
		d.goTo(step)
		c.id = id + "-frame-" + strconv.Itoa(step+1)
		c.openFrame(frame{step, d.steps}, step == poster)
		d.drawPicture(c, area)
		bottom = max(bottom, d.drawPanels(c, captions))
		c.close()
	}
	c.id = id
	return bottom
}

// drawPanels draws each caption with its pseudo-code, beside it where there is room.
func (d *drawing) drawPanels(c *canvas, area box) int {
	for _, panel := range d.panels() {
		d.figure.Description = append(d.figure.Description, panel.Title, panel.Text)
		inner, words := c.layer(), area.inset(12, 10)
		code, widest := words, noteFont.width(panel.CodeTitle)
		for _, line := range panel.Code {
			widest = max(widest, codeFont.width(line.Text)+16)
		}
		beside := len(panel.Code) > 0 && words.w-widest >= 240
		if beside {
			words.w -= widest + 16
			code.x, code.w = words.right()+16, widest
		}
		words.y = inner.paragraph(words, titleFont, panel.Title) + 2
		bottom := inner.paragraph(words, bodyFont, panel.Text)
		if !beside {
			code.y = bottom + 6
		}
		if len(panel.Code) > 0 {
			bottom = max(bottom, drawCode(inner, panel, code))
		}
		c.rect(box{area.x, area.y, area.w, bottom + 10 - area.y}, look{line: edge, weight: 0.5, radius: 8})
		c.paste(inner)
		area.y = bottom + 18
	}
	return area.y - 8
}

func drawCode(c *canvas, panel Panel, area box) int {
	y := c.paragraph(area, noteFont, panel.CodeTitle) + 2
	for _, line := range panel.Code {
		f := codeFont.in(muted)
		lines := f.wrap(line.Text, area.w-16, 4)
		if head, tail, two := strings.Cut(line.Text, "; "); two && len(lines) > 1 {
			lines = append(f.wrap(head, area.w-16, 2), f.wrap(tail, area.w-16, 2)...)
		}
		b := box{area.x, y, area.w, len(lines)*f.leading() + 2}
		if line.Current {
			f.ink = plain
			c.rect(b, look{fill: highlight, radius: 4})
			c.rect(box{b.x, b.y + 2, 3, b.h - 4}, look{fill: caution})
		}
		c.lines(b.inset(8, 1), f, lines)
		y = b.bottom()
	}
	return y
}
