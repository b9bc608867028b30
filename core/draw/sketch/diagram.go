package sketch

import (
	"cmp"

	"catscan/core/draw/diagram"
	"catscan/core/draw/svg"
)

// Diagram draws the compact diagram of a class under what is there. toneOf colours its categories.
// Above an attach picture it writes the statement that each runtime is at.
func (s *Sketch) Diagram(subject *diagram.Subject, view diagram.View, toneOf func(category string) Tone) error {
	view.Compact, view.Language, view.Animate = true, s.view.Language, s.view.Animate
	subject.Recolour(func(category string) svg.Hue { return toneOf(category).hue() })
	drawing, err := subject.Prepare(view)
	if err != nil {
		return err
	}
	if view.Mode != diagram.ModeSend {
		s.drawStatements(drawing.Figure.Panels, []string{cmp.Or(view.Runtime, diagram.Versions()[0]), view.Compare})
		// With less than the full width, an attach picture rearranges its rows.
		s.cramped = s.cramped || s.width < Width
	}
	s.extend(drawing.DrawOn(s.canvas, svg.NewBox(0, s.Below(6), s.width, 0)))
	return nil
}

// drawStatements writes each panel's current statement in a bar. Two panels are side by side, each with its whole
// code. In a narrow sketch they are one under another, and their bars then name the versions of the runtime.
func (s *Sketch) drawStatements(panels []diagram.Panel, versions []string) {
	const gap = 4
	top, compared := s.bottom, len(panels) > 1
	beside := compared && !s.Narrow()
	for i, panel := range panels {
		bar := svg.NewBox(0, s.bottom, s.width, 0)
		if beside {
			bar = svg.NewBox(i*(s.width+gap)/2, top, (s.width-gap)/2, 0)
		}
		for _, statement := range panel.Code {
			if !statement.Current && !beside {
				continue
			}
			f, align, padding := svg.NameFont, svg.Centre, 10
			if compared {
				f.Size, f.Bold, align, padding = 11, statement.Current, svg.Left, 4
			}
			lines := s.wrap(f, statement.Text, bar.W-2*gap)
			if compared && !beside {
				lines = append(s.wrap(svg.NoteFont, "objc4-"+versions[i], bar.W), lines...)
			}
			bar.H = s.stretched(heightOf(lines) + padding)
			if statement.Current {
				s.canvas.Rect(bar, svg.Style{Fill: svg.Highlight, Radius: 4})
			}
			s.write(bar.Inset(gap, 0), align, lines)
			s.extend(bar.Bottom()+gap, statement.Text)
			bar.Y = bar.Bottom()
		}
	}
}
