package core

import (
	"maps"
	"path"
	"sync"

	"catscan/core/read/input"
	"catscan/core/text"
)

// listLeftOut adds to a list every file that is not wholly in a result.
func (r *reader) listLeftOut(left input.LeftOut, groups []readGroup, scan *Scan) input.LeftOut {
	add := func(list *[]input.Notice, path string, reason text.Message) {
		if last := len(*list) - 1; !reason.IsZero() && (last < 0 || (*list)[last].Path != path) {
			*list = append(*list, input.Notice{Path: path, Reason: reason})
		}
	}
	changed, skippedBuilds := changedLibraries(groups), sync.OnceValue(r.findSkippedBuilds)
	for _, file := range r.files.Files {
		refusal := r.evidence.Refusal(file)
		refused := !refusal.Reason.IsZero()
		switch {
		case file.Kind == input.Scene: // sceneLaunches has accounted for it
		case file.Kind == input.ConsoleLog && (file.Given || len(scan.Results) == 0):
			add(&left.Unread, file.Path, scan.refusedLogs[file])
		case file.Kind == input.ConsoleLog: // a folder may hold the logs of other apps
			add(&left.Skipped, file.Path, scan.refusedLogs[file])
		case file.Kind == input.Unreadable:
			add(&left.Unread, file.Path, file.Problem)
		case r.planner.Used(file):
			add(&left.Unread, file.Path, r.problems[file])
			add(&left.Unread, file.Path, r.planner.PreferredSliceProblem(file))
		case refused && (refusal.Mismatch && !skippedBuilds()[refusal.Image] || file.Given || len(groups) == 0):
			add(&left.Unread, file.Path, refusal.Reason)
		case refused: // a build folder has dSYMs and link maps for all its products
			add(&left.Skipped, file.Path, refusal.Reason)
		case !r.problems[file].IsZero():
			add(&left.Unread, file.Path, r.problems[file])
		default:
			if reason, skipped := r.planner.FindWhyUnused(file); skipped {
				add(&left.Skipped, file.Path, reason)
			} else {
				add(&left.Unread, file.Path, reason)
			}
		}
		add(&left.Refused, file.Path, changed[file])
	}
	for _, result := range scan.Results {
		for _, problem := range result.Process.Problems {
			add(&left.Unread, problem.Image.Path, problem.Reason)
		}
	}
	return left
}

// changedLibraries says which static libraries resemble an app but have other code, unless another app has them unchanged.
func changedLibraries(groups []readGroup) map[*input.File]text.Message {
	reasons, unchanged := map[*input.File]text.Message{}, map[*input.File]bool{}
	for _, group := range groups {
		for _, link := range group.links {
			if file := link.Library.Slice.File; len(link.Changed) > 0 {
				reasons[file] = text.New("scan.changed", "object", link.Changed[0].Name(), "count", len(link.Changed), "image", link.ChangedIn.Name())
			} else if link.Linked {
				unchanged[file] = true
			}
		}
	}
	maps.DeleteFunc(reasons, func(file *input.File, _ text.Message) bool { return unchanged[file] })
	return reasons
}

// findSkippedBuilds gives the names of the binaries that are left out, such as the simulator's.
func (r *reader) findSkippedBuilds() map[string]bool {
	names := map[string]bool{}
	for _, file := range r.files.Files {
		if file.Kind == input.Binary && !r.planner.Used(file) && !file.ProbeDSYM() {
			names[path.Base(file.Location)] = true
		}
	}
	return names
}
