package lesson_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"catscan/core/draw/diagram"
	"catscan/core/text"
	"catscan/core/ui/lesson"
)

func TestChineseLessonsHaveNoEnglishProse(t *testing.T) {
	english := regexp.MustCompile(`(^|[ >])(the|an|of|to|is|in|as|so|and|with|down|app)[ <.,]`)
	markup := regexp.MustCompile(`<[^>]*>`)
	for i, entry := range draw(t, 1, 1, diagram.View{}).Course {
		for step := 1; step <= entry.Steps; step++ {
			frame := draw(t, i+1, step, diagram.View{Language: text.Chinese})
			shown := []string{markup.ReplaceAllString(frame.SVG, " "), frame.Title, frame.Text}
			for _, source := range frame.Sources {
				shown = append(shown, source.Code)
			}
			assert.Empty(t, english.FindAllString(strings.Join(shown, " "), -1), frame.Name)
		}
	}
	assert.Contains(t, draw(t, 4, 1, diagram.View{Language: text.Chinese}).Sources[3].Code, "// 编译进 libAds.a")
}

func TestAQuestionAboutRepeatsSaysSo(t *testing.T) {
	question := draw(t, 8, 4, diagram.View{})
	assert.Contains(t, question.Title, "how often")
	assert.Subset(t, question.Choices, []string{"`Eat`'s, once", "`Eat`'s, twice"})
}

func TestUnmergedCategoriesAreDrawnInLinkOrder(t *testing.T) {
	linked := matches(t, `(?m)^0\w+ 0x\w+ __OBJC_\$_CATEGORY_NSString_\$_(\w+)`, otool(t, "-ov Animal"))
	assert.Equal(t, linked, matches(t, `NSString \((\w+)\):`, figure(t, 5, 5)))
}

func TestNumbersAreExplained(t *testing.T) {
	assert.Contains(t, figure(t, 7, 6), "(octal) 01401")
	assert.Contains(t, figure(t, 9, 6), "66, with one list each")
	assert.Contains(t, figure(t, 9, 6), "3, with 1 + 64 + 1 lists")
}

func TestAResultIsLabelledAfterItsSource(t *testing.T) {
	assert.Regexp(t, `(?s)>before: .*>stale copy<.*>After memmove<`, draw(t, 9, 4, diagram.View{}).SVG)
	assert.Regexp(t, `(?s)Before the exchange.*code of Animal.*After the exchange`, figure(t, 11, 2))
}

func TestTheExampleOpensOnWhatTheStepShows(t *testing.T) {
	want := lesson.Example{Path: "bin/Animal", Class: "Animal", Side: "instance", Runtime: "756.2", Compare: "818.2", Track: "real", Call: 3, Step: 4}
	assert.Equal(t, &want, draw(t, 9, 3, diagram.View{}).Example)
	assert.Equal(t, "951.1", draw(t, 2, 5, diagram.View{}).Example.Runtime)
	assert.Equal(t, "initialize", draw(t, 8, 5, diagram.View{}).Example.Selector)
}
