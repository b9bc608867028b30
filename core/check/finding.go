// Package check finds what is wrong in a process. Each rule has a file.
package check

import (
	"cmp"
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Rule names a kind of finding.
type Rule string

// The rules.
const (
	Collision       Rule = "collision"
	InheritedShadow Rule = "inherited-shadow"
	SystemOverride  Rule = "system-override"
	DuplicateClass  Rule = "duplicate-class"
	DroppedCategory Rule = "dropped-category"
	NotLoaded       Rule = "not-loaded"
	MissingAccessor Rule = "missing-accessor"
	Unprefixed      Rule = "unprefixed"
)

// Rules lists them, the most telling first.
var Rules = []Rule{Collision, InheritedShadow, SystemOverride, DuplicateClass, DroppedCategory, NotLoaded, MissingAccessor, Unprefixed}

// Severity is how much a finding matters. Greater is worse.
type Severity uint8

// The severities.
const (
	Note Severity = iota
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"note", "warning", "error"}[s] }

// Certainty says what a winner rests on. Greater is less sure.
type Certainty uint8

// The certainties.
const (
	// Certain winners are read from the bytes.
	Certain Certainty = iota
	// LoadOrder winners follow from an order on which every possible loader agrees.
	LoadOrder
	// Depends is all the rest. Finding.DependsOn says on what.
	Depends
)

func (c Certainty) String() string { return [...]string{"certain", "load-order", "depends"}[c] }

// Finding is one thing that is wrong.
type Finding struct {
	Rule      Rule
	Severity  Severity
	Certainty Certainty
	Side      objc.Side
	// Class is nil for NotLoaded.
	Class *dyld.Class
	// Selector is empty for DuplicateClass and NotLoaded.
	Selector string
	// Image is set for NotLoaded and MissingAccessor, which have no Definitions.
	Image *objc.Image
	// Category is the one that declares the property, for MissingAccessor.
	Category *objc.Category
	// Definitions is in lookup order at launch: the first one runs.
	Definitions []Definition

	process *dyld.Process
	doubt   doubt
}

// Definition is a method with its owner.
type Definition = origin.Definition

// ClassName is empty for a finding that has no class.
func (f *Finding) ClassName() string {
	if f.Class == nil {
		return ""
	}
	return f.Class.Name
}

// SignedSelector is "-left", or empty.
func (f *Finding) SignedSelector() string {
	if f.Selector == "" {
		return ""
	}
	return f.Side.Sign() + f.Selector
}

// Subject is what the finding is about: -[Class selector], a class, or an image.
func (f *Finding) Subject() string {
	switch {
	case f.Class == nil:
		return f.Image.Path
	case f.Selector == "":
		return f.Class.Name
	default:
		return objc.MethodName(f.Side, f.Class.Name, "", f.Selector)
	}
}

// Loaded reports whether a definition is there at launch.
func (f *Finding) Loaded(d *Definition) bool { return f.process.Loaded(d.List.Image) }

// sortFindings is stable, so that copies of one class stay in the order of registration.
func sortFindings(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		if order := cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.ClassName(), b.ClassName())); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Side.Sign(), b.Side.Sign()), cmp.Compare(a.Selector, b.Selector))
	})
}
