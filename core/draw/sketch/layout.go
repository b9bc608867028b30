package sketch

import (
	"fmt"

	"catscan/core/draw/diagram"
	"catscan/core/draw/svg"
)

const (
	// Width is the room across a sketch, in its own units.
	Width = diagram.CompactWidth - 2*margin
	// slideHeight is the same for every sketch, so that type keeps its size from slide to slide.
	slideHeight = 368

	margin, cardGap = diagram.Margin, 12
)

// Spread draws cards side by side, across the figure.
func (s *Sketch) Spread(y int, cards ...Card) []PlacedCard {
	pitch := (Width + cardGap) / len(cards)
	placed := make([]PlacedCard, len(cards))
	for i, card := range cards {
		placed[i] = s.Card(i*pitch, y, pitch-cardGap, card)
	}
	return placed
}

// Stack draws cards one under another.
func (s *Sketch) Stack(x, y, w int, cards ...Card) []PlacedCard {
	placed := make([]PlacedCard, len(cards))
	for i, card := range cards {
		placed[i] = s.Card(x, y, w, card)
		y = placed[i].BottomY() + cardGap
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

// Finish centres the sketch on a slide or, if it is standalone, sets it between the parts of its caption.
func (s *Sketch) Finish(caption Caption) Picture {
	page := s.canvas.Layer()
	place := func(x, y int) {
		page.Open("transform", fmt.Sprintf("translate(%d %d)", x, y))
		page.Paste(s.canvas)
		page.Close()
	}
	size := svg.Box{W: diagram.CompactWidth, H: max(s.bottom, slideHeight) + 2*margin}
	if s.view.Standalone {
		area := svg.NewBox(3*margin, 2*margin, Width, 0)
		area.Y = page.Paragraph(area, svg.BodyFont.In(svg.Muted), caption.Heading)
		area.Y = page.Paragraph(area, svg.BannerFont, caption.Title) + 12
		place(area.X, area.Y)
		area.Y += s.bottom + 16
		for _, paragraph := range caption.Paragraphs {
			area.Y = page.Paragraph(area, largeFont, paragraph) + 4
		}
		size = svg.Box{W: Width + 2*area.X, H: page.Paragraph(area, svg.NoteFont, caption.Footnote) + 2*margin}
	} else {
		place(margin, (size.H-s.bottom)/2)
	}
	shown := svg.Box{W: int(s.view.Width), H: size.H * int(s.view.Width) / size.W}
	return Picture{page.SVG(size, shown, caption.Title), shown.W, shown.H, page.Description()}
}
