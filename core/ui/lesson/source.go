package lesson

import (
	"path"
	"slices"
	"strings"

	"catscan/core/text"
	"catscan/core/ui/examples"
)

func readSource(name string) string {
	return string(must(examples.FS.ReadFile(path.Join("src", name))))
}

// listSource lists a source file without its imports and comments. Given words, it
// lists only the lines with one of them, inside the @implementation or, if they name it, the @interface.
func (s *slide) listSource(file string, words ...string) {
	if len(words) > 0 && words[0] != "@interface" {
		words = append(words, "@implementation")
	}
	var lines []string
	inBlock := false
	for line := range strings.SplitSeq(readSource(path.Join(s.folder, file)), "\n") {
		has := func(word string) bool { return strings.Contains(line, word) }
		switch {
		case line == "" || has("#import") || strings.HasPrefix(line, "//"):
			continue
		case line == "@end" && inBlock:
			inBlock = false
		case len(words) == 0 || slices.ContainsFunc(words, has):
			inBlock = inBlock || line[0] == '@'
		default:
			continue
		}
		lines = append(lines, line)
	}
	s.Listing(file, toneOf(file), lines)
	s.basis = text.New("lesson.excerpt")
}
