package check

import (
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/code"
)

// compareBodies says of each collision whether its definitions have the same code. If they have, it is only a note.
func (c *checker) compareBodies(collisions []*Finding) {
	var compared []*Finding
	var groups [][]*origin.Definition
	for _, f := range collisions {
		if firstRival(f.Definitions) == nil {
			f.Bodies = code.Same
		} else if c.readCode {
			compared, groups = append(compared, f), append(groups, f.Definitions)
		}
	}
	for i, bodies := range c.evidence.CompareCode(groups) {
		// Where the signatures differ, the same code still gives one side's callers the wrong type.
		compared[i].Bodies = bodies
		if bodies == code.Same && compared[i].Severity == Warning {
			compared[i].Severity = Note
		}
	}
}

// readSends gives the functions that load the findings' selectors, or nil if that cannot be told.
func (c *checker) readSends(findings []*Finding) map[string][]origin.Send {
	var selectors []string
	for _, f := range findings {
		if f.Selector != "" {
			selectors = append(selectors, f.Selector)
		}
	}
	if !c.readCode || len(selectors) == 0 {
		return nil
	}
	return c.evidence.ReadSends(c.Images, selectors)
}

// readSenders gives each error and warning that has a selector its Senders.
func (c *checker) readSenders(findings []*Finding) {
	findings = slices.DeleteFunc(slices.Clone(findings), func(f *Finding) bool { return f.Severity == Note || f.Selector == "" })
	sends := c.readSends(findings)
	if sends == nil {
		return
	}
	// Findings with one selector share its senders.
	senders := map[string][]origin.Sender{}
	var functions []*origin.Function
	for _, f := range findings {
		if senders[f.Selector] == nil {
			list := make([]origin.Sender, len(sends[f.Selector]))
			for i, send := range sends[f.Selector] {
				list[i], functions = send.Sender, append(functions, &list[i].Function)
			}
			senders[f.Selector] = list
		}
		f.Senders = senders[f.Selector]
	}
	c.evidence.NameFunctions(functions)
	for _, f := range findings {
		f.Senders = c.withoutOtherSupers(f)
	}
}

// demoteUnsent makes notes of the dropped categories of which nothing sends any method. The system may send what it declares.
func (c *checker) demoteUnsent(findings []*Finding) {
	sends := c.readSends(findings)
	sent := map[*objc.Category]bool{}
	for _, f := range findings {
		for _, d := range f.Definitions {
			sent[d.List.Category] = sent[d.List.Category] || sends == nil || len(sends[f.Selector]) > 0 || attach.Declarer(f.Class, f.Side, f.Selector) != nil
		}
	}
	for _, f := range findings {
		if !slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return sent[d.List.Category] }) {
			f.Severity = Note
		}
	}
}
