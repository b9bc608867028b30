package svg

import (
	"math"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextHasContrastInBothThemes(t *testing.T) {
	luminance := func(colour string) (l float64) {
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			channel, err := strconv.ParseUint(colour[1+2*i:3+2*i], 16, 8)
			require.NoError(t, err)
			if v := float64(channel) / 255; v <= 0.04045 {
				l += weight * v / 12.92
			} else {
				l += weight * math.Pow((v+0.055)/1.055, 2.4)
			}
		}
		return l + 0.05
	}
	check := func(least float64, front Colour, backs ...Colour) {
		for _, back := range backs {
			for _, pair := range [][2]string{{front.Light, back.Light}, {front.Dark, back.Dark}} {
				a, b := luminance(pair[0]), luminance(pair[1])
				assert.GreaterOrEqual(t, max(a, b)/min(a, b), least, pair)
			}
		}
	}
	for _, front := range []Colour{Foreground, Muted, Caution, Good, Bad} {
		check(4.5, front, Background, Shade, Highlight)
	}
	for _, h := range append(CategoryHues[:], ClassHue) {
		check(4.5, h.Stroke, h.Fill, Background)
		check(4.5, Muted, h.Fill)
	}
	check(3, Border, Background, Highlight)
}
