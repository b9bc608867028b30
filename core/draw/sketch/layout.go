package sketch

import (
	"fmt"

	"catscan/core/draw/diagram"
	"catscan/core/draw/svg"
)

const (
	// Width is the room across a sketch, in the units of its callers. A full layout has as many pixels.
	Width = diagram.CompactWidth - 2*margin
	// slideHeight is the least height of a full layout on a page, so that what follows it keeps its place from step to step.
	slideHeight = 368

	margin, cardGap = diagram.Margin, 12
)

// Spread draws cards side by side, across the figure.
func (s *Sketch) Spread(y int, cards ...Card) []PlacedCard {
	pitch := (Width + cardGap) / len(cards)
	tallestHeader := 0
	for _, card := range cards {
		_, height := s.header(card, s.box(0, y, pitch-cardGap).W)
		tallestHeader = max(tallestHeader, height)
	}
	placed := make([]PlacedCard, len(cards))
	for i, card := range cards {
		placed[i] = s.drawCard(s.box(i*pitch, y, pitch-cardGap), card, tallestHeader)
	}
	return placed
}

// Stack draws cards one under another.
func (s *Sketch) Stack(x, y, w int, cards ...Card) []PlacedCard {
	placed := make([]PlacedCard, len(cards))
	for i, card := range cards {
		placed[i] = s.Card(x, y, w, card)
		y = placed[i].BottomY() + s.stretched(cardGap)
	}
	return placed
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

// Finish centres the sketch in its picture or, if it is standalone, sets it between the parts of its caption.
func (s *Sketch) Finish(caption Caption) Picture {
	page := s.canvas.Layer()
	place := func(x, y int) {
		page.Open("transform", fmt.Sprintf("translate(%d %d)", x, y))
		page.Paste(s.canvas)
		page.Close()
	}
	size := svg.Box{W: s.width + 2*margin, H: s.bottom + 2*margin}
	if s.height <= 0 && !s.Narrow() {
		size.H = max(size.H, slideHeight+2*margin)
	}
	if s.view.Standalone {
		area := svg.NewBox(3*margin, 2*margin, s.width, 0)
		area.Y = page.Paragraph(area, svg.BodyFont.In(svg.Muted), caption.Heading)
		area.Y = page.Paragraph(area, svg.BannerFont, caption.Title) + 12
		place(area.X, area.Y)
		area.Y += s.bottom + 16
		for _, paragraph := range caption.Paragraphs {
			area.Y = page.Paragraph(area, largeFont, paragraph) + 4
		}
		size = svg.Box{W: s.width + 2*area.X, H: page.Paragraph(area, svg.NoteFont, caption.Footnote) + 2*margin}
	} else {
		place(margin, (size.H-s.bottom)/2)
	}
	shown := svg.Box{W: int(s.view.Width), H: size.H * int(s.view.Width) / size.W}
	return Picture{page.SVG(size, shown, caption.Title), shown.W, shown.H, page.Description()}
}
