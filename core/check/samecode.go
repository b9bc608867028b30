package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/text"
)

// SetAside reports whether a collision is only a note because every side has the same code.
func (f *Finding) SetAside() bool { return f.Bodies == code.Same && f.Severity == Note }

// SameCode gives the collisions that were set aside, without reading the other notes.
func (r *Result) SameCode() []*Finding {
	return slices.DeleteFunc(slices.Clone(r.bySeverity[Note]), func(f *Finding) bool { return !f.SetAside() })
}

// ReadSameCode gives them as ReadFindings does. A large app has many other notes, which it leaves unread.
func (r *Result) ReadSameCode() []*Finding {
	findings := r.SameCode()
	sortFindings(findings)
	r.readDetails(slices.Concat(r.ReadFindings(Warning), findings))
	return findings
}

// Code says whether a collision's definitions have the same code. It is zero for another rule, and where there is no code to read.
func (f *Finding) Code() text.Message {
	switch {
	case f.Bodies == code.Same:
		return text.New("sender.codeSame")
	case f.Bodies == code.Different:
		return text.New("sender.codeDifferent")
	case f.Rule == (Collision{}) && f.Definitions[0].Fingerprint != "" && f.isDecoded():
		return text.New("sender.codeUnknown")
	default:
		return text.Message{}
	}
}

// isDecoded is false where the code is only skimmed, which gives a fingerprint and no verdict.
func (f *Finding) isDecoded() bool { return code.Supports(f.Definitions[0].List.Image.Arch) }

// readUndecidedCode reads the fingerprints of the collisions that are neither the same nor different, which tells why that is.
func (c *checker) readUndecidedCode(findings []*Finding) {
	var definitions []*origin.Definition
	for _, f := range findings {
		if c.readCode && f.Rule == (Collision{}) && f.Bodies == code.Unknown && f.isDecoded() {
			definitions = append(definitions, f.Definitions...)
		}
	}
	c.evidence.ReadFingerprints(definitions)
}

// markCopies finds the collisions that come of linking one category several times, so that all but one copy can go.
// Its name does not show that: the copies must be alike, in this method and in every other that they share.
func markCopies(findings []*Finding) {
	type category struct {
		class *dyld.Class
		name  string
	}
	differs := map[category]bool{}
	candidates := slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return f.Rule != (Collision{}) || !isOneCategory(f) })
	for _, f := range candidates {
		if !sameInstructions(f) || !sameSource(f.Definitions) {
			differs[category{f.Class, f.Definitions[0].Owner.Category}] = true
		}
	}
	for _, f := range candidates {
		f.copies = !differs[category{f.Class, f.Definitions[0].Owner.Category}]
	}
}

// sameInstructions also holds for copies that each have a static variable of their own, which linking one copy mends.
// It does not for those whose tables may differ.
func sameInstructions(f *Finding) bool {
	first := f.Definitions[0].Fingerprint
	otherCode := func(d *origin.Definition) bool { return d.Fingerprint != first || d.Data != "" }
	return f.Bodies == code.Same || f.Bodies == code.Unknown && first != "" && f.isDecoded() && !slices.ContainsFunc(f.Definitions, otherCode)
}

// sameSource reports whether no copy can have a method that another lacks: they
// were compiled from one file, or each has a list of its own with the same selectors.
func sameSource(definitions []*origin.Definition) bool {
	first := definitions[0]
	return !slices.ContainsFunc(definitions[1:], func(d *origin.Definition) bool {
		if first.Owner.File != "" && d.Owner.File == first.Owner.File {
			return false
		}
		return d.List.Category == nil || first.List.Category == nil || d.List == first.List || !sameSelectors(&d.List.Category.Lists, &first.List.Category.Lists)
	})
}

// sameSelectors reports whether two categories or classes list the same methods in the same order.
func sameSelectors(a, b *objc.Lists) bool {
	return !slices.ContainsFunc(objc.Sides[:], func(side objc.Side) bool {
		return !slices.EqualFunc(a.Methods[side].Entries(), b.Methods[side].Entries(), func(x, y objc.Method) bool { return x.Selector == y.Selector })
	})
}

// compareClassCopies marks the duplicate classes of which no copy can simply be removed. Two copies of a large SDK
// have very many methods, so it reads the code of only so many. The advice for the rest says what it depends on.
func (c *checker) compareClassCopies(findings []*Finding) {
	const mostMethods = 500
	var methods [][]*origin.Definition
	var findingOf []*Finding
	for _, f := range findings {
		if f.Rule != (DuplicateClass{}) || len(f.Definitions) < 2 {
			continue
		}
		first := &f.Definitions[0].Class.Def.Lists
		f.copiesDiffer = slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return !sameSelectors(&d.Class.Def.Lists, first) })
		if f.copiesDiffer || !c.readCode {
			continue
		}
		for _, side := range objc.Sides {
			for i := range min(len(first.Methods[side].Entries()), mostMethods-len(methods)) {
				methods, findingOf = append(methods, methodInCopies(f.Definitions, side, i)), append(findingOf, f)
			}
		}
	}
	for i, bodies := range c.evidence.CompareCode(methods) {
		findingOf[i].copiesDiffer = findingOf[i].copiesDiffer || bodies == code.Different
	}
}

func methodInCopies(copies []*origin.Definition, side objc.Side, index int) (definitions []*origin.Definition) {
	for _, d := range copies {
		list := attach.List{MethodList: d.Class.Def.Methods[side], Image: d.List.Image}
		definitions = append(definitions, origin.NewDefinitions(d.Class, side, attach.Entry{List: list, Index: index})...)
	}
	return definitions
}
