package check

import (
	"slices"

	"catscan/core/read/code"
)

// SetAside reports whether a collision is only a note because every side has the same code.
func (f *Finding) SetAside() bool { return f.Bodies == code.Same && f.Severity == Note }

// SameCode gives the collisions that were set aside, without reading the other notes.
func (r *Result) SameCode() []*Finding {
	return slices.DeleteFunc(slices.Clone(r.bySeverity[Note]), func(f *Finding) bool { return !f.SetAside() })
}
