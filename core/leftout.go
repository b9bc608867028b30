package core

import (
	"maps"
	"path"
	"slices"
	"sync"

	"catscan/core/launch/origin"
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
	// Damage to a header can make a file seem to be for another target, or a dSYM.
	skip := func(file *input.File, reason text.Message) {
		if problem := file.ReadStoredProblem(); problem.IsZero() {
			add(&left.Skipped, file.Path, reason)
		} else {
			add(&left.Unread, file.Path, problem)
		}
	}
	changed, skipped := changedLibraries(groups), sync.OnceValue(r.findSkippedBuilds)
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
		case refusal.Mismatch && !file.Given && len(groups) > 0 && skipped().probeDescribed(file, refusal):
			skip(file, text.New("process.ofSkippedBuild"))
		case refused && (refusal.Mismatch || file.Given || len(groups) == 0):
			add(&left.Unread, file.Path, refusal.Reason)
		case refused: // a build folder has dSYMs and link maps for all its products
			skip(file, refusal.Reason)
		case !r.problems[file].IsZero():
			add(&left.Unread, file.Path, r.problems[file])
		default:
			if reason, harmless := r.planner.FindWhyUnused(file); harmless {
				skip(file, reason)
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

// skippedBuilds are the binaries that are left out, such as the simulator's.
type skippedBuilds struct {
	names map[string]bool
	uuids map[[16]byte]bool
}

func (r *reader) findSkippedBuilds() skippedBuilds {
	builds := skippedBuilds{map[string]bool{}, map[[16]byte]bool{}}
	for _, file := range r.files.Files {
		if file.Kind == input.Binary && !r.planner.Used(file) && !file.ProbeDSYM() {
			builds.names[path.Base(file.Location)] = true
			for _, uuid := range readUUIDs(file) {
				builds.uuids[uuid] = true
			}
		}
	}
	return builds
}

// probeDescribed reports whether a refused link map or dSYM is about one of the builds. An older dSYM does not name its platform.
func (b skippedBuilds) probeDescribed(file *input.File, refusal origin.Refusal) bool {
	return b.names[refusal.Image] || file.Kind == input.Binary && slices.ContainsFunc(readUUIDs(file), func(uuid [16]byte) bool { return b.uuids[uuid] })
}

func readUUIDs(file *input.File) (uuids [][16]byte) {
	defer file.Release()
	for _, arch := range file.Archs() {
		if slice := file.OpenSlice(arch); slice != nil && slice.UUID != [16]byte{} {
			uuids = append(uuids, slice.UUID)
		}
	}
	return uuids
}
