package core

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// reader reads each image once, from its richest copy, on every core.
type reader struct {
	richest  func(*input.Slice) *input.Slice
	evidence *origin.Evidence
	report   func(Progress)
	progress Progress

	// loaded has an entry for each slice asked for, and for the copy that was read in its place.
	loaded map[*input.Slice]*input.Loaded
	// placed holds, for each image, the first slice that asked for it, whose name it takes.
	placed   map[*input.Loaded]*input.Slice
	problems map[*input.File]text.Message
}

func newReader(planner *plan.Planner, evidence *origin.Evidence, report func(Progress)) *reader {
	return &reader{
		richest: planner.BestCopy, evidence: evidence, report: report,
		loaded: map[*input.Slice]*input.Loaded{}, placed: map[*input.Loaded]*input.Slice{}, problems: map[*input.File]text.Message{},
	}
}

func (r *reader) read(ctx context.Context, wanted []*input.Slice) {
	var todo []*input.Slice
	for _, slice := range wanted {
		source := r.richest(slice)
		if _, known := r.loaded[source]; !known {
			r.loaded[source], todo = nil, append(todo, source)
			r.progress.Total += source.Size()
		}
	}
	r.readAll(ctx, todo)
	for _, slice := range wanted {
		loaded := r.loaded[r.richest(slice)]
		if r.loaded[slice] = loaded; loaded != nil && r.placed[loaded] == nil {
			r.placed[loaded] = slice
			r.evidence.Add(loaded)
			if !loaded.Problem.IsZero() {
				r.problems[slice.File] = loaded.Problem
			}
		}
	}
}

func (r *reader) readAll(ctx context.Context, todo []*input.Slice) {
	// The largest goes first, so that no core is left with it at the end.
	slices.SortStableFunc(todo, func(a, b *input.Slice) int { return cmp.Compare(b.Size(), a.Size()) })
	var workers errgroup.Group
	var shared sync.Mutex
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, slice := range todo {
		if ctx.Err() != nil {
			break
		}
		workers.Go(func() error {
			shared.Lock()
			r.progress.Name = slice.File.Location
			r.report(r.progress)
			shared.Unlock()
			loaded := slice.Load()
			shared.Lock()
			defer shared.Unlock()
			r.loaded[slice] = loaded
			r.progress.Done += slice.Size()
			return nil
		})
	}
	_ = workers.Wait() // a file's problem travels with its result
}

// image gives nil for a slice that could not be read.
func (r *reader) image(slice *input.Slice) *objc.Image {
	if loaded := r.loaded[slice]; loaded != nil {
		return loaded.Image
	}
	return nil
}

func (r *reader) images(wanted []*input.Slice) []*objc.Image {
	var images []*objc.Image
	for _, slice := range wanted {
		if image := r.image(slice); image != nil {
			images = append(images, image)
		}
	}
	return images
}

// placedFiles tells the files that name an image or a process from their copies, which no report mentions.
func (r *reader) placedFiles(mains []*input.File) func(*input.File) bool {
	placed := map[*input.File]bool{}
	for _, file := range mains {
		placed[file] = true
	}
	for _, slice := range r.placed {
		placed[slice.File] = true
	}
	return func(file *input.File) bool { return placed[file] }
}

func (r *reader) nameImages() {
	for loaded, slice := range r.placed {
		loaded.SetPath(slice.File.Path)
	}
}
