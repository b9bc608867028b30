package check

import (
	"iter"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// DuplicateClass is a class that several images define, or that has the name of a public class of the system.
type DuplicateClass struct {
	noConfirmation
	groupedByRivals
}

// Name implements Rule.
func (DuplicateClass) Name() string { return "duplicate-class" }

func (DuplicateClass) tag(*Finding) text.Message { return text.New("view.tagDuplicate") }

func (DuplicateClass) fix(f *Finding) text.Message {
	if f.Framework != "" {
		return text.New("repeat.fixSystemClass")
	}
	if f.copiesDiffer {
		return text.New("fix.duplicateDiffers")
	}
	return text.New("finding.fixDuplicate")
}

func (rule DuplicateClass) groupKey(f *Finding) groupKey {
	if f.Framework != "" {
		return groupKey{first: f.Definitions[0].Library(), second: f.Framework}
	}
	return rule.groupedByRivals.groupKey(f)
}

func (DuplicateClass) role(f *Finding, index int) Role {
	if index == 0 && f.Framework == "" {
		return Role{Label: text.New("report.roleByName")}
	}
	return Role{Label: text.New("report.roleCopy")}
}

func (DuplicateClass) why(f *Finding) text.Message {
	if f.Framework != "" {
		args := []any{"framework", f.Framework, "sdk", f.process.SDK().String()}
		if f.Severity == Note {
			return text.New("repeat.whySystemClassUnloaded", args...)
		}
		return text.New("repeat.whySystemClass", args...)
	}
	return text.New("finding.whyDuplicate", "image", f.Definitions[0].List.Image.Name())
}

func (DuplicateClass) title(g *Group, short PathShortener) text.Message {
	return text.New("finding.groupDuplicate", "count", len(g.Findings), "first", short(g.first), "second", short(g.second))
}

// find lists the copies in the order of registration. By name the runtime finds
// the first, so the image whose categories lose has the class that wins.
func (DuplicateClass) find(c *checker) []*Finding {
	findings := c.copiesAmongImages()
	return append(findings, c.copiesOfSystemClasses(findings)...)
}

func (c *checker) copiesAmongImages() (findings []*Finding) {
	if len(c.Images) < 2 {
		return nil
	}
	first := make(map[string]*dyld.Class, len(c.Classes))
	found := map[*dyld.Class]*Finding{}
	for class := range c.namedClasses() {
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
			f = &Finding{Severity: Warning, Class: original, Definitions: []*origin.Definition{copyOf(original)}}
			found[original] = f
			findings = append(findings, f)
		}
		f.Definitions = append(f.Definitions, copyOf(class))
	}
	for _, f := range findings {
		f.Certainty, f.uncertainty = c.judgeCopies(f.Definitions)
	}
	return findings
}

// namedClasses yields the classes that the runtime registers by name, which are those of __objc_classlist. The
// __ARCLite__ that Apple's toolchain adds to every image for its +load is not among them.
func (c *checker) namedClasses() iter.Seq[*dyld.Class] {
	unlisted := map[*objc.Class]bool{}
	for _, image := range c.Images {
		for _, object := range image.Objects() {
			for _, class := range object.Stubs {
				unlisted[class] = true
			}
		}
	}
	return func(yield func(*dyld.Class) bool) {
		for _, class := range c.Classes {
			if class.Def != nil && class.Def.RuntimeName != "" && !unlisted[class.Def] && !yield(class) {
				return
			}
		}
	}
}

func copyOf(class *dyld.Class) *origin.Definition {
	d := &origin.Definition{Entry: attach.Entry{List: attach.List{Image: class.Def.Image}}, Class: class, Owner: objc.Owner{Known: true}}
	if class.Def.Image.Kind.Static() {
		d.Owner.Folder, d.Owner.Object = class.Def.Image.Folder(), class.Def.Image.FileName()
	}
	return d
}

func (c *checker) judgeCopies(copies []*origin.Definition) (Certainty, uncertainty) {
	winner := copies[0].List.Image
	return leastCertain(copies, func(rival *origin.Definition) (Certainty, uncertainty) {
		switch other := rival.List.Image; {
		case !c.Loaded(winner):
			return Depends, uncertainty{cause: dependsDlopen}
		case !c.Loaded(other):
			return Certain, uncertainty{}
		default:
			return c.judgeOrder(other, winner)
		}
	})
}
