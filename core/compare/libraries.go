package compare

import (
	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/library"
)

// compareLibraries finds the libraries that came, went or changed. The filter's classes and owners apply to what they do.
func (d *ProcessDiff) compareLibraries(before, after library.Subject, filter Filter) {
	filter.Rules = nil
	d.Libraries = library.FindChanges(before, after, func(effect library.Effect) bool {
		if effect.Definition == nil {
			return matches(filter.Classes, effect.ClassName())
		}
		return filter.leavesOut(&check.Finding{Rule: check.Collision{}, Class: effect.Class, Definitions: []*origin.Definition{effect.Definition}})
	})
}
