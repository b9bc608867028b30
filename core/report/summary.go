package report

import (
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// Heading names a process and its size.
func Heading(p *dyld.Process) text.Message {
	total, target := objc.TotalCounts(p.Images), []string{p.Arch, string(p.Platform), string(p.Loader)}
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
	var swizzling []string
	for _, image := range p.Images {
		if len(image.Swizzlers) > 0 {
			swizzling = append(swizzling, image.Path)
		}
	}
	if len(swizzling) > 0 {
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
