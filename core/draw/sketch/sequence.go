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

// Sequence draws a sequence diagram under what is there.
func (s *Sketch) Sequence(lanes []*Lane, exchanges []Exchange) {
	const laneWidth, room, widest = 104, slideHeight - 6, 52
	y := s.bottom + titleHeight
	pitch := min((room-y)/len(exchanges), widest)
	for _, lane := range lanes {
		h, head := lane.Tone.hue(), svg.NewBox(lane.X-laneWidth/2, s.bottom, laneWidth, titleHeight)
		s.canvas.Path(svg.Style{Stroke: svg.Border, Dash: "2 4"}, "M%d %dv%d", lane.X, y, pitch*len(exchanges)+6)
		s.canvas.Rect(head, svg.Style{Fill: h.Fill, Stroke: h.Stroke, Radius: 7})
		s.canvas.Text(head, svg.Centre, largeNameFont.In(h.Stroke), lane.Name)
	}
	for _, e := range exchanges {
		y += pitch
		s.drawExchange(e, y)
	}
	s.extend(y + 6)
}

func (s *Sketch) drawExchange(e Exchange, y int) {
	f, backdrop := svg.Font{Size: 13, Mono: true, Colour: svg.Foreground}, svg.Style{Fill: svg.Background, Radius: 4}
	if e.Tone != Neutral {
		f.Colour = e.Tone.hue().Stroke
	}
	if e.Highlighted {
		f.Bold, backdrop.Fill, backdrop.Stroke = true, svg.Highlight, svg.Caution
	}
	line := svg.Style{Stroke: f.Colour, StrokeWidth: 1.5}
	if e.Return {
		f, line = svg.BodyFont.In(svg.Muted), svg.Style{Stroke: svg.Muted, Dash: "5 4"}
	}
	from := e.From
	if from == nil {
		from = &Lane{Name: "?", X: e.To.X - 130}
		s.canvas.Text(svg.NewBox(from.X-26, y-13, 20, 26), svg.Centre, svg.BannerFont.In(svg.Caution), from.Name)
	}
	// back is the direction from the tip of the arrow to its tail.
	label, back := svg.NewBox(min(from.X, e.To.X)+8, y-23, f.Width(e.Label)+10, 20), 1
	switch {
	case from == e.To:
		label.X, label.Y = from.X+24, y-18
		s.canvas.Path(line, "M%d %dh18v14h-12", from.X, y-14)
	case from.X < e.To.X:
		back = -1
		fallthrough
	default:
		s.canvas.Path(line, "M%d %dH%d", from.X, y, e.To.X+6*back)
	}
	s.canvas.Path(svg.Style{Fill: line.Stroke}, "M%d %dl%d -4v8z", e.To.X, y, 8*back)
	s.canvas.Rect(label, backdrop)
	s.canvas.Text(label.Inset(5, 0), svg.Left, f, e.Label)
	s.extend(y, s.Say(text.New("lesson.describeCall", "from", from.Name, "to", e.To.Name, "call", e.Label)))
}
