package diagram

import (
	"strings"

	"catscan/core/text"
)

const (
	// SketchWidth is the room across a sketch, in its own units.
	SketchWidth = compactWidth - 2*margin
	// sketchHeight is the same for every sketch, so that type keeps its size from slide to slide.
	sketchHeight = 368
)

var (
	largeFont     = font{size: 14, ink: plain}
	largeNameFont = font{size: 14, mono: true, bold: true, ink: plain}
	largeCodeFont = font{size: 14, mono: true, ink: plain}
)

// Tone is the colour of an owner. Those from OfCategory on are for categories.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	OfClass
	OfCategory
)

func (t Tone) hue() hue {
	switch t {
	case Neutral:
		return unknownHue
	case OfClass:
		return classHue
	default:
		return categoryHues[t-OfCategory]
	}
}

// Sketch is a figure that its caller composes, in the diagram's style. Whatever
// is drawn on it is also written to its text equivalent.
type Sketch struct {
	c           *canvas
	view        settings
	toneOf      func(category string) Tone
	bottom      int
	description []string
}

// NewSketch starts a figure with the view's language, theme, width and id. toneOf colours
// the categories of a class that is drawn onto it. The error is a text.Message about the view.
func NewSketch(view View, toneOf func(category string) Tone) (*Sketch, error) {
	checked, err := view.settle()
	return &Sketch{c: &canvas{sheet: &sheet{id: checked.ID, theme: checked.Theme}}, view: checked, toneOf: toneOf}, err
}

// Say puts a message into the sketch's language.
func (s *Sketch) Say(message text.Message) string { return message.In(s.view.Language) }

// Bottom is the y below all that has been drawn.
func (s *Sketch) Bottom() int { return s.bottom }

func (s *Sketch) drawn(bottom int, words ...string) {
	s.bottom = max(s.bottom, bottom)
	s.description = append(s.description, words...)
}

// Heading names a part of the figure.
func (s *Sketch) Heading(x, y, w int, heading string) {
	s.drawn(s.c.paragraph(box{x, y, w, 0}, headingFont, heading), heading)
}

// Note writes a remark.
func (s *Sketch) Note(x, y, w int, note string) {
	s.drawn(s.c.paragraph(box{x, y, w, 0}, bodyFont.in(muted), note), note)
}

// Listing draws lines of code under what is there. A name goes in a tab at their left.
func (s *Sketch) Listing(name string, tone Tone, lines []string) {
	const tab, gap, padding = 126, 6, 4
	frame, f := box{0, s.bottom, SketchWidth, 0}, largeCodeFont
	if s.bottom > 0 {
		frame.y += gap
	}
	code := frame.inset(12, padding)
	if name != "" {
		code.x, code.w = code.x+tab, code.w-tab
	}
	for _, line := range lines {
		if f.width(line) > code.w {
			f = codeFont
		}
	}
	for _, line := range lines {
		// SVG drops the spaces that start a line.
		statement := strings.TrimLeft(line, " ")
		indent := f.width(line[:len(line)-len(statement)])
		code.y = s.c.paragraph(box{code.x + indent, code.y, code.w - indent, 0}, f, statement)
	}
	frame.h = code.y + padding - frame.y
	if name != "" {
		s.c.rect(box{0, frame.y, tab, frame.h}, look{fill: tone.hue().wash, radius: 6})
		s.c.text(box{10, frame.y + padding, tab - 14, f.leading()}, left, font{size: 13, mono: true, bold: true, ink: tone.hue().line}, name)
		s.drawn(0, name)
	}
	s.c.rect(frame, look{line: tone.hue().line, radius: 6})
	s.drawn(frame.bottom(), strings.Join(lines, "\n"))
}

// Diagram draws a class's picture, under the statement that each runtime is at.
func (s *Sketch) Diagram(subject *Subject, view View) {
	d, err := subject.prepare(view)
	if err != nil {
		panic(err)
	}
	for category := range d.hues {
		d.hues[category] = s.toneOf(category).hue()
	}
	area := box{0, s.bottom, SketchWidth, 0}
	if d.Mode == modeAttach {
		width := SketchWidth / len(d.figure.Panels)
		for i, panel := range d.figure.Panels {
			for _, line := range panel.Code {
				if line.Current {
					strip := box{i * width, s.bottom, width, 28}.inset(2, 0)
					s.c.rect(strip, look{fill: highlight, radius: 4})
					s.c.text(strip.inset(4, 0), centre, nameFont, line.Text)
					s.drawn(0, line.Text)
					area.y = strip.bottom() + 2
				}
			}
		}
	}
	bottom := d.drawPicture(s.c, area)
	s.drawn(bottom, d.figure.Description...)
}

// Caption is the words around a sketch, which a standalone one carries itself.
type Caption struct {
	Heading, Title string
	Paragraphs     []string
	Footnote       string
}

// Picture is a finished sketch.
type Picture struct {
	SVG    string `json:"svg"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Description is the figure in words, a paragraph each.
	Description []string `json:"description"`
}

// Finish ends the sketch.
func (s *Sketch) Finish(caption Caption) Picture {
	page := s.c.layer()
	place := func(x, y int) {
		page.printf(`<g transform="translate(%d %d)">`+"\n", x, y)
		page.paste(s.c)
		page.close()
	}
	size := box{w: compactWidth, h: max(s.bottom, sketchHeight) + 2*margin}
	if s.view.Standalone {
		area := box{3 * margin, 2 * margin, SketchWidth, 0}
		area.y = page.paragraph(area, bodyFont.in(muted), caption.Heading)
		area.y = page.paragraph(area, bannerFont, caption.Title) + 12
		place(area.x, area.y)
		area.y += s.bottom + 16
		for _, paragraph := range caption.Paragraphs {
			area.y = page.paragraph(area, largeFont, paragraph) + 4
		}
		size = box{w: SketchWidth + 2*area.x, h: page.paragraph(area, noteFont, caption.Footnote) + 2*margin}
	} else {
		place(margin, (size.h-s.bottom)/2)
	}
	shown := box{w: int(s.view.Width), h: size.h * int(s.view.Width) / size.w}
	return Picture{page.document(size, shown, s.view.languageTag(), caption.Title, s.description), shown.w, shown.h, s.description}
}
