package core

import (
	"context"
	"slices"

	"catscan/core/launch/origin"
	"catscan/core/launch/plan"
	"catscan/core/objc"
	"catscan/core/read/input"
)

// readGroup is a group whose images have been read and compared with the static libraries.
type readGroup struct {
	*plan.Group
	// links says, for each static library that was compared, whether the app was built from it.
	links []origin.LinkStatus
}

// readApps reads each app, and every static library that it may have been built from.
func (r *reader) readApps(ctx context.Context, groups []*plan.Group) (apps []readGroup) {
	var wanted []*input.Slice
	for _, group := range groups {
		wanted = slices.Concat(wanted, group.Slices, r.planner.OpenStaticLibraries(group.Target))
	}
	r.read(ctx, wanted)
	for _, group := range groups {
		links := r.evidence.MatchLibraries(r.images(group.Slices), r.statics(r.planner.OpenStaticLibraries(group.Target)))
		for _, link := range links {
			if link.Linked {
				r.planner.Use(link.Library.Slice.File)
			}
		}
		apps = append(apps, readGroup{group, links})
	}
	return apps
}

// readLibraries reads the groups that have no executable. There a static library is
// taken as linked into the imagined app, even if it also names a framework's owners.
func (r *reader) readLibraries(ctx context.Context, groups []*plan.Group) (libraries []readGroup) {
	for _, group := range groups {
		r.read(ctx, slices.Concat(group.Slices, group.Static))
		read := *group
		read.Static = nil
		for _, link := range r.evidence.MatchLibraries(r.images(group.Slices), r.statics(group.Static)) {
			if !isIntermediate(link) {
				read.Static = append(read.Static, link.Library.Slice)
			}
		}
		libraries = append(libraries, readGroup{Group: &read})
	}
	return libraries
}

// isIntermediate recognizes an object that a framework's build left in a folder, which is no second copy of its code.
func isIntermediate(link origin.LinkStatus) bool {
	file := link.Library.Slice.File
	return link.Linked && link.Library.Image.Kind == objc.Object && !file.Given && file.Bundle == ""
}

// statics gives the static libraries and objects that were read. A loose
// object that is also in a library is left out, and counts as used.
func (r *reader) statics(wanted []*input.Slice) []*input.Loaded {
	var read []*input.Loaded
	for _, slice := range wanted {
		if r.image(slice) != nil {
			read = append(read, r.loaded[slice])
		}
	}
	kept, copies := input.SplitArchivedObjects(read)
	for _, loaded := range copies {
		r.planner.Use(loaded.Slice.File)
	}
	return kept
}

// launches gives a launch for each group of which any image could be read.
func (r *reader) launches(groups []readGroup) (launches []launch) {
	for _, group := range groups {
		if len(r.images(slices.Concat(group.Slices, group.Static))) == 0 {
			continue
		}
		l := launch{graph: r.planner.Graph(group.Group, r.image)}
		if group.Main != nil {
			l.file = group.Main.File.Path
		}
		for _, link := range group.links {
			l.dropped = append(l.dropped, link.Dropped...)
		}
		launches = append(launches, l)
	}
	return launches
}
