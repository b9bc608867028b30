package view

import (
	"path"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/draw/diagram"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// ClassesRequest asks for a window of the class list or, with a Query, of its matches.
type ClassesRequest struct {
	Query string
	// Class is the key of the chosen class.
	Class string
	// Libraries lists the libraries in place of the classes, and Library is the chosen one.
	Libraries bool
	Library   string
	// Others lists the classes that have no finding, no category and no hook too.
	Others        bool
	Offset, Count int
}

// ClassRows is a window of a list of Total rows.
type ClassRows struct {
	Total  int        `json:"total"`
	Offset int        `json:"offset"`
	Rows   []ClassRow `json:"rows"`
	// Chosen is the row of the chosen class or library, or -1.
	Chosen int `json:"chosen"`
}

// ClassRow is a line of the class list.
type ClassRow struct {
	// Kind is "heading", "others" (a heading that opens), "code" or "action".
	Kind   string       `json:"kind"`
	Title  string       `json:"title"`
	Detail string       `json:"detail,omitempty"`
	Badge  *Badge       `json:"badge,omitempty"`
	Target *Destination `json:"target,omitempty"`
}

// section is a heading over classes or other rows, which are worded only when in the window.
type section struct {
	kind    string
	heading text.Message
	detail  text.Message
	target  *Destination
	classes []*dyld.Class
	rows    []func(*View) ClassRow
	// chosenRow is the chosen one of the rows, counted from 1.
	chosenRow int
}

// Classes gives a window of the list.
func (v *View) Classes(request ClassesRequest) ClassRows {
	reply := ClassRows{Offset: max(request.Offset, 0), Rows: []ClassRow{}, Chosen: -1}
	chosen := v.Class(request.Class)
	add := func(count int, row func(int) ClassRow) {
		for i := max(0, reply.Offset-reply.Total); i < count && len(reply.Rows) < request.Count; i++ {
			reply.Rows = append(reply.Rows, row(i))
		}
		reply.Total += count
	}
	for _, s := range v.sections(request) {
		add(1, func(int) ClassRow {
			return ClassRow{Kind: s.kind, Title: v.say(s.heading), Detail: v.say(s.detail), Target: s.target}
		})
		if at := slices.Index(s.classes, chosen); at >= 0 {
			reply.Chosen = reply.Total + at
		}
		above := min(max(reply.Offset-reply.Total, 0), len(s.classes))
		v.readMergings(head(s.classes[above:], request.Count-len(reply.Rows)))
		add(len(s.classes), func(i int) ClassRow { return v.classRow(s.classes[i]) })
		if s.chosenRow > 0 {
			reply.Chosen = reply.Total + s.chosenRow - 1
		}
		add(len(s.rows), func(i int) ClassRow { return s.rows[i](v) })
	}
	return reply
}

func (v *View) sections(request ClassesRequest) []section {
	query := strings.TrimSpace(request.Query)
	if request.Libraries {
		// A query that names no library is searched for among the classes and methods.
		if sections := v.librarySections(query, request.Library); len(sections) > 0 {
			return sections
		}
	}
	if query != "" {
		if query != v.query {
			v.query, v.searched = query, v.search(query)
		}
		return v.searched
	}
	sections := withoutEmpty(
		section{kind: "heading", heading: text.New("view.withFindings"), classes: v.flagged},
		section{kind: "heading", heading: text.New("view.withCategories"), classes: v.extended},
		section{kind: "heading", heading: text.New("hook.hookedClasses"), classes: v.hooked},
	)
	others := section{kind: "others", heading: text.New("view.others", "count", len(v.others))}
	switch {
	case len(v.others) == 0:
		return sections
	case len(sections) == 0:
		return []section{{kind: "heading", heading: text.New("view.classes", "count", len(v.others)), classes: v.sortedOthers()}}
	case request.Others:
		others.classes = v.sortedOthers()
	}
	return append(sections, others)
}

func withoutEmpty(sections ...section) []section {
	return slices.DeleteFunc(sections, func(s section) bool { return len(s.classes)+len(s.rows) == 0 })
}

func (v *View) classRow(class *dyld.Class) ClassRow {
	row := ClassRow{Kind: "code", Title: text.Printable(class.Name), Detail: v.say(describe(class, v.mergings[class])), Target: &Destination{Class: v.ClassKey(class)}}
	if findings := v.findingsOf[class]; findings != nil {
		worst := v.destinationOf(findings[0])
		row.Target = &worst
		row.Badge = v.countBadge(findings[0].Severity, len(findings))
	} else if same := v.sameCodeOf[class]; same != nil { // the picture opens on this collision, so its card does too
		row.Target = new(v.destinationOf(same))
	}
	return row
}

func (v *View) countBadge(worst check.Severity, count int) *Badge {
	return &Badge{worst.String(), text.Count(count), v.say(text.New("view.findings", "count", count))}
}

// A class that still has more than manyCategories is described by their number, whatever else was merged.
const manyCategories = 32

// describe says how many categories a class has, and where it is defined. Where lists were merged, a count would mislead.
func describe(class *dyld.Class, merging diagram.Merging) text.Message {
	var home any
	switch {
	case class.Def != nil:
		home = class.Def.Image.Container().Name()
	case class.Library != "":
		home = path.Base(class.Library)
	case class.System:
		home = text.New("view.systemClass")
	default:
		home = text.New("view.outsideClass")
	}
	switch count := categoryCount(class); {
	case count > manyCategories:
		return text.New("view.extendedClass", "count", count, "home", home)
	case merging == diagram.Merged, slices.ContainsFunc(class.Categories, func(c *objc.Category) bool { return origin.IsMergedName(c.Name) }):
		return text.New("view.mergedClass", "home", home)
	case merging == diagram.PerhapsMerged:
		return text.New("view.perhapsMergedClass", "home", home)
	case count > 0:
		return text.New("view.extendedClass", "count", count, "home", home)
	}
	return text.Plain(home)
}

// readMergings finds out for some rows of the list what their pictures say of merging. That takes their symbols,
// so it waits until the code has been read. It leaves out the classes with many categories, and those with no
// finding and no category.
func (v *View) readMergings(classes []*dyld.Class) {
	if v.Scan.CodePostponed() {
		return
	}
	classes = slices.DeleteFunc(slices.Clone(classes), func(class *dyld.Class) bool {
		_, known := v.mergings[class]
		return known || categoryCount(class) > manyCategories || v.findingsOf[class] == nil && categoryCount(class) == 0
	})
	owners := v.Result.Evidence.ReadListOwners(classes...)
	for _, class := range classes {
		v.mergings[class] = diagram.NewSubject(class, v.Result.Process.Images, owners).Merging()
	}
}
