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
	s.extend(drawing.DrawOn(s.canvas, svg.NewBox(0, s.bottom, s.width, 0)))
	return nil
}

// drawStatements writes each panel's current statement in a bar. The bars are side by side, as the panels
// are. In a narrow sketch they are one under another, and then name their versions of the runtime.
func (s *Sketch) drawStatements(panels []diagram.Panel, versions []string) {
	const gap = 4
	bar, stacked := svg.NewBox(0, s.bottom, s.width, 0), s.Narrow() && len(panels) > 1
	if !stacked {
		bar.W = (s.width+gap)/len(panels) - gap
	}
	for i, panel := range panels {
		for _, statement := range panel.Code {
			if !statement.Current {
				continue
			}
			f := svg.NameFont
			if len(panels) > 1 {
				f.Size = 11
			}
			lines := s.wrap(f, statement.Text, bar.W-gap)
			if stacked {
				lines = append(s.wrap(svg.NoteFont, "objc4-"+versions[i], bar.W), lines...)
			}
			bar.H = heightOf(lines) + 10
			s.canvas.Rect(bar, svg.Style{Fill: svg.Highlight, Radius: 4})
			s.write(bar, svg.Centre, lines)
			s.extend(bar.Bottom()+2, statement.Text)
		}
		if stacked {
			bar.Y = s.bottom
		} else {
			bar.X += bar.W + gap
		}
	}
}
