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

// FS holds the executables under bin and their sources under src.
//
//go:embed bin src
var FS embed.FS
