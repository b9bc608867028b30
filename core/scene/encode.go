package scene

import (
	"encoding/json"
	"strings"
)

// Encode writes the scene as a file. It is indented, but an object that holds no other, such as a
// method, takes one line, and so does a short list of names.
func (s *Scene) Encode() []byte {
	const shortList = 80
	data, _ := json.MarshalIndent(s.inOldestVersion(), "", "  ") // every field has a JSON form
	var lines []string
	// opened is the line on which the innermost object or array began, or -1 once that has held another.
	opened := -1
	for line := range strings.SplitSeq(string(data), "\n") {
		lines = append(lines, line)
		switch first, last := strings.TrimSpace(line)[0], line[len(line)-1]; {
		case last == '{' || last == '[':
			opened = len(lines) - 1
		case (first == '}' || first == ']') && opened >= 0:
			var inside []string
			for _, entry := range lines[opened+1 : len(lines)-1] {
				inside = append(inside, strings.TrimSpace(entry))
			}
			if joined := strings.Join(inside, " "); first == '}' || len(joined) <= shortList {
				lines = append(lines[:opened], lines[opened]+joined+strings.TrimSpace(line))
			}
			opened = -1
		}
	}
	return []byte(strings.Join(lines, "\n") + "\n")
}
