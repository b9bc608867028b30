package core

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/parallel"
	"catscan/core/read/input"
	"catscan/core/text"
)

// reader reads each image once, from its best copy, on every core.
type reader struct {
	// codeRoom is how many more bytes of code zipped images may keep from the first pass.
	codeRoom int64
	files    *input.Set
	planner  *plan.Planner
	evidence *origin.Evidence
	report   func(Progress)
	progress Progress

	// loaded has an entry for each slice asked for, and for the copy that was read in its place.
	loaded map[*input.Slice]*input.Loaded
	// placed holds, for each image, the first slice that asked for it, whose name it takes.
	placed   map[*input.Loaded]*input.Slice
	problems map[*input.File]text.Message
}

func newReader(files *input.Set, planner *plan.Planner, options Options) *reader {
	r := &reader{
		files: files, planner: planner, evidence: origin.New(), report: options.Progress,
		loaded: map[*input.Slice]*input.Loaded{}, placed: map[*input.Loaded]*input.Slice{}, problems: map[*input.File]text.Message{},
	}
	if !options.PostponeCode {
		r.codeRoom = origin.KeptCodeSize()
	}
	return r
}

// read reads the slices that are new, and offers them the dSYMs and link maps.
func (r *reader) read(ctx context.Context, wanted []*input.Slice) {
	var todo []*input.Slice
	for _, slice := range wanted {
		source := r.planner.FindBestCopy(slice)
		if _, known := r.loaded[source]; !known {
			r.loaded[source], todo = nil, append(todo, source)
			r.progress.Total += source.Size()
		}
	}
	r.readAll(ctx, todo)
	for _, slice := range wanted {
		loaded := r.loaded[r.planner.FindBestCopy(slice)]
		r.loaded[slice] = loaded
		if loaded != nil && r.placed[loaded] == nil {
			r.placed[loaded] = slice
			r.evidence.Add(loaded)
			if !loaded.Problem.IsZero() {
				r.problems[slice.File] = loaded.Problem
			}
		}
	}
	for _, file := range r.evidence.Offer(r.files.Files) {
		r.planner.Use(file)
	}
}

func (r *reader) readAll(ctx context.Context, todo []*input.Slice) {
	slices.SortStableFunc(todo, func(a, b *input.Slice) int {
		if parallel.Workers() == 1 { // a browser is quickest at reading a zip from front to back
			return cmp.Compare(a.File.Position, b.File.Position)
		}
		return cmp.Compare(b.Size(), a.Size()) // no core is then left with the largest at the end
	})
	withCode := make([]bool, len(todo))
	for i, slice := range todo {
		withCode[i] = r.reserveRoomForCode(slice)
	}
	var shared sync.Mutex
	parallel.For(len(todo), func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		slice := todo[i]
		shared.Lock()
		r.progress.Name = slice.File.Location
		r.report(r.progress)
		shared.Unlock()
		loaded := slice.Load(withCode[i])
		shared.Lock()
		defer shared.Unlock()
		r.loaded[slice] = loaded
		r.progress.Done += slice.Size()
	})
}

// reserveRoomForCode reports whether a slice's code fits in the room that is left, and if so takes that room.
func (r *reader) reserveRoomForCode(slice *input.Slice) bool {
	if slice.MachO == nil {
		return false
	}
	size := slice.MachO.CodeSize()
	if size > r.codeRoom {
		return false
	}
	r.codeRoom -= size
	return true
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

// nameFiles gives every file and image its path in reports. The files that name
// an image or a process get the shortest; no report mentions their copies.
func (r *reader) nameFiles(groups []readGroup) {
	used := map[*input.File]bool{}
	for _, group := range groups {
		if file := group.NamedAfter(); file != nil {
			used[file] = true
		}
	}
	for _, slice := range r.placed {
		used[slice.File] = true
	}
	r.files.AssignPaths(func(file *input.File) bool { return used[file] })
	for loaded, slice := range r.placed {
		loaded.SetPath(slice.File.Path)
	}
	for _, group := range groups {
		r.markNamesakes(group)
	}
}
