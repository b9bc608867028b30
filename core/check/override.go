package check

import (
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// SystemOverride is a category's method that a system class, or its superclass, publicly declares.
type SystemOverride struct {
	lookupRoles
	loggedConfirmation
	groupedByLibrary
}

// Name implements Rule.
func (SystemOverride) Name() string { return "system-override" }

func (SystemOverride) tag(*Finding) text.Message { return text.New("view.tagOverride") }
func (SystemOverride) fix(*Finding) text.Message { return text.New("finding.fixOverride") }

func (r SystemOverride) why(f *Finding) text.Message {
	return text.New(string(r.reason(f)), "winner", f.Definitions[0].Label(), "class", attach.Declarer(f.Class, f.Side, f.Selector).Name,
		"sdk", f.process.SDK().String(), "subclass", f.Class.Name)
}

func (SystemOverride) reason(f *Finding) Reason {
	switch {
	case f.Severity == Note:
		return "finding.whyOverrideInherited"
	case attach.Declarer(f.Class, f.Side, f.Selector) != f.Class:
		return "rules.whyOverrideInherited"
	default:
		return "finding.whyOverride"
	}
}

func (SystemOverride) title(g *Group, short PathShortener) text.Message {
	return text.New("finding.groupOverride", "count", len(g.Findings), "first", short(g.first))
}

func (SystemOverride) find(c *checker) (findings []*Finding) {
	c.additionsToSystem(func(key methodKey, entry attach.Entry, name naming) {
		if !name.declared || !c.table(key.class, key.side).Wins(entry) {
			return
		}
		declarer := attach.Declarer(key.class, key.side, key.selector)
		if declarer == nil {
			return
		}
		f := c.newFinding(key)
		f.Certainty, f.uncertainty = c.judgeMethod(f.Definitions)
		// Each class gets a +initialize of its own, so defining one overrides no behaviour that it inherits.
		if declarer == key.class || key.side != objc.Meta || key.selector != "initialize" {
			f.Severity = Warning
		}
		if declarer == key.class {
			c.weighAgainstSystem(f)
		}
		findings = append(findings, f)
	})
	return findings
}

// weighAgainstSystem lowers the certainty of a finding whose winner replaces a method of the system's in the same class.
func (c *checker) weighAgainstSystem(f *Finding) {
	if certainty, why := c.judgeAgainstSystem(f.Definitions[0].List.Image); certainty > f.Certainty {
		f.Certainty, f.uncertainty = certainty, why
	}
}
