package diagram

import "catscan/core/text"

// Lane is one party of a sequence diagram, with the x of its lifeline.
type Lane struct {
	Name string
	X    int
	Tone Tone
}

// Exchange is a call or a return, from one lane to another or to itself. From is nil where the caller is kept back.
type Exchange struct {
	From, To    *Lane
	Label       string
	Tone        Tone
	Return, Lit bool
}

// Sequence draws a sequence diagram under what is there.
func (s *Sketch) Sequence(lanes []*Lane, exchanges []Exchange) {
	const laneWidth, room, widest = 104, sketchHeight - 6, 52
	y := s.bottom + sketchHead
	pitch := min((room-y)/len(exchanges), widest)
	for _, lane := range lanes {
		h, head := lane.Tone.hue(), box{lane.X - laneWidth/2, s.bottom, laneWidth, sketchHead}
		s.c.path(look{line: edge, dash: "2 4"}, "M%d %dv%d", lane.X, y, pitch*len(exchanges)+6)
		s.c.rect(head, look{fill: h.wash, line: h.line, radius: 7})
		s.c.text(head, centre, largeNameFont.in(h.line), lane.Name)
	}
	for _, e := range exchanges {
		y += pitch
		s.exchange(e, y)
	}
	s.drawn(y + 6)
}

func (s *Sketch) exchange(e Exchange, y int) {
	f, ground := font{size: 13, mono: true, ink: plain}, look{fill: paper, radius: 4}
	if e.Tone != Neutral {
		f.ink = e.Tone.hue().line
	}
	if e.Lit {
		f.bold, ground.fill, ground.line = true, highlight, caution
	}
	line := look{line: f.ink, weight: 1.5}
	if e.Return {
		f, line = bodyFont.in(muted), look{line: muted, dash: "5 4"}
	}
	from := e.From
	if from == nil {
		from = &Lane{Name: "?", X: e.To.X - 130}
		s.c.text(box{from.X - 26, y - 13, 20, 26}, centre, bannerFont.in(caution), from.Name)
	}
	label, back := box{min(from.X, e.To.X) + 8, y - 23, f.width(e.Label) + 10, 20}, 1
	switch {
	case from == e.To:
		label.x, label.y = from.X+24, y-18
		s.c.path(line, "M%d %dh18v14h-12", from.X, y-14)
	case from.X < e.To.X:
		back = -1
		fallthrough
	default:
		s.c.path(line, "M%d %dH%d", from.X, y, e.To.X+6*back)
	}
	s.c.path(look{fill: line.line}, "M%d %dl%d -4v8z", e.To.X, y, 8*back)
	s.c.rect(label, ground)
	s.c.text(label.inset(5, 0), left, f, e.Label)
	s.drawn(y, s.Say(text.New("lesson.describeCall", "from", from.Name, "to", e.To.Name, "call", e.Label)))
}
