// Package examples holds the small, really linked programs that the page shows before any file is dropped.
// Their sources are in src, and testdata/build.sh rebuilds them.
package examples

import "embed"

// Whoami is the path in FS of an arm64 iOS 12 executable in which TestObject and its categories
// V1 and V2 all define -whoami. The class has +load and nothing is merged, so memmove really runs.
const Whoami = "bin/Whoami"

// Crowded is a class with +load and 65 unmerged categories: the fewest with which every
// runtime version takes the many-lists branch, even the one that batches them at launch.
const Crowded = "bin/Crowded"

// The lessons' examples.
const (
	// Swapped is Whoami with V2 linked before V1.
	Swapped = "bin/Swapped"
	// Animal has the categories Eat and Play, and two on NSString. Merged is the same objects, as ld64 links them by default.
	Animal, Merged = "bin/Animal", "bin/Merged"
	// Goods has a class extension, and the category Test with a property.
	Goods = "bin/Goods"
	// Loads has +load and +initialize in Animal, its subclass and its categories.
	Loads = "bin/Loads"
	// Hooked has Eat and Play swizzle -speak from +load. Cancelled has Eat linked twice instead.
	Hooked, Cancelled = "bin/Hooked", "bin/Cancelled"
	// ZooApp is stripped, and has Animal, Eat and Play as frameworks. Zoo adds the static library that it was built from.
	Zoo, ZooApp = "bin/Zoo", "bin/Zoo/Zoo.app"
)

// FS holds the executables under bin and their sources under src.
//
//go:embed bin src
var FS embed.FS
