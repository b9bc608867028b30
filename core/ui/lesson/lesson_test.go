package lesson_test

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/lesson"
)

func draw(t *testing.T, number, step int, view diagram.View) *lesson.Frame {
	t.Helper()
	view.Step = step
	frame, err := lesson.Draw(lesson.Request{View: view, Lesson: number})
	require.NoError(t, err)
	return frame
}

// eachLesson gives the steps of every lesson, in both languages.
func eachLesson(t *testing.T, view diagram.View, check func(frames []*lesson.Frame)) {
	course := draw(t, 1, 1, view).Course
	require.Len(t, course, 11)
	for _, view.Language = range []text.Language{text.English, text.Chinese} {
		for i, entry := range course {
			frames := make([]*lesson.Frame, entry.Steps)
			for j := range frames {
				frames[j] = draw(t, i+1, j+1, view)
			}
			check(frames)
		}
	}
}

func TestEveryStepIsComplete(t *testing.T) {
	eachLesson(t, diagram.View{Width: 680}, func(frames []*lesson.Frame) {
		assert.Contains(t, frames[0].SVG, "@", "%s shows no Objective-C", frames[0].Name)
		for _, frame := range frames {
			for _, sentence := range append([]string{frame.Title, frame.Text, frame.Basis}, frame.Choices...) {
				assert.NotEmpty(t, sentence, frame.Name)
				assert.NotRegexp(t, `lesson\.|\{`, sentence, frame.Name)
				assert.Zero(t, strings.Count(sentence, "`")%2, sentence)
			}
			assert.NotRegexp(t, `lesson\.|\{\w|\w…\w`, strings.Split(frame.SVG, "</style>")[1], "%s has a missing or shortened text", frame.Name)
			assert.NotEmpty(t, frame.Description, frame.Name)
			assert.Equal(t, frames[0].Height, frame.Height, "%s outgrows the slide", frame.Name)
		}
	})
}

func TestNoVerdictComesBeforeItsReveal(t *testing.T) {
	for _, standalone := range []bool{false, true} {
		eachLesson(t, diagram.View{Standalone: standalone}, func(frames []*lesson.Frame) {
			answered := false
			for i, frame := range frames {
				asks := frame.Choices != nil && frame.Answer == 0
				if asks {
					assert.Equal(t, frame.Choices, frames[i+1].Choices, frame.Name)
					assert.Positive(t, frames[i+1].Answer, frame.Name)
					assert.Nil(t, frame.Example, frame.Name)
				}
				if answered = answered || frame.Answer > 0; asks || !answered {
					assert.NotRegexp(t, `data-verdict|line-through|✓|shadowed|wins|遮蔽|胜出`, frame.SVG+frame.Title+frame.Text, frame.Name)
				}
			}
			assert.True(t, answered, "%s asks nothing", frames[0].Name)
		})
	}
}

func TestStandaloneFiguresNeedNothingElse(t *testing.T) {
	eachLesson(t, diagram.View{Standalone: true}, func(frames []*lesson.Frame) {
		for _, frame := range frames {
			assert.NotRegexp(t, "<script|foreignObject|href|@import|url\\(|style=|tabindex|`", frame.SVG, frame.Name)
			assert.Contains(t, frame.SVG, "prefers-color-scheme:dark", frame.Name)
			decoder := xml.NewDecoder(strings.NewReader(frame.SVG))
			var err error
			for err == nil {
				_, err = decoder.Token()
			}
			assert.ErrorIs(t, err, io.EOF, frame.Name)
		}
	})
	question := draw(t, 4, 2, diagram.View{Standalone: true, Theme: "dark"}).SVG
	assert.Contains(t, question, ">C. V2<", "a still question lists its choices")
	assert.NotContains(t, question, "#ffffff")
}

func TestAStepThatDoesNotExistIsNamed(t *testing.T) {
	for want, request := range map[string]lesson.Request{
		"There is no lesson 0. Choose one from 1 to 11.":  {},
		"There is no lesson 12. Choose one from 1 to 11.": {Lesson: 12},
		"Lesson 6 has no step 5. Choose one from 1 to 4.": {Lesson: 6, View: diagram.View{Position: diagram.Position{Step: 5}}},
	} {
		_, err := lesson.Draw(request)
		assert.EqualError(t, err, want)
	}
}
