//go:build js && wasm

package main

import (
	"context"
	"runtime"
	"syscall/js"
	"time"

	"catscan/core"
	"catscan/core/ui/examples"
	"catscan/core/ui/view"
)

// scans are the open ones, by the id that the page gave.
var scans = map[int]*view.Session{}

// progressInterval keeps a folder of many files from flooding the page.
const progressInterval = 100 * time.Millisecond

// readingGrowth is room for a large app. WebAssembly memory never shrinks, so it is no more than that.
const readingGrowth = 72 << 20

// recipe lists the paths of call.files, source by source, or names an example.
type recipe struct {
	core.Options
	Example string
	Sources []struct {
		Name  string
		Paths []string
	}
}

func init() {
	handle("open", open)
	handle("close", func(c *call, _ struct{}) (any, error) {
		delete(scans, c.Scan)
		runtime.GC() // or the next scan would grow the memory before this one's is reused
		return struct{}{}, nil
	})
	handle("memory", func(*call, struct{}) (float64, error) {
		return js.Global().Get("wasmMemory").Get("buffer").Get("byteLength").Float(), nil
	})
}

// handleView registers a request about one process of an open scan.
func handleView[Args, Reply any](name string, answer func(*view.View, Args) (Reply, error)) {
	handle(name, func(c *call, args Args) (Reply, error) {
		return answer(scans[c.Scan].View(c.Process, c.Language), args)
	})
}

func open(c *call, r recipe) (any, error) {
	var sources []core.Source
	if r.Example != "" {
		sources = append(sources, core.Source{FS: examples.FS, Path: r.Example})
	}
	next := 0
	for _, source := range r.Sources {
		files := tree{}
		for _, path := range source.Paths {
			files.add(path, newBlob(c.files.Index(next)))
			next++
		}
		files.add(source.Name, nil) // an empty folder has no paths
		sources = append(sources, core.Source{FS: files, Path: source.Name})
	}
	if len(r.Sources) > 0 {
		core.PostponeCollection(readingGrowth)
	}
	var reported time.Time
	r.Progress = func(progress core.Progress) {
		if time.Since(reported) > progressInterval {
			reported = time.Now()
			c.send("progress", view.NewProgress(progress, c.Language))
		}
	}
	scan, err := core.Open(context.Background(), sources, r.Options)
	if err != nil {
		return nil, err
	}
	scans[c.Scan] = view.New(scan)
	return struct{}{}, nil
}
