package check

import (
	"slices"
	"sync"

	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/sdk"
)

// copiesOfSystemClasses finds the classes that have the name of a public class of the system. Where the images
// already duplicate that name among themselves, it adds the framework to their finding instead.
func (c *checker) copiesOfSystemClasses(amongImages []*Finding) (findings []*Finding) {
	known := map[string]*Finding{}
	for _, f := range amongImages {
		known[f.Class.Def.RuntimeName] = f
	}
	sure, prefixes := sync.OnceValue(c.sureFrameworks), sdk.Prefixes{}
	for class := range c.namedClasses() {
		name := class.Def.RuntimeName
		if class.System || !prefixes.MayBePublic(name) {
			continue
		}
		declared, public := c.SDK().Lookup(name)
		if !public {
			continue
		}
		if known[name] == nil {
			known[name] = &Finding{Class: class, Framework: declared.Framework(), Definitions: []*origin.Definition{copyOf(class)}}
			findings = append(findings, known[name])
		}
		// Where the system's own image was given, its copy is among the definitions.
		f := known[name]
		given := slices.ContainsFunc(f.Definitions, func(d *origin.Definition) bool { return d.Class.System })
		if sure()[declared.Framework()] && !given {
			f.Framework, f.Severity, f.Certainty = declared.Framework(), Warning, Certain
		}
	}
	return findings
}

// sureFrameworks gives the system frameworks that launch is sure to load. It gives none for a platform that has no
// index of its own, since a framework there lacks some of the classes that it has on iOS.
func (c *checker) sureFrameworks() sdk.Frameworks {
	sure := sdk.Frameworks{}
	if !slices.Contains([]objc.Platform{objc.IOS, objc.MacOS, objc.MacCatalyst, ""}, c.Platform.Device()) {
		return sure
	}
	sure.Add(sdk.Runtime)
	allLoaded := true
	for _, image := range c.Images {
		if !c.Loaded(image) {
			allLoaded = false
			continue
		}
		for _, link := range image.Links {
			sure.AddLink(link)
		}
	}
	// A static library has no load commands, but needs the frameworks of the classes that it subclasses or extends.
	for _, class := range c.Classes {
		if allLoaded && class.System {
			if declared, public := c.SDK().Lookup(class.Name); public {
				sure.Add(declared.Framework())
			}
		}
	}
	return sure
}
