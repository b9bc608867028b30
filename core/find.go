package core

import (
	"strings"

	"catscan/core/check"
	"catscan/core/explain"
	"catscan/core/launch/dyld"
	"catscan/core/text"
)

// ClassQuery names a class. Process and Image are needed only to choose among several of that name.
type ClassQuery struct{ Name, Process, Image string }

// FindClass gives the class in the first process that has it: the copy in the
// query's image, by path or file name, or else the one that the runtime finds by name.
func (s *Scan) FindClass(query ClassQuery) (*check.Result, *dyld.Class, error) {
	for _, result := range s.Results {
		p := result.Process
		if query.Process != "" && query.Process != p.Name {
			continue
		}
		if class := p.Find(query.Name); class != nil && query.Image == "" {
			return result, class, nil
		}
		for _, class := range p.Classes {
			if def := class.Def; class.Name == query.Name && def != nil && (def.Image.Path == query.Image || def.Image.Name() == query.Image) {
				return result, class, nil
			}
		}
	}
	if place := strings.TrimSpace(query.Process + " " + query.Image); place != "" {
		return nil, nil, text.New("draw.noClassIn", "class", query.Name, "place", place)
	}
	for _, result := range s.Results {
		if suggestion := explain.DidYouMean(result.Process, query.Name); !suggestion.IsZero() {
			return nil, nil, suggestion
		}
	}
	return nil, nil, text.New("draw.noClass", "class", query.Name)
}
