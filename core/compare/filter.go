package compare

import (
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/text"
)

// Filter leaves findings out. Classes and Owners are shell patterns, as in "IBG*".
type Filter struct{ Rules, Classes, Owners []string }

// IsZero reports whether the filter keeps everything.
func (f Filter) IsZero() bool { return len(f.Rules)+len(f.Classes)+len(f.Owners) == 0 }

// Validate refuses a rule that does not exist and a malformed pattern.
func (f Filter) Validate() error {
	for _, rule := range f.Rules {
		if !slices.Contains(check.Rules, check.Rule(rule)) {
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

// leavesOut goes by owner only where every definition is from one of the Owners:
// that an SDK is beyond repair is no reason to miss its clash with the app.
func (f Filter) leavesOut(finding *check.Finding) bool {
	switch {
	case slices.Contains(f.Rules, string(finding.Rule)), matches(f.Classes, finding.ClassName()):
		return true
	case len(f.Owners) == 0:
		return false
	case len(finding.Definitions) == 0:
		return matches(f.Owners, path.Base(finding.Image.Path))
	default:
		return !slices.ContainsFunc(finding.Definitions, func(d check.Definition) bool {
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
