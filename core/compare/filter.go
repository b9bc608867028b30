package compare

import (
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// Filter leaves findings out. Classes and Owners are shell patterns, as in "IBG*".
type Filter struct{ Rules, Classes, Owners []string }

// IsZero reports whether the filter keeps everything.
func (f Filter) IsZero() bool { return len(f.Rules)+len(f.Classes)+len(f.Owners) == 0 }

// Validate refuses a rule that does not exist and a malformed pattern.
func (f Filter) Validate() error {
	for _, rule := range f.Rules {
		if !slices.Contains(check.RuleNames(), rule) {
			return text.New("compare.badRule", "rule", rule, "rules", check.RuleNames())
		}
	}
	for _, pattern := range slices.Concat(f.Classes, f.Owners) {
		if _, err := path.Match(pattern, ""); err != nil {
			return text.New("compare.badPattern", "pattern", pattern)
		}
	}
	return nil
}

// leavesOut reports whether the filter names a finding. Every definition must be from one
// of the Owners: a team that cannot repair an SDK still wants to see it clash with the app.
func (f Filter) leavesOut(finding *check.Finding) bool {
	switch {
	case slices.Contains(f.Rules, finding.Rule.Name()), matches(f.Classes, finding.ClassName()):
		return true
	case len(f.Owners) == 0:
		return false
	case len(finding.Definitions) == 0:
		return matches(f.Owners, path.Base(finding.Image.Path))
	default:
		return !slices.ContainsFunc(finding.Definitions, func(d *origin.Definition) bool {
			return !matches(f.Owners, d.Owner.Category, d.Owner.Object, path.Base(d.Library()), path.Base(d.List.Image.Path))
		})
	}
}

func matches(patterns []string, names ...string) bool {
	for _, pattern := range patterns {
		for _, name := range names {
			if matched, _ := path.Match(pattern, name); matched && name != "" {
				return true
			}
		}
	}
	return false
}
