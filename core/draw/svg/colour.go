package svg

import "slices"

// Colour has a value for each theme. No two colours share a light value, because the
// automatic theme finds elements by it.
type Colour struct{ Light, Dark string }

// The colours that belong to no owner.
var (
	none       = Colour{"none", "none"}
	Background = Colour{"#ffffff", "#0d1117"}
	Foreground = Colour{"#1f2328", "#e6edf3"}
	Muted      = Colour{"#57606a", "#a6b0bb"}
	Border     = Colour{"#7d8590", "#768390"}
	Shade      = Colour{"#f3f4f6", "#1c222b"}
	Highlight  = Colour{"#fff7e0", "#2b2410"}
	Caution    = Colour{"#7d4e00", "#e8bd5a"}
	Good       = Colour{"#0f6b3c", "#6fdd8b"}
	Bad        = Colour{"#b3261e", "#ff9d94"}
)

// Hue is the pair of colours that tells an owner apart at a glance. Its name is always written too.
type Hue struct{ Stroke, Fill Colour }

// The hues of the class itself, of an unknown owner, and of categories.
var (
	ClassHue   = Hue{Colour{"#1558b8", "#8cc2ff"}, Colour{"#e0ecfd", "#12294a"}}
	UnknownHue = Hue{Muted, Shade}

	CategoryHues = [...]Hue{
		{Colour{"#7333b5", "#d2b0ff"}, Colour{"#f0e4fc", "#2e1f4a"}},
		{Colour{"#046b50", "#63dcb3"}, Colour{"#daf3e9", "#0d3228"}},
		{Colour{"#9a4400", "#ffb77a"}, Colour{"#ffe9d6", "#40230c"}},
		{Colour{"#a81f6b", "#ffa3d3"}, Colour{"#fde3f0", "#43172f"}},
		{Colour{"#00647d", "#72d6ee"}, Colour{"#d9f1f8", "#0b303b"}},
	}
)

// RivalHue gives the colours of a rival by its place in the search. Green is the winner's alone.
func RivalHue(place int) Hue {
	const green = 1
	if place == 0 {
		return CategoryHues[green]
	}
	others := slices.Concat(CategoryHues[:green], CategoryHues[green+1:])
	return others[(place-1)%len(others)]
}
