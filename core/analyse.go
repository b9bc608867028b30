package core

import (
	"context"
	"slices"

	"catscan/core/check"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
)

// analysis takes the files through each stage in turn.
type analysis struct {
	*Scan
	*reader
	planner *plan.Planner
	drafts  []*draft
	// debugFiles are the dSYMs and link maps that no image has taken yet, with why not.
	debugFiles map[*input.File]origin.Refusal
	// changed holds the libraries whose code is not that of the image they resemble.
	changed map[*input.File]origin.LinkStatus
	// exact holds the libraries that some app was built from as they are.
	exact map[*input.File]bool
}

// draft is a process whose images have been read, but not named yet.
type draft struct {
	group   *plan.Group
	dropped []*objc.Category
	// result is nil where no image could be read.
	result *check.Result
}

func analyse(ctx context.Context, files *input.Set, options Options) (*Scan, error) {
	scan := &Scan{files: files, evidence: origin.New()}
	a := analysis{
		Scan: scan, planner: plan.NewPlanner(files, plan.Target{Arch: options.Arch, Platform: options.Platform}),
		debugFiles: map[*input.File]origin.Refusal{}, changed: map[*input.File]origin.LinkStatus{}, exact: map[*input.File]bool{},
	}
	a.reader = newReader(a.planner, scan.evidence, options.Progress)
	a.draftApps(ctx)
	a.draftLibraries(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	files.Name(a.placedFiles(a.mains()))
	a.nameImages()
	for _, d := range a.drafts {
		if p := dyld.New(a.planner.Graph(d.group, a.image), options.Loader); len(p.Images) > 0 {
			d.result = check.Run(p, scan.evidence, d.dropped)
			a.Results = append(a.Results, d.result)
		}
	}
	scan.addScenes(options)
	a.nameProcesses()
	a.listLeftOut()
	return scan, nil
}

func (a *analysis) draftApps(ctx context.Context) {
	groups := a.planner.Apps()
	var wanted []*input.Slice
	for _, group := range groups {
		wanted = slices.Concat(wanted, group.Slices, a.planner.StaticLibraries(group.Target))
	}
	a.read(ctx, wanted)
	a.addDebugFiles()
	for _, group := range groups {
		d := &draft{group: group}
		statics := a.statics(a.planner.StaticLibraries(group.Target))
		for i, part := range a.Scan.evidence.Compare(a.images(group.Slices), statics) {
			file := statics[i].Slice.File
			if d.dropped = append(d.dropped, part.Dropped...); part.Linked {
				a.planner.Use(file)
			}
			if len(part.Changed) > 0 {
				a.changed[file] = part
			} else if part.Linked {
				a.exact[file] = true
			}
		}
		a.drafts = append(a.drafts, d)
	}
}

func (a *analysis) draftLibraries(ctx context.Context) {
	for _, group := range a.planner.Libraries() {
		a.read(ctx, slices.Concat(group.Slices, group.Static))
		// With no executable, a static library is linked too, even if it also names a framework's owners.
		statics := a.statics(group.Static)
		a.addDebugFiles()
		parts := a.Scan.evidence.Compare(a.images(group.Slices), statics)
		group.Static = group.Static[:0]
		for i, static := range statics {
			// The objects that a framework's build leaves in a folder are no second copy of it.
			if intermediate := parts[i].Linked && static.Image.Kind == objc.Object && isIntermediate(static.Slice.File); !intermediate {
				group.Static = append(group.Static, static.Slice)
			}
		}
		a.drafts = append(a.drafts, &draft{group: group})
	}
}

func isIntermediate(file *input.File) bool { return !file.Given && file.Bundle == "" }

// statics gives those that were read, with each object only once. A loose
// object that is also in a library shares that library's place.
func (a *analysis) statics(wanted []*input.Slice) []*input.Loaded {
	var read []*input.Loaded
	for _, slice := range wanted {
		if loaded := a.loaded[slice]; loaded != nil && loaded.Image != nil {
			read = append(read, loaded)
		}
	}
	kept, copies := input.SplitArchivedObjects(read)
	for _, loaded := range copies {
		a.planner.Use(loaded.Slice.File)
	}
	return kept
}

// addDebugFiles offers each dSYM and link map to the images read since the last call.
func (a *analysis) addDebugFiles() {
	for _, file := range a.files.Files {
		add := a.Scan.evidence.AddLinkMap
		if file.IsDSYM() {
			add = a.Scan.evidence.AddDSYM
		} else if file.Kind != input.LinkMap {
			continue
		}
		if a.planner.Used(file) {
			continue
		}
		if refusal, used := add(file); used {
			a.planner.Use(file)
		} else {
			a.debugFiles[file] = refusal
		}
	}
}
