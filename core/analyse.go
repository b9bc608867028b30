package core

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"catscan/core/check"
	"catscan/core/input"
	"catscan/core/objc"
	"catscan/core/origin"
	"catscan/core/process"
	"catscan/core/report"
	"catscan/core/text"
)

// analysis takes the files through each stage in turn.
type analysis struct {
	*Scan
	*reader
	planner *process.Planner
	drafts  []*draft
	// debugFiles are the dSYMs and link maps that no image has taken yet, with why not.
	debugFiles map[*input.File]origin.Refusal
	// changed holds the libraries whose code is not that of the image they resemble.
	changed map[*input.File]origin.Part
	// exact holds the libraries that some app was built from as they are.
	exact map[*input.File]bool
}

// draft is a process whose images have been read, but not named yet.
type draft struct {
	group   *process.Group
	dropped []*objc.Category
	// result is nil where no image could be read.
	result *check.Result
}

func analyse(ctx context.Context, files *input.Set, options Options) (*Scan, error) {
	scan := &Scan{files: files, evidence: origin.New()}
	a := analysis{
		Scan: scan, planner: process.NewPlanner(files, process.Target{Arch: options.Arch, Platform: options.Platform}),
		debugFiles: map[*input.File]origin.Refusal{}, changed: map[*input.File]origin.Part{}, exact: map[*input.File]bool{},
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
		if p := process.New(a.planner.Graph(d.group, a.image), options.Loader); len(p.Images) > 0 {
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
		wanted = slices.Concat(wanted, group.Slices, a.planner.Statics(group.Target))
	}
	a.read(ctx, wanted)
	a.addDebugFiles()
	for _, group := range groups {
		d := &draft{group: group}
		statics := a.statics(a.planner.Statics(group.Target))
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

func (a *analysis) mains() (mains []*input.File) {
	for _, d := range a.drafts {
		if d.group.Main != nil {
			mains = append(mains, d.group.Main.File)
		}
	}
	return mains
}

// mainPath is that of the process's own copy of its executable, which another may share.
func (a *analysis) mainPath(result *check.Result) string {
	if i := slices.IndexFunc(a.drafts, func(d *draft) bool { return d.result == result }); i >= 0 {
		return a.drafts[i].group.Main.File.Path
	}
	return result.Process.Main.Path
}

// nameProcesses tells processes of one name apart.
func (a *analysis) nameProcesses() {
	holders := map[string]int{}
	for _, result := range a.Results {
		holders[result.Process.Name]++
	}
	libraries := 0
	for _, result := range a.Results {
		switch p := result.Process; {
		case p.Main == nil:
			if libraries++; libraries > 1 {
				p.Name = fmt.Sprintf("(libraries %d)", libraries)
			}
		case holders[p.Name] > 1:
			p.Name = cmp.Or(a.sceneFile(result), a.mainPath(result))
		}
	}
}

// skipsBuildOf reports whether a binary of that name is left out, such as the simulator's.
func (a *analysis) skipsBuildOf(name string) bool {
	return slices.ContainsFunc(a.files.Files, func(file *input.File) bool {
		return path.Base(file.Location) == name && file.Kind == input.Binary && !file.IsDSYM() && !a.planner.Used(file)
	})
}

// listLeftOut accounts for every file that is not wholly in a result.
func (a *analysis) listLeftOut() {
	add := func(list *[]report.Notice, path string, reason text.Message) {
		if last := len(*list) - 1; !reason.IsZero() && (last < 0 || (*list)[last].Path != path) {
			*list = append(*list, report.Notice{Path: path, Reason: reason})
		}
	}
	if len(a.drafts) == 0 {
		a.addDebugFiles()
	}
	for _, file := range a.files.Files {
		refusal, refused := a.debugFiles[file]
		switch {
		case file.Kind == input.Scene: // addScenes has accounted for it
		case file.Kind == input.Unreadable:
			add(&a.Unread, file.Path, file.Problem)
		case a.planner.Used(file):
			add(&a.Unread, file.Path, a.problems[file])
			add(&a.Unread, file.Path, a.planner.PassedOver(file))
		case refused && (refusal.Mismatch && !a.skipsBuildOf(refusal.Image) || file.Given || len(a.drafts) == 0):
			add(&a.Unread, file.Path, refusal.Reason)
		case refused: // a build folder has these for all its products
			add(&a.Skipped, file.Path, refusal.Reason)
		case !a.problems[file].IsZero():
			add(&a.Unread, file.Path, a.problems[file])
		default:
			if reason, skipped := a.planner.Unused(file); skipped {
				add(&a.Skipped, file.Path, reason)
			} else {
				add(&a.Unread, file.Path, reason)
			}
		}
		if part, changed := a.changed[file]; changed && !a.exact[file] {
			add(&a.Refused, file.Path, text.New("scan.changed", "object", part.Changed[0].Name(), "count", len(part.Changed), "image", part.ChangedIn.Name()))
		}
	}
	for _, result := range a.Results {
		for _, problem := range result.Process.Problems {
			add(&a.Unread, problem.Image.Path, problem.Reason)
		}
	}
}
