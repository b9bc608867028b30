package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// duplicateClasses lists the copies in the order of registration. By name the
// runtime finds the first, so the image that loses with categories wins here.
func (c *checker) duplicateClasses() {
	if len(c.Process.Images) < 2 {
		return
	}
	first := make(map[string]*dyld.Class, len(c.Process.Classes))
	found := map[*dyld.Class]*Finding{}
	for _, class := range c.Process.Classes {
		if class.Def == nil || class.Def.RuntimeName == "" {
			continue
		}
		original := first[class.Def.RuntimeName]
		if original == nil {
			first[class.Def.RuntimeName] = class
			continue
		}
		if original.Def.Image.Container() == class.Def.Image.Container() {
			continue
		}
		f := found[original]
		if f == nil {
			f = &Finding{Rule: DuplicateClass, Severity: Warning, Class: original, Definitions: []Definition{copyOf(original)}}
			found[original] = f
			c.add(f)
		}
		f.Definitions = append(f.Definitions, copyOf(class))
	}
	for _, f := range found {
		f.Certainty, f.doubt = c.judgeCopies(f.Definitions)
	}
}

func copyOf(class *dyld.Class) Definition {
	d := Definition{Entry: attach.Entry{List: attach.List{Image: class.Def.Image}}, Class: class, Owner: objc.Owner{Known: true}}
	if class.Def.Image.Kind.Static() {
		d.Owner.Object = class.Def.Image.Name()
	}
	return d
}

func (c *checker) judgeCopies(copies []Definition) (Certainty, doubt) {
	winner := copies[0].List.Image
	return weakest(copies, func(rival *Definition) (Certainty, doubt) {
		switch other := rival.List.Image; {
		case !c.Process.Loaded(winner):
			return Depends, doubt{code: "finding.dependsDlopen"}
		case !c.Process.Loaded(other):
			return Certain, doubt{}
		default:
			return c.judgeOrder(other, winner)
		}
	})
}
