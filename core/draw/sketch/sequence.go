package sketch

import (
	"catscan/core/draw/svg"
	"catscan/core/text"
)

// Lane is one party of a sequence diagram, with the x of its lifeline.
type Lane struct {
	Name string
	X    int
	Tone Tone
}

// Exchange is a call or a return, from one lane to another or to itself. From is nil where a question hides the caller.
type Exchange struct {
	From, To            *Lane
	Label               string
	Tone                Tone
	Return, Highlighted bool
}

const laneWidth, narrowLaneWidth = 104, 68

// lifeline gives the place of a lane on the canvas. The outermost lanes keep room for their names.
func (s *Sketch) lifeline(lane *Lane) int {
	w := s.Pick(laneWidth, narrowLaneWidth)
	return w/2 + (lane.X-laneWidth/2)*(s.width-w)/(Width-laneWidth)
}

// Sequence draws a sequence diagram under what is there.
func (s *Sketch) Sequence(lanes []*Lane, exchanges []Exchange) {
	const room, maxPitch, narrowPitch = slideHeight - 6, 52, 34
	top, page := s.bottom, s.canvas
	y := top + titleHeight
	pitch := s.stretched(s.Pick(min((room-y)/len(exchanges), maxPitch), narrowPitch))
	// The exchanges decide how long the lifelines are, and are pasted over them.
	s.canvas = page.Layer()
	for _, e := range exchanges {
		y = s.drawExchange(e, y+pitch)
	}
	s.extend(y + 6)
	for _, lane := range lanes {
		x, w := s.lifeline(lane), s.Pick(laneWidth, narrowLaneWidth)
		h, head := lane.Tone.hue(), svg.NewBox(x-w/2, top, w, titleHeight)
		page.Path(svg.Style{Stroke: svg.Border, Dash: "2 4"}, "M%d %dV%d", x, head.Bottom(), s.bottom)
		page.Rect(head, svg.Style{Fill: h.Fill, Stroke: h.Stroke, Radius: 7})
		page.Text(head, svg.Centre, s.font(largeNameFont.In(h.Stroke)), lane.Name)
	}
	page.Paste(s.canvas)
	s.canvas = page
}

// drawExchange draws an arrow at a y, or lower if its label wraps, and gives the y that it used.
func (s *Sketch) drawExchange(e Exchange, y int) int {
	f, backdrop := svg.Font{Size: 13, Mono: true, Colour: svg.Foreground}, svg.Style{Fill: svg.Background, Radius: 4}
	if e.Tone != Neutral {
		f.Colour = e.Tone.hue().Stroke
	}
	if e.Highlighted {
		f.Bold, backdrop.Fill, backdrop.Stroke = true, svg.Highlight, svg.Caution
	}
	stroke := svg.Style{Stroke: f.Colour, StrokeWidth: 1.5}
	if e.Return {
		f, stroke = svg.BodyFont.In(svg.Muted), svg.Style{Stroke: svg.Muted, Dash: "5 4"}
	}
	to := s.lifeline(e.To)
	caller, from := "?", to-s.Pick(130, 106)
	if e.From != nil {
		caller, from = e.From.Name, s.lifeline(e.From)
	}
	label := svg.NewBox(min(from, to)+8, y-23, 0, 0)
	if from == to {
		label.X, label.Y = from+24, y-18
	}
	lines := s.wrap(f, e.Label, s.width-label.X-10)
	for _, l := range lines {
		label.W = max(label.W, l.font.Width(l.text)+10)
	}
	wrapped := heightOf(lines[1:])
	label.H, y = 20+wrapped, y+wrapped
	if e.From == nil {
		s.canvas.Text(svg.NewBox(from-26, y-13, 20, 26), svg.Centre, svg.BannerFont.In(svg.Caution), caller)
	}
	// back is the direction from the tip of the arrow to its tail.
	back := 1
	switch {
	case from == to:
		s.canvas.Path(stroke, "M%d %dh18V%dh-12", from, label.Y+4, y)
	case from < to:
		back = -1
		fallthrough
	default:
		s.canvas.Path(stroke, "M%d %dH%d", from, y, to+6*back)
	}
	s.canvas.Path(svg.Style{Fill: stroke.Stroke}, "M%d %dl%d -4v8z", to, y, 8*back)
	s.canvas.Rect(label, backdrop)
	s.write(label.Inset(5, 0), svg.Left, lines)
	s.extend(y, s.Say(text.New("lesson.describeCall", "from", caller, "to", e.To.Name, "call", e.Label)))
	return y
}
