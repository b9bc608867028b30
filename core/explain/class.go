package explain

import (
	"slices"

	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Class is what a process has for one class.
type Class struct {
	*dyld.Class
	// Definitions are all its methods, with their owners, each side in search order.
	Definitions []*origin.Definition
	// Findings are its errors and warnings.
	Findings []*check.Finding
}

func (c *Class) hasNews() bool { return c.Def != nil || len(c.Definitions)+len(c.Findings) > 0 }

func (e *Explanation) findClasses(name string) {
	classes := classesNamed(e.Process, name)
	if external := e.Process.NewExternalClass(name); len(classes) == 0 && external.System {
		classes = append(classes, external)
	}
	for _, class := range classes {
		c := &Class{Class: class, Definitions: origin.ClassDefinitions(class)}
		e.Evidence.FindOwners(c.Definitions)
		c.Findings = slices.DeleteFunc(e.ReadFindings(check.Warning), func(f *check.Finding) bool { return f.Class != class })
		e.Classes = append(e.Classes, c)
	}
}

// classLines describes the classes that the query names, or only the category that it names.
func (e *Explanation) classLines() (lines []Line) {
	if e.Category != "" {
		for _, c := range e.Classes {
			lines = append(lines, e.categoryLines(c)...)
		}
		if len(lines)+len(e.Holders) > 0 || len(e.Classes) == 0 {
			return lines
		}
		lines = append(lines, Line{0, text.New("answer.noCategory", "class", e.Class, "category", e.Category)})
	}
	if e.Duplicate && len(e.Classes) == 1 && !slices.ContainsFunc(e.Classes[0].Findings, isDuplicate) {
		lines = append(lines, Line{0, text.New("answer.oneCopy", "class", e.Class)})
	}
	for _, c := range e.Classes {
		lines = append(lines, c.lines(e.Process)...)
	}
	return lines
}

func isDuplicate(f *check.Finding) bool { return f.Rule == check.DuplicateClass{} }

// lines says where the class is from, what is wrong with it, and who adds to it.
func (c *Class) lines(p *dyld.Process) []Line {
	lines := []Line{{0, c.introduction()}}
	for _, f := range c.Findings {
		lines = append(lines, Line{1, text.New("answer.finding", "severity", f.Severity.String(), "subject", f.Subject(), "rule", f.Rule.Name())},
			Line{2, text.Paragraph(f.Why(), f.Fix())})
	}
	type source struct {
		category, object string
		image            *objc.Image
		known            bool
	}
	var order []source
	counts := map[source]int{}
	for _, d := range c.Definitions {
		key := source{categoryOf(d), d.Owner.Place(), d.List.Image, d.Owner.Known}
		if counts[key] == 0 {
			order = append(order, key)
		}
		counts[key]++
	}
	for _, key := range order {
		where := []text.Message{place(key.object, key.image)}
		if !p.Loaded(key.image) {
			where = append(where, text.New("report.roleNotLoaded"))
		}
		args := []any{"owner", objc.CategoryName(c.Name, key.category), "count", counts[key], "place", where}
		switch {
		case !key.known:
			lines = append(lines, Line{1, text.New("answer.strippedList", args...)})
		case key.category == "":
			lines = append(lines, Line{1, text.New("answer.ownMethods", args...)})
		default:
			lines = append(lines, Line{1, text.New("answer.categoryMethods", args...)})
		}
	}
	return lines
}

func (c *Class) introduction() text.Message {
	switch {
	case c.Def != nil && c.Super != nil:
		return text.New("answer.subclass", "class", c.Name, "super", c.Super.Name, "place", place("", c.Def.Image))
	case c.Def != nil:
		return text.New("answer.class", "class", c.Name, "place", place("", c.Def.Image))
	case c.System && len(c.Definitions) == 0:
		return text.New("answer.untouchedClass", "class", c.Name)
	case c.System:
		return text.New("answer.systemClass", "class", c.Name)
	default:
		return text.New("answer.outsideClass", "class", c.Name)
	}
}

// categoryLines says what becomes of each method of the category asked for.
func (e *Explanation) categoryLines(c *Class) []Line {
	lines := e.fateLines(c, func(d *origin.Definition) bool { return d.InCategory(e.Category) })
	if len(lines) == 0 {
		return nil
	}
	return slices.Insert(lines, 0, Line{0, text.New("answer.category", "category", objc.CategoryName(c.Name, e.Category), "count", len(lines))})
}

// fateLines says of some of a class's methods whether each runs.
func (e *Explanation) fateLines(c *Class, wanted func(*origin.Definition) bool) (lines []Line) {
	shadowedBy := map[*origin.Definition]*origin.Definition{}
	for rivals := range origin.Rivals(c.Class, c.Definitions) {
		for _, loser := range rivals[1:] {
			shadowedBy[loser] = rivals[0]
		}
	}
	for _, d := range c.Definitions {
		if !wanted(d) {
			continue
		}
		fate := text.New("report.roleRuns")
		switch {
		case !e.Process.Loaded(d.List.Image):
			fate = text.New("report.roleNotLoaded")
		case shadowedBy[d] != nil:
			fate = text.New("answer.shadowedBy", "winner", shadowedBy[d].Label())
		}
		method := objc.MethodName(d.Side, c.Name, "", d.Method().Selector)
		lines = append(lines, Line{1, text.New("answer.fate", "method", method, "fate", fate, "details", d.Whereabouts())})
	}
	return lines
}

// categoryOf names a definition's category or, where its owner is unknown, its list.
func categoryOf(d *origin.Definition) string {
	if d.Owner.Known {
		return d.Owner.Category
	}
	return d.List.Name()
}

// place names an image by its path, after the object that was linked into it if that is known.
func place(object string, image *objc.Image) text.Message {
	switch {
	case image.Library != nil:
		return text.Plain(image.Path + "(" + image.Member + ")")
	case object == "" || image.Kind.Static():
		return text.Plain(image.Path)
	default:
		return text.Plain([]string{object, image.Path})
	}
}
