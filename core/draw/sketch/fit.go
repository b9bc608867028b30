package sketch

import (
	"catscan/core/draw/diagram"
	"catscan/core/draw/svg"
)

const (
	// A view of less than minFullWidth pixels would shrink the full layout's type too far. It gets a narrow
	// layout of its own width, within these limits.
	minFullWidth, minNarrowWidth, maxNarrowWidth = 600, 320, 480
	// maxStretch is the percentage to which rows and gaps may grow on a slide.
	maxStretch = 150
)

// layout is the room that a sketch is drawn for.
type layout struct {
	// width is what Width stands for.
	width int
	// stretch is the height of rows and gaps, as a percentage of the usual.
	stretch int
	// height is that of the slide to fill, in pixels, or 0.
	height float64
}

// Narrow reports whether the sketch is for a phone.
func (l layout) Narrow() bool { return l.width <= maxNarrowWidth-2*margin }

// Pick gives one of two measures: the second in a narrow sketch.
func (l layout) Pick(wide, narrow int) int {
	if l.Narrow() {
		return narrow
	}
	return wide
}

// box turns parts of Width into the canvas's units.
func (l layout) box(x, y, w int) svg.Box { return svg.NewBox(x*l.width/Width, y, w*l.width/Width, 0) }

func (l layout) stretched(height int) int { return height * l.stretch / 100 }

// font gives a font in the size that it has in this layout.
func (l layout) font(f svg.Font) svg.Font {
	f.Size = l.Pick(f.Size, min(f.Size, 12))
	return f
}

// Fit has a figure drawn for the view's language, theme, id and width. Given a height too, it tries several
// layouts for the one that fills that room best, so draw may be called more than once. The error is a text.Message about the view.
func Fit(view diagram.View, height float64, draw func(*Sketch)) (*Sketch, error) {
	view, err := view.WithDefaults()
	if err != nil {
		return nil, err
	}
	try := func(width, stretch int) *Sketch {
		canvas := svg.NewCanvas(svg.Options{ID: view.ID, Theme: view.Theme, Language: view.Language})
		s := &Sketch{canvas: canvas, view: view, layout: layout{width, stretch, height}}
		draw(s)
		return s
	}
	width := Width
	if view.Width < minFullWidth {
		width = min(max(int(view.Width), minNarrowWidth), maxNarrowWidth) - 2*margin
	}
	best := try(width, 100)
	if height <= 0 {
		return best, nil
	}
	// A layout of less width is enlarged more, until it wraps or grows too tall.
	for _, width := range []int{Width, 604, 544, 484} {
		if width == best.width {
			continue
		}
		s := try(width, 100)
		if s.scale() <= best.scale() || s.cramped && width < Width {
			break
		}
		best = s
	}
	room := int(height/best.scale()) - 2*margin
	return try(best.width, min(max(room*100/max(best.bottom, 1), 100), maxStretch)), nil
}

// scale is how much a sketch is enlarged to fill its slide.
func (s *Sketch) scale() float64 {
	return min(s.view.Width/float64(s.width+2*margin), s.height/float64(s.bottom+2*margin))
}
