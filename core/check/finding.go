package check

import (
	"cmp"
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/launch/hook"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/text"
)

// Severity is how much a finding matters. Greater is worse.
type Severity uint8

// The severities.
const (
	Note Severity = iota
	Warning
	Error
)

var severityNames = [...]string{Note: "note", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity is the inverse of String.
func ParseSeverity(name string) (Severity, bool) {
	index := slices.Index(severityNames[:], name)
	return Severity(max(index, 0)), index >= 0
}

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
	// Class is nil for NotLoaded and Unimplemented.
	Class *dyld.Class
	// Selector is empty for DuplicateClass and NotLoaded.
	Selector string
	// Image is set for NotLoaded, MissingAccessor and Unimplemented, which have no Definitions.
	Image *objc.Image
	// Category is the one that declares the property, for MissingAccessor.
	Category *objc.Category
	// Framework is the system framework that has a class of this name too, for DuplicateClass. Definitions then has only
	// the other copies, and may have just one.
	Framework string
	// Definitions is in lookup order at launch: the first one runs.
	Definitions []*origin.Definition
	// Bodies says whether a Collision's definitions have the same code.
	Bodies code.Sameness
	// Senders are the functions that send the Selector. It is nil for a note, and where the code could not be read.
	Senders []origin.Sender
	// OtherReceivers is set where another class has the Selector too, so that a sender may mean that one.
	OtherReceivers bool

	process     *dyld.Process
	checker     *checker
	uncertainty uncertainty
	// detailed is set once its owners and senders have been read.
	detailed bool
	// demotedFrom is the rule's severity, for a finding that is a note only because of its process.
	demotedFrom Severity
	// victim is a shadowed definition whose own library sends the selector.
	victim *origin.Definition
	// copies is set for a Collision that comes of linking one category several times.
	copies bool
	// copiesDiffer is set for a DuplicateClass whose copies are seen to have other methods or other code.
	copiesDiffer bool
	// doubt is set for a note of Unimplemented.
	doubt doubt
	// conflict is set for SwizzleConflict.
	conflict *hook.Conflict
	// prefixes is set for Unprefixed, where the vendor's are known.
	prefixes prefixes
	// replacedIn names the system image that has the method, for PrivateOverride.
	replacedIn string
	// link is set for DroppedCategory.
	link *missingLink
}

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

// Subject is what the finding is about: -[Class selector], a selector, a class, or an image.
func (f *Finding) Subject() string {
	switch {
	case f.Class == nil:
		return cmp.Or(f.Selector, f.Image.Path)
	case f.Selector == "":
		return f.Class.Name
	default:
		return objc.MethodName(f.Side, f.Class.Name, "", f.Selector)
	}
}

// Loaded reports whether a definition is there at launch.
func (f *Finding) Loaded(d *origin.Definition) bool { return f.process.Loaded(d.List.Image) }

// Tag sums the finding up in two or three words.
func (f *Finding) Tag() text.Message { return f.Rule.tag(f.asFound()) }

// Why is one sentence on what happens, and for a collision on why the winner wins.
func (f *Finding) Why() text.Message { return f.Rule.why(f.asFound()) }

// Fix says what to do in this case.
func (f *Finding) Fix() text.Message { return f.Rule.fix(f.asFound()) }

// Role says what becomes of the definition at an index: it runs, is shadowed, and so on.
func (f *Finding) Role(index int) Role { return f.Rule.role(f, index) }

// Confirm says how to see the winner on a device. It is zero if there is no winner.
func (f *Finding) Confirm() Confirmation { return f.Rule.confirm(f) }

// OwnerUnknown reports whether more evidence would name an owner.
func (f *Finding) OwnerUnknown() bool {
	return slices.ContainsFunc(f.Definitions, (*origin.Definition).WantsEvidence)
}

// sortFindings is stable, so that copies of one class stay in the order of registration.
func sortFindings(findings []*Finding) {
	slices.SortStableFunc(findings, func(a, b *Finding) int {
		if order := cmp.Or(cmp.Compare(b.Severity, a.Severity), cmp.Compare(a.Rule.Name(), b.Rule.Name()), cmp.Compare(a.ClassName(), b.ClassName())); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Side.Sign(), b.Side.Sign()), cmp.Compare(a.Selector, b.Selector))
	})
}
