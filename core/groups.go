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
	// ifLinked is, for libraries that were given beside an app, that app as it would be with them.
	ifLinked *plan.Group
}

// readApps reads each app, and every static library that it may have been built from.
func (r *reader) readApps(ctx context.Context, groups []*plan.Group) (apps []readGroup) {
	var wanted []*input.Slice
	statics := map[plan.Target][]*input.Slice{}
	for _, group := range groups {
		if _, known := statics[group.Target]; !known {
			statics[group.Target] = r.planner.OpenStaticLibraries(group.Target)
		}
		wanted = append(append(wanted, group.Slices...), statics[group.Target]...)
	}
	r.read(ctx, wanted)
	for _, group := range groups {
		own := group.Slices
		if group.Role == plan.Tests { // the host has been compared as an app
			own = group.Added()
		}
		links := r.evidence.MatchLibraries(r.images(own), r.statics(statics[group.Target]))
		for _, link := range links {
			if link.Linked {
				r.planner.Use(link.Library.Slice.File)
			}
		}
		apps = append(apps, readGroup{Group: group, links: links})
	}
	return apps
}

// readLibraries reads the groups that have no executable. There a static library is
// taken as linked into the imagined app, even if it also names a framework's owners.
func (r *reader) readLibraries(ctx context.Context, groups []*plan.Group) (libraries []readGroup) {
	// What one group leaves out, all do: an object that went into one build of a library is no rival of another build.
	leftOut := map[*input.Slice]int{}
	for _, group := range groups {
		r.read(ctx, slices.Concat(group.Slices, group.Static))
		for _, slice := range group.Static {
			leftOut[slice]++
		}
		for _, link := range r.evidence.MatchLibraries(r.images(group.Slices), r.statics(group.Static)) {
			if !isIntermediate(link) {
				leftOut[link.Library.Slice]--
			}
		}
	}
	for _, group := range groups {
		read := *group
		read.Static = slices.DeleteFunc(slices.Clone(group.Static), func(slice *input.Slice) bool { return leftOut[slice] > 0 })
		libraries = append(libraries, readGroup{Group: &read})
	}
	return libraries
}

// readIfLinked gives each group of libraries the app beside it as that would be with them. It leaves out a library
// without Objective-C, or that the app has in another version: nothing shows that the app does not link those.
func (r *reader) readIfLinked(ctx context.Context, apps, libraries []readGroup) {
	changed := changedLibraries(apps)
	for i := range libraries {
		group := r.planner.PlanIfLinked(libraries[i].Group, func(slice *input.Slice) bool {
			image := r.image(slice)
			return image != nil && changed[slice.File].IsZero() && image.Counts() != objc.Counts{}
		})
		if group != nil && r.image(group.Main) != nil {
			r.read(ctx, group.Slices)
			libraries[i].ifLinked = group
		}
	}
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
		if file := group.NamedAfter(); file != nil {
			l.file = file.Path
		}
		for _, link := range group.links {
			if group.Role == plan.Ordinary {
				l.dropped = append(l.dropped, link.Dropped...)
			}
		}
		if group.ifLinked != nil {
			l.ifLinked = r.planner.Graph(group.ifLinked, r.image)
			l.graph.Beside, l.graph.Unlinked = l.ifLinked.Main, r.images(group.ifLinked.Added())
		}
		launches = append(launches, l)
	}
	return launches
}
