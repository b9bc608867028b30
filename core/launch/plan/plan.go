// Package plan splits the given files into processes, before their metadata is read:
// it resolves each image's links, and decides which images run together.
package plan

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Planner splits the given files into processes, from their headers and, for a plug-in, its imports.
type Planner struct {
	set    *input.Set
	wanted Target
	// binaries holds the preferred slice of each file that has the wanted target.
	binaries []*input.Slice
	// linkedNames holds the install names that any of them links, and linkedBuilds the same without their configurations.
	linkedNames, linkedBuilds map[string]bool
	// used holds the files that belong to a process, and their copies.
	used map[*input.File]bool
	// leftAside holds the libraries in an app's bundle that it cannot load: with the build that dyld takes
	// instead, or with nil if they lack the app's architecture.
	leftAside map[*input.File]*input.Slice
	// apps are the groups of the executables.
	apps []*Group
	// hollow holds the framework folders that have no binary, and hollowByName lists them by name.
	hollow       map[string]bool
	hollowByName map[string][]string

	// exports tests the symbols of each executable that a plug-in has asked about.
	exports map[*input.Slice]func(symbol string) bool
	// unusedByName lists the files of no process by name. It is built once the groups are complete.
	unusedByName map[string][]*input.File
	// byName and byUUID are built on first use, for each target and each architecture.
	byName map[Target]map[string][]*input.Slice
	byUUID map[string]map[[16]byte][]*input.Slice
}

// Group is a process whose metadata has not been read yet.
type Group struct {
	Target
	Role Role
	// Main is nil for Libraries, and for tests that have no host.
	Main *input.Slice
	// Slices are the linked images, Main first.
	Slices []*input.Slice
	// Static are the static libraries and objects that an imagined app links.
	Static []*input.Slice

	links map[*input.Slice][]resolvedLink
	// launched counts the Slices that Main's load commands reach, which come first.
	launched         int
	embedded, opened []*input.Slice
	// missing may repeat a name.
	missing []string
	// apart is set for Libraries that are one of several builds.
	apart bool
	// nested is set for an executable inside another's bundle.
	nested bool
	// tests is the group of a test bundle that this one hosts.
	tests *Group
	// placed maps the first of an image's copies to the copy that the group holds.
	placed map[*input.Slice]*input.Slice
	// byInstallName holds the libraries that the group has or will have, by install name.
	byInstallName map[string]*input.Slice
}

// Added lists the images and static libraries that the group has besides those of Main's launch.
func (g *Group) Added() []*input.Slice { return slices.Concat(g.Slices[g.launched:], g.Static) }

type resolvedLink struct {
	objc.Link
	to *input.Slice
}

// NewPlanner makes a Planner. An empty part of the wanted target is chosen separately for each process.
func NewPlanner(set *input.Set, wanted Target) *Planner {
	p := &Planner{
		set: set, wanted: wanted, used: map[*input.File]bool{}, leftAside: map[*input.File]*input.Slice{},
		linkedNames: map[string]bool{}, linkedBuilds: map[string]bool{}, exports: map[*input.Slice]func(string) bool{},
		byName: map[Target]map[string][]*input.Slice{}, byUUID: map[string]map[[16]byte][]*input.Slice{},
	}
	for _, file := range set.Files {
		if slice := openSlice(file, wanted); slice != nil && slice.Kind != objc.DSYM {
			p.binaries = append(p.binaries, slice)
			for _, link := range slice.Links {
				p.linkedNames[link.Name] = true
			}
		}
	}
	for name := range p.linkedNames {
		p.linkedBuilds[withoutConfiguration(name)] = true
	}
	p.indexHollowFrameworks()
	return p
}

// openSlice returns the file's preferred readable slice that fits a target, or nil. It reads headers as needed.
func openSlice(file *input.File, target Target) *input.Slice {
	for _, arch := range file.Archs() {
		if target.Arch != "" && arch != target.Arch {
			continue
		}
		slice := file.OpenSlice(arch)
		if slice != nil && slice.Problem.IsZero() && runsOn(slice, target.Platform) {
			return slice
		}
	}
	return nil
}

func runsOn(slice *input.Slice, target objc.Platform) bool {
	return slice.Platform == target || slice.Platform == "" || target == "" || slice.Zippered && target == objc.MacCatalyst
}

func targetOf(slice *input.Slice) Target { return Target{slice.Arch, slice.Platform} }

func compareTargets(a, b Target) int {
	platformRank := func(platform objc.Platform) uint { return uint(slices.Index(objc.Platforms, platform)) } // unknown last
	return cmp.Or(cmp.Compare(input.ArchRank(a.Arch), input.ArchRank(b.Arch)), cmp.Compare(platformRank(a.Platform), platformRank(b.Platform)))
}

func newGroup(target Target, main *input.Slice) *Group {
	return &Group{
		Target: target, Main: main,
		links: map[*input.Slice][]resolvedLink{}, placed: map[*input.Slice]*input.Slice{}, byInstallName: map[string]*input.Slice{},
	}
}

func (p *Planner) unused(is func(objc.Kind) bool) []*input.Slice {
	return slices.DeleteFunc(slices.Clone(p.binaries), func(slice *input.Slice) bool {
		_, aside := p.leftAside[slice.File]
		return p.used[slice.File] || aside || !is(slice.Kind)
	})
}

// openSlices returns the slice for a target of every file of certain kinds, in the order given.
func (p *Planner) openSlices(target Target, is func(objc.Kind) bool) (found []*input.Slice) {
	for _, candidate := range p.binaries {
		if !is(candidate.Kind) {
			continue
		}
		if slice := openSlice(candidate.File, target); slice != nil {
			found = append(found, slice)
		}
	}
	return found
}

// OpenStaticLibraries gives the static libraries and objects that fit a target, in the order given.
func (p *Planner) OpenStaticLibraries(target Target) []*input.Slice {
	return p.openSlices(target, objc.Kind.Static)
}

// Use marks a file as part of a process, so that it is neither left over nor reported as skipped.
func (p *Planner) Use(file *input.File) { p.used[file] = true }

// Used reports whether a file is part of a process.
func (p *Planner) Used(file *input.File) bool { return p.used[file] }

// PreferredSliceProblem says why a file's preferred slice could not be read, if another was read instead.
func (p *Planner) PreferredSliceProblem(file *input.File) text.Message {
	if p.wanted.Arch != "" || file.Kind != input.Binary {
		return text.Message{}
	}
	slice := file.OpenSlice(file.Archs()[0])
	if slice.Problem.IsZero() {
		return text.Message{}
	}
	return text.New("unread.slice", "arch", slice.Arch, "reason", slice.Problem)
}

// FindWhyUnused says why a Binary is in no process: either it was skipped because of its target or in favour of another
// build, or it cannot be read.
func (p *Planner) FindWhyUnused(file *input.File) (reason text.Message, skipped bool) {
	if reused := p.leftAside[file]; reused != nil {
		return text.New("process.neverLoaded", "other", reused.File.Path), true
	}
	archs := file.Archs()
	if p.wanted.Arch != "" && !slices.Contains(archs, p.wanted.Arch) {
		return text.New("scan.skippedArch", "archs", archs), true
	}
	slice := openSlice(file, Target{Arch: p.wanted.Arch})
	switch {
	case slice == nil:
		return file.OpenSlice(cmp.Or(p.wanted.Arch, archs[0])).Problem, false
	case slice.Platform == "":
		return text.New("scan.skippedArch", "archs", archs), true
	default:
		return text.New("scan.skippedTarget", "archs", archs, "platform", string(slice.Platform)), true
	}
}
