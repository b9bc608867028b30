package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// collisions looks inside every list too, a lone one included: linkers merge
// categories, and then a selector that is in one list twice is all that shows.
func (c *checker) collisions() {
	const roomy = 1000 // so that few of the usual classes look as if they had a repeat
	seen := attach.NewDigestSet(roomy)
	for t := range c.sweep() {
		if seen.Distinct(t.digests) {
			continue
		}
		for selector, entries := range c.tableOf(t.class, t.side).repeated {
			f := &Finding{Rule: Collision, Class: t.class, Side: t.side, Selector: selector, Definitions: definitionsOf(t.class, entries...)}
			f.Severity = collisionSeverity(f.Definitions)
			f.Certainty, f.doubt = c.judgeMethod(f.Definitions)
			c.add(f)
		}
	}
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
	case !f.Loaded(loser) && winner.List.Image != loser.List.Image:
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
