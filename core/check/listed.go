package check

import (
	"fmt"
	"slices"
)

// Listed says which of several processes that share libraries lists each finding: the first that has it.
type Listed map[string]*Result

// keepNew leaves out the findings that another result lists, and takes the rest for this one.
func (l Listed) keepNew(r *Result, rule Rule, findings []*Finding) []*Finding {
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		key := fmt.Appendf(nil, "%s %d %s %s %p", rule.Name(), f.Severity, f.ClassName(), f.SignedSelector(), f.Image)
		for _, d := range f.Definitions {
			key = fmt.Appendf(key, " %p %x", d.List.Image, d.Address())
		}
		if first := l[string(key)]; first != nil && first != r {
			r.checker.markReported(f)
			return true
		}
		l[string(key)] = r
		return false
	})
}
