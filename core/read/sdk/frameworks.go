package sdk

import (
	"path"
	"strings"

	"catscan/core/objc"
)

// Runtime is the Framework of the classes that the Objective-C runtime itself defines, such as NSObject.
const Runtime = "libobjc"

// brings lists, for the frameworks that most apps link, the others that they load on every version of the system.
var brings = map[string][]string{
	"UIKit":        {"Foundation", "QuartzCore"},
	"AppKit":       {"Foundation", "QuartzCore", "CoreData"},
	"Cocoa":        {"AppKit"},
	"SwiftUI":      {"UIKit", "AppKit"},
	"WebKit":       {"UIKit", "AppKit", "JavaScriptCore"},
	"AVKit":        {"UIKit", "AppKit", "AVFoundation"},
	"AVFoundation": {"Foundation", "AVFAudio"},
	"CoreData":     {"Foundation"},
	"QuartzCore":   {"Foundation"},
}

// Frameworks is a set of the system's frameworks that are sure to be loaded.
type Frameworks map[string]bool

// Add adds a framework, and those that it is known to load.
func (loaded Frameworks) Add(framework string) {
	if loaded[framework] {
		return
	}
	loaded[framework] = true
	for _, other := range brings[framework] {
		loaded.Add(other)
	}
}

// AddLink adds the framework that a load command names, if it is the system's and is initialized at launch.
func (loaded Frameworks) AddLink(link objc.Link) {
	if objc.SystemPath(link.Name) && strings.Contains(link.Name, ".framework/") && !link.Delayed {
		loaded.Add(path.Base(link.Name))
	}
}
