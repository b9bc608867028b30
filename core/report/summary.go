package report

import (
	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// Totals adds up a process's images.
func Totals(p *dyld.Process) objc.Counts {
	var total objc.Counts
	for _, image := range p.Images {
		counts := image.Counts()
		total.Classes += counts.Classes
		total.Categories += counts.Categories
		total.Methods += counts.Methods
	}
	return total
}

// Heading names a process and its size.
func Heading(p *dyld.Process) text.Message {
	total, target := Totals(p), []string{p.Arch, string(p.Platform), string(p.Loader)}
	if p.Platform == "" {
		target = []string{p.Arch, string(p.Loader)}
	}
	if total == (objc.Counts{}) {
		return text.New("report.noObjC", "name", p.Name, "target", target, "paths", each(p.Images, func(image *objc.Image) string { return image.Path }))
	}
	return text.New("report.process", "name", p.Name, "target", target, "images", len(p.Images),
		"classes", total.Classes, "categories", total.Categories, "methods", total.Methods)
}

// Caveats says what a process's findings leave out.
func Caveats(p *dyld.Process) []text.Message {
	var caveats []text.Message
	if len(p.Missing) > 0 {
		caveats = append(caveats, text.New("report.missing", "names", p.Missing))
	}
	if swizzling := Swizzling(p); len(swizzling) > 0 {
		caveats = append(caveats, text.New("report.swizzling", "names", swizzling))
	}
	if len(p.OtherArchs) > 0 {
		caveats = append(caveats, text.New("report.otherArchs", "names", p.OtherArchs))
	}
	if len(p.OtherPlatforms) > 0 {
		caveats = append(caveats, text.New("report.otherPlatforms", "names", each(p.OtherPlatforms, func(p objc.Platform) string { return string(p) })))
	}
	return caveats
}

// Swizzling names the images that import a function that replaces methods.
func Swizzling(p *dyld.Process) []string {
	var names []string
	for _, image := range p.Images {
		if len(image.Swizzlers) > 0 {
			names = append(names, image.Path)
		}
	}
	return names
}

// Role says what becomes of a finding's definition: it runs, is shadowed, and so on.
func Role(f *check.Finding, index int) text.Message {
	switch {
	case f.Rule == check.DroppedCategory:
		return text.New("report.roleDropped")
	case f.Rule == check.DuplicateClass && index == 0:
		return text.New("report.roleByName")
	case f.Rule == check.DuplicateClass:
		return text.New("report.roleCopy")
	case !f.Loaded(&f.Definitions[index]):
		return text.New("report.roleNotLoaded")
	case index == 0:
		return text.New("report.roleRuns")
	default:
		return text.New("report.roleShadowed")
	}
}

// Whereabouts says where a definition's code is: its object, image, address and source.
func Whereabouts(d *check.Definition) []text.Message {
	var parts []text.Message
	plain := func(value any) { parts = append(parts, text.New("report.plain", "value", value)) }
	if d.Owner.Object != "" {
		plain(d.Owner.Object)
	}
	if !d.List.Image.Kind.Static() {
		plain(d.List.Image.Path)
	}
	if d.Owner.Known { // otherwise the label has it
		plain(d.Address())
	}
	switch {
	case d.Owner.Line > 0:
		parts = append(parts, text.New("report.fileLine", "file", d.Owner.File, "line", int64(d.Owner.Line)))
	case d.Owner.File != "":
		plain(d.Owner.File)
	}
	if len(d.Owner.Candidates) > 0 {
		parts = append(parts, text.New("report.candidates", "names", d.Owner.Candidates))
	}
	return parts
}
