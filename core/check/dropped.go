package check

import (
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// DroppedCategory is a method of a static library's category that the link left out.
type DroppedCategory struct {
	noConfirmation
}

// Name implements Rule.
func (DroppedCategory) Name() string { return "dropped-category" }

func (DroppedCategory) tag(*Finding) text.Message { return text.New("view.tagDropped") }

func (DroppedCategory) role(*Finding, int) Role { return Role{Label: text.New("report.roleDropped")} }

// missingLink is one repair of the link, which its findings share: to link a library
// that is not in the process at all, or to add the flag that all the others lack.
type missingLink struct {
	neverLinked bool
	libraries   []string
}

// flags gives the linker's flags that load every member of the libraries.
func (l *missingLink) flags() string {
	flags := make([]string, len(l.libraries))
	for i, library := range l.libraries {
		if strings.Contains(library, " ") {
			library = `"` + library + `"`
		}
		flags[i] = "-force_load " + library
	}
	return strings.Join(flags, " ")
}

func (DroppedCategory) why(f *Finding) text.Message {
	image := f.Definitions[0].List.Image
	if f.link.neverLinked {
		return text.New("dropped.whyNeverLinked", "library", image.Path, "process", f.process.Name)
	}
	return text.New("dropped.why", "object", image.Name())
}

func (DroppedCategory) fix(f *Finding) text.Message {
	if f.link.neverLinked {
		return text.New("dropped.fixNeverLinked", "library", f.link.libraries[0], "process", f.process.Name, "flags", f.link.flags())
	}
	return text.New("dropped.fix", "count", len(f.link.libraries), "flags", f.link.flags())
}

func (DroppedCategory) groupKey(f *Finding) groupKey { return groupKey{first: f.link.libraries[0]} }

func (DroppedCategory) title(g *Group, _ PathShortener) text.Message {
	link := g.Findings[0].link
	if link.neverLinked {
		return text.New("dropped.groupNeverLinked", "count", len(g.Findings), "library", link.libraries[0])
	}
	return text.New("dropped.group", "count", len(g.Findings), "libraries", link.libraries)
}

// missingLinks gives the repair for each library that lost a category.
func missingLinks(dropped []origin.Dropped) map[*objc.Image]*missingLink {
	links, missingFlag := map[*objc.Image]*missingLink{}, &missingLink{}
	for _, category := range dropped {
		library := category.Image.Container()
		if links[library] != nil {
			continue
		}
		links[library] = missingFlag
		if category.NeverLinked {
			links[library] = &missingLink{neverLinked: true}
		}
		links[library].libraries = append(links[library].libraries, library.Path)
	}
	return links
}

func (DroppedCategory) find(c *checker) (findings []*Finding) {
	found, absent := map[methodKey]*Finding{}, map[string]*dyld.Class{}
	links := missingLinks(c.dropped)
	for _, category := range c.dropped {
		name := category.Class.Name
		class := c.Find(name)
		if class == nil { // nothing that was linked mentions it
			if absent[name] == nil {
				absent[name] = c.NewExternalClass(name)
			}
			class = absent[name]
		}
		for _, side := range objc.Sides {
			list := attach.List{MethodList: category.Methods[side], Category: category.Category, Image: category.Image}
			for entry := range attach.Contenders(side, list) {
				key := methodKey{classSide{class, side}, entry.Method().Selector}
				if found[key] == nil {
					found[key] = &Finding{Severity: Warning, Class: class, Side: side, Selector: key.selector, link: links[category.Image.Container()]}
					findings = append(findings, found[key])
				}
				found[key].Definitions = append(found[key].Definitions, origin.NewDefinitions(class, side, entry)...)
			}
		}
	}
	c.demoteUnsent(findings)
	return findings
}
