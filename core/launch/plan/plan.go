// Package plan splits the given files into processes, from their headers alone:
// it resolves each image's links, and decides which images run together.
package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// Planner splits the given files into processes, from their headers alone.
type Planner struct {
	set    *input.Set
	wanted Target
	// binaries are the files that have the wanted target, with the slice that each would pick.
	binaries []*input.Slice
	// used holds the files that have a place, and the copies that they stand for.
	used map[*input.File]bool
	// misfits are embedded in an app whose architecture they lack.
	misfits map[*input.File]bool
	targets []Target

	byName map[Target]map[string][]*input.Slice
	byUUID map[string]map[[16]byte][]*input.Slice
}

// Group is a process whose metadata has not been read yet.
type Group struct {
	Target
	// Main is nil for Libraries.
	Main *input.Slice
	// Slices are the linked images, Main first.
	Slices []*input.Slice
	// Static are the libraries and objects that the imagined app of Libraries is made of.
	Static []*input.Slice

	links    map[*input.Slice][]link
	embedded []*input.Slice
	missing  []string
	placed   map[[16]byte]*input.Slice
	// named holds the libraries that the group has or will have, by install name.
	named map[string]*input.Slice
}

type link struct {
	objc.Link
	to *input.Slice
}

// NewPlanner starts on a set. Empty parts of wanted are chosen for each process.
func NewPlanner(set *input.Set, wanted Target) *Planner {
	p := &Planner{
		set: set, wanted: wanted, used: map[*input.File]bool{}, misfits: map[*input.File]bool{},
		byName: map[Target]map[string][]*input.Slice{}, byUUID: map[string]map[[16]byte][]*input.Slice{},
	}
	for _, file := range set.Files {
		if slice := sliceFor(file, wanted); slice != nil && slice.Kind != objc.DSYM {
			p.binaries = append(p.binaries, slice)
		}
	}
	return p
}

// sliceFor gives the file's preferred readable slice that fits a target, or nil.
func sliceFor(file *input.File, target Target) *input.Slice {
	for _, arch := range file.Archs() {
		if target.Arch != "" && arch != target.Arch {
			continue
		}
		slice := file.Slice(arch)
		if slice != nil && slice.Problem.IsZero() && fits(slice, target.Platform) {
			return slice
		}
	}
	return nil
}

func fits(slice *input.Slice, target objc.Platform) bool {
	return slice.Platform == target || slice.Platform == "" || target == "" || slice.Zippered && target == objc.MacCatalyst
}

func targetOf(slice *input.Slice) Target { return Target{slice.Arch, slice.Platform} }

func compareTargets(a, b Target) int {
	platformRank := func(platform objc.Platform) uint { return uint(slices.Index(objc.Platforms, platform)) } // unknown last
	return cmp.Or(cmp.Compare(input.ArchRank(a.Arch), input.ArchRank(b.Arch)), cmp.Compare(platformRank(a.Platform), platformRank(b.Platform)))
}

// Apps gives a group for each executable.
func (p *Planner) Apps() []*Group {
	var groups []*Group
	for _, main := range p.executables() {
		group := newGroup(targetOf(main), p.bestPlaced(main))
		p.reach(group, group.Main, nil)
		// A copy of an executable is another process only where it gets other libraries.
		if !slices.ContainsFunc(groups, func(other *Group) bool { return slices.EqualFunc(group.Slices, other.Slices, p.sameImage) }) {
			groups, p.targets = append(groups, group), append(p.targets, group.Target)
		}
	}
	p.embed(groups)
	return groups
}

func (p *Planner) sameImage(a, b *input.Slice) bool { return p.Copies(a)[0] == p.Copies(b)[0] }

// executables puts an app before those inside it, and leaves out its builds for
// other platforms, as a Products folder has them.
func (p *Planner) executables() []*input.Slice {
	identity := func(slice *input.Slice) string {
		return path.Base(slice.File.Bundle) + "/" + path.Base(slice.File.Location)
	}
	var all []*input.Slice
	onDevice := map[string]bool{}
	for _, slice := range p.binaries {
		if slice.Kind == objc.Executable {
			inside := slices.IndexFunc(all, func(earlier *input.Slice) bool {
				bundle := slice.File.Bundle
				return bundle != "" && strings.HasPrefix(earlier.File.Bundle, bundle+"/")
			})
			if inside < 0 {
				inside = len(all)
			}
			all = slices.Insert(all, inside, slice)
			onDevice[identity(slice)+"/"+string(slice.Platform)] = true
		}
	}
	return slices.DeleteFunc(all, func(slice *input.Slice) bool {
		device := slice.Platform.Device()
		return device != slice.Platform && onDevice[identity(slice)+"/"+string(device)]
	})
}

