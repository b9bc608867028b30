package check

import (
	"slices"

	"catscan/core/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// collisions looks inside every list too, a lone one included: linkers merge
// categories, and then a selector that is in one list twice is all that shows.
func (c *checker) collisions() {
	var lists []attach.List
	for _, class := range c.Process.Classes {
		for _, side := range objc.Sides {
			if lists = attach.AppendAll(lists[:0], class, side); len(lists) == 0 || len(lists) == 1 && surelyDistinct(lists[0].Methods) {
				continue
			}
			for selector, entries := range repeats(lists) {
				if counts(side, selector) {
					f := &Finding{Rule: Collision, Class: class, Side: side, Selector: selector, Definitions: definitionsOf(class, entries...)}
					f.Severity = collisionSeverity(f.Definitions)
					f.Certainty, f.doubt = c.judgeMethod(f.Definitions)
					c.add(f)
				}
			}
		}
	}
}

// surelyDistinct clears a short list, as most are, without building a table.
func surelyDistinct(methods []objc.Method) bool {
	const short = 24
	if len(methods) > short {
		return false
	}
	for i := range methods {
		for j := range i {
			if methods[i].Selector == methods[j].Selector {
				return false
			}
		}
	}
	return true
}

// repeats gives the entries of each selector that has several, in search order.
func repeats(lists []attach.List) map[string][]attach.Definition {
	type place struct{ list, index int32 }
	var repeated map[string][]attach.Definition
	first := make(map[string]place, countMethods(lists))
	for l, list := range lists {
		for i := range list.Methods {
			selector := list.Methods[i].Selector
			at, seen := first[selector]
			if !seen {
				first[selector] = place{int32(l), int32(i)}
				continue
			}
			if repeated == nil {
				repeated = map[string][]attach.Definition{}
			}
			if repeated[selector] == nil {
				repeated[selector] = []attach.Definition{{List: lists[at.list], Index: int(at.index)}}
			}
			repeated[selector] = append(repeated[selector], attach.Definition{List: list, Index: i})
		}
	}
	return repeated
}

func collisionSeverity(definitions []Definition) Severity {
	first := &definitions[0]
	switch differing, _ := mismatch(definitions); {
	case differing >= 0:
		return Error
	case first.List.Image.Kind.Static(), slices.ContainsFunc(definitions, func(d Definition) bool {
		return d.List.Image != first.List.Image || d.Address() != first.Address()
	}):
		return Warning
	default:
		return Note
	}
}

// whyItWins explains the first definition's place before the second's.
func (f *Finding) whyItWins() text.Message {
	winner, loser := &f.Definitions[0], &f.Definitions[1]
	names := []any{"winner", winner.Label(), "loser", loser.Label(), "image", winner.List.Image.Name(), "other", loser.List.Image.Name()}
	switch {
	case f.Severity == Note:
		return text.New("finding.whyFolded")
	case winner.List == loser.List:
		return text.New("finding.whyMerged", names...)
	case f.Loaded(winner) && !f.Loaded(loser):
		return text.New("finding.whyNotLoaded", names...)
	case loser.List.Category == nil:
		return text.New("finding.whyOverClass", names...)
	case winner.List.Image == loser.List.Image:
		return text.New("finding.whyCatlist", names...)
	case winner.List.Image.Kind.Static() && loser.List.Image.Kind.Static():
		return text.New("finding.whyLinkOrder", names...)
	case winner.List.Image.Kind.Static() || winner.List.Image.Kind == objc.Executable:
		return text.New("finding.whyApp", names...)
	default:
		return text.New("finding.whyLoadOrder", append(names, "loader", string(f.process.Loader))...)
	}
}
