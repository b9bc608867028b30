package lesson_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/diagram"
	"catscan/core/ui/lesson"
)

// viewBox gives the size of a figure in its own units.
func viewBox(t *testing.T, frame *lesson.Frame) (width, height float64) {
	size := regexp.MustCompile(`viewBox="0 0 (\d+) (\d+)"`).FindStringSubmatch(frame.SVG)
	width, err := strconv.ParseFloat(size[1], 64)
	require.NoError(t, err)
	height, err = strconv.ParseFloat(size[2], 64)
	require.NoError(t, err)
	return width, height
}

func TestFiguresAreLaidOutForAPhone(t *testing.T) {
	for _, width := range []float64{320, 368, 480} {
		eachLesson(t, diagram.View{Width: width}, func(frames []*lesson.Frame) {
			for _, frame := range frames {
				laidOut, _ := viewBox(t, frame)
				assert.InDelta(t, width, laidOut, 0, "%s is scaled", frame.Name)
				assert.Empty(t, regexp.MustCompile(`\w+…\w+`).FindAllString(frame.SVG, -1), "%s shortens text at %v", frame.Name, width)
			}
		})
	}
}

func TestFiguresUseTheHeightOfASlide(t *testing.T) {
	const width, height = 880, 590
	for i, entry := range draw(t, 1, 1, diagram.View{}).Course {
		for step := 1; step <= entry.Steps; step++ {
			view := diagram.View{Width: width, Position: diagram.Position{Step: step}}
			frame, err := lesson.Draw(lesson.Request{View: view, Lesson: i + 1, Height: height})
			require.NoError(t, err)
			w, h := viewBox(t, frame)
			assert.Greater(t, h*width/w, 0.5*height, frame.Name)
			assert.NotRegexp(t, `\w…\w`, strings.Split(frame.SVG, "</style>")[1], frame.Name)
		}
	}
}
