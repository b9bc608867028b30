package core

import (
	"path"
	"slices"

	"catscan/core/read/input"
	"catscan/core/report"
	"catscan/core/text"
)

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
			add(&a.Unread, file.Path, a.planner.PreferredSliceProblem(file))
		case refused && (refusal.Mismatch && !a.skipsBuildOf(refusal.Image) || file.Given || len(a.drafts) == 0):
			add(&a.Unread, file.Path, refusal.Reason)
		case refused: // a build folder has these for all its products
			add(&a.Skipped, file.Path, refusal.Reason)
		case !a.problems[file].IsZero():
			add(&a.Unread, file.Path, a.problems[file])
		default:
			if reason, skipped := a.planner.WhyUnused(file); skipped {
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

// skipsBuildOf reports whether a binary of that name is left out, such as the simulator's.
func (a *analysis) skipsBuildOf(name string) bool {
	return slices.ContainsFunc(a.files.Files, func(file *input.File) bool {
		return path.Base(file.Location) == name && file.Kind == input.Binary && !file.IsDSYM() && !a.planner.Used(file)
	})
}
