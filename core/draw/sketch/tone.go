package sketch

import "catscan/core/draw/svg"

// Tone says whose colours to use: nobody's, the class's, or from OfCategory on those of a category.
type Tone int

// The tones.
const (
	Neutral Tone = iota
	OfClass
	OfCategory
)

func (t Tone) hue() svg.Hue {
	switch t {
	case Neutral:
		return svg.UnknownHue
	case OfClass:
		return svg.ClassHue
	default:
		return svg.CategoryHues[t-OfCategory]
	}
}
