package handlers

import (
	"context"
	"runtime"
	"time"

	"catscan/core"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

// openScans holds each scan by the id that the page gave it.
var openScans = map[int]*view.Session{}

// progressInterval keeps a folder of many files from flooding the page.
const progressInterval = 100 * time.Millisecond

// codeInterval is how long a request reads code before it stops at the next image.
const codeInterval = 50 * time.Millisecond

// readingGrowth is how far the heap may grow before the first collection. It fits a large app
// and no more, because WebAssembly memory never shrinks.
const readingGrowth = 96 << 20

// OpenRequest lists the paths of Call.Files, source by source, or names an example.
type OpenRequest struct {
	core.Options
	Example string
	Sources []struct {
		Name  string
		Paths []string
	}
}

func openScan(c *Call, r OpenRequest) (none, error) {
	var sources []core.Source
	if r.Example != "" {
		sources = append(sources, core.Source{FS: examples.FS, Path: r.Example})
	}
	next := 0
	for _, source := range r.Sources {
		files := tree{}
		for _, path := range source.Paths {
			files.add(path, c.Files[next])
			next++
		}
		files.add(source.Name, nil) // an empty folder has no paths
		sources = append(sources, core.Source{FS: files, Path: source.Name})
	}
	if len(r.Sources) > 0 {
		var heap runtime.MemStats
		runtime.ReadMemStats(&heap)
		core.PostponeCollection(heap.HeapAlloc, readingGrowth)
	}
	var reported time.Time
	r.Progress = func(progress core.Progress) {
		if time.Since(reported) > progressInterval {
			reported = time.Now()
			c.SendProgress(view.NewProgress(progress, c.Language))
		}
	}
	scan, err := core.Open(context.Background(), sources, r.Options)
	if err != nil {
		return none{}, err
	}
	openScans[c.Scan] = view.New(scan)
	return none{}, nil
}

// readCode reads for a short while, and reports whether more is left. Other requests can then go first.
func readCode(c *Call, _ none) (bool, error) {
	for start := time.Now(); openScans[c.Scan].ReadSomeCode(); {
		if time.Since(start) > codeInterval {
			return true, nil
		}
	}
	return false, nil
}

func closeScan(c *Call, _ none) (none, error) {
	if session := openScans[c.Scan]; session != nil {
		session.Close()
	}
	delete(openScans, c.Scan)
	runtime.GC() // Otherwise the next scan would grow the memory instead of reusing this one's.
	return none{}, nil
}