func newGroup(target Target, main *input.Slice) *Group {
	return &Group{
		Target: target, Main: main,
		links: map[*input.Slice][]link{}, placed: map[[16]byte]*input.Slice{}, named: map[string]*input.Slice{},
	}
}

// embed gives each library that nothing links to the app whose bundle is nearest around it.
func (p *Planner) embed(groups []*Group) {
	owners := map[string]*Group{}
	for _, group := range groups {
		location := group.Main.File.Location
		folder := strings.TrimSuffix(path.Dir(location), "/Contents/MacOS")
		switch bundle := group.Main.File.Bundle; {
		case bundle == folder && path.Ext(bundle) != ".framework":
			// Helpers may lie beside the app's own executable, which has the bundle's name.
			if owners[folder] == nil || strings.TrimSuffix(path.Base(folder), path.Ext(folder)) == path.Base(location) {
				owners[folder] = group
			}
		case bundle == "": // a bundle that lost its extension still has these
			for _, name := range [...]string{"Frameworks", "PlugIns", "Contents"} {
				owners[path.Join(folder, name)] = cmp.Or(owners[path.Join(folder, name)], group)
			}
		}
	}
	for _, candidate := range p.unused(isDynamic) {
		folder := path.Dir(candidate.File.Location)
		for folder != "." && owners[folder] == nil {
			folder = path.Dir(folder)
		}
		if group := owners[folder]; group != nil {
			if slice := sliceFor(candidate.File, Target{Arch: group.Arch}); slice != nil {
				before := len(group.Slices)
				p.reach(group, slice, group.rpaths(group.Main, nil))
				group.embedded = append(group.embedded, group.Slices[before:]...)
			} else {
				p.misfits[candidate.File] = true
			}
		}
	}
}

func isDynamic(kind objc.Kind) bool { return kind == objc.Dylib || kind == objc.Bundle }

func (p *Planner) unused(is func(objc.Kind) bool) []*input.Slice {
	return slices.DeleteFunc(slices.Clone(p.binaries), func(slice *input.Slice) bool { return p.used[slice.File] || p.misfits[slice.File] || !is(slice.Kind) })
}

// StaticLibraries gives the static libraries and objects that fit a target, in the order given.
func (p *Planner) StaticLibraries(target Target) []*input.Slice {
	var statics []*input.Slice
	for _, candidate := range p.binaries {
		if candidate.Kind.Static() {
			if slice := sliceFor(candidate.File, target); slice != nil {
				statics = append(statics, slice)
			}
		}
	}
	return statics
}

// Use gives a file a place, so that it is neither left over nor skipped.
func (p *Planner) Use(file *input.File) { p.used[file] = true }

// Used reports whether a file has a place.
func (p *Planner) Used(file *input.File) bool { return p.used[file] }

// PreferredSliceProblem gives the problem of a file's preferred slice, where another was read in its place.
func (p *Planner) PreferredSliceProblem(file *input.File) text.Message {
	if p.wanted.Arch != "" || file.Kind != input.Binary {
		return text.Message{}
	}
	slice := file.Slice(file.Archs()[0])
	if slice.Problem.IsZero() {
		return text.Message{}
	}
	return text.New("unread.slice", "arch", slice.Arch, "reason", slice.Problem)
}

// WhyUnused says why a Binary has no place: it is skipped for its target, or cannot be read.
func (p *Planner) WhyUnused(file *input.File) (reason text.Message, skipped bool) {
	archs := file.Archs()
	if p.wanted.Arch != "" && !slices.Contains(archs, p.wanted.Arch) {
		return text.New("scan.skippedArch", "archs", archs), true
	}
	slice := sliceFor(file, Target{Arch: p.wanted.Arch})
	switch {
	case slice == nil:
		return file.Slice(cmp.Or(p.wanted.Arch, archs[0])).Problem, false
	case slice.Platform == "":
		return text.New("scan.skippedArch", "archs", archs), true
	default:
		return text.New("scan.skippedTarget", "archs", archs, "platform", string(slice.Platform)), true
	}
}
