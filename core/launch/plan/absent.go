package plan

import (
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/text"
)

// In a debug build from Xcode 16 on, the executable is a stub, and all of its code is in a debug dylib beside it.
// The preview dylib has the same install name, and no code.
const previewDylib = "__preview.dylib"

func isDebugDylib(name string) bool { return strings.HasSuffix(name, objc.DebugDylibSuffix) }

func isPreviewDylib(slice *input.Slice) bool { return path.Base(slice.File.Location) == previewDylib }

// withDebugDylib returns an executable's links, plus its debug dylib, which a stub may open without a load command.
func (p *Planner) withDebugDylib(main *input.Slice) []objc.Link {
	name := path.Base(main.File.Location) + objc.DebugDylibSuffix
	switch {
	case slices.ContainsFunc(main.Links, func(l objc.Link) bool { return isDebugDylib(l.Name) }):
		return main.Links
	case p.set.At(main.File.Location+objc.DebugDylibSuffix) != nil:
		name = "@executable_path/" + name
	case p.isStub(main, name):
		name = rpathPrefix + name
	default:
		return main.Links
	}
	return append([]objc.Link{{Name: name}}, main.Links...)
}

// isStub recognizes a stub by the section that names its debug dylib, or by the preview dylib beside it.
func (p *Planner) isStub(main *input.Slice, debugDylib string) bool {
	if main.MachO.HasSection("__debug_dylib") {
		return true
	}
	file := p.set.At(path.Join(path.Dir(main.File.Location), previewDylib))
	if file == nil || main.MachO.HasSection("__objc_classlist") || main.MachO.HasSection("__objc_catlist") {
		return false
	}
	preview := openSlice(file, Target{Arch: main.Arch})
	return preview != nil && path.Base(preview.InstallName) == debugDylib
}

// belongsWith reports whether a library was found, and is no part of another bundle than the executable's.
func belongsWith(library, main *input.Slice) bool {
	return library != nil && (library.File.Bundle == "" || main.File.Bundle == "" || library.File.Bundle == main.File.Bundle)
}

func (p *Planner) noteAbsentDebugDylib(main *input.Slice, name string) {
	problem := text.New("process.debugDylibAbsent", "executable", path.Base(main.File.Location))
	p.set.AddAbsent(path.Join(path.Dir(main.File.Location), path.Base(name)), main.File.Bundle, main.File, problem)
}

// frameworkOf gives the innermost framework folder in a path, or nothing.
func frameworkOf(location string) string {
	const extension = ".framework"
	end := strings.LastIndex(location, extension+"/")
	if end < 0 {
		return ""
	}
	return location[:end+len(extension)]
}

func (p *Planner) indexHollowFrameworks() {
	p.hollow, p.hollowByName = map[string]bool{}, map[string][]string{}
	for _, folder := range p.set.HollowFrameworks() {
		p.hollow[folder], p.hollowByName[path.Base(folder)] = true, append(p.hollowByName[path.Base(folder)], folder)
	}
}

func (p *Planner) noteHollow(folder string, loader *input.Slice) {
	binary := path.Join(folder, strings.TrimSuffix(path.Base(folder), path.Ext(folder)))
	p.set.AddAbsent(binary, folder, loader.File, text.New("process.hollowFramework", "image", path.Base(loader.File.Location)))
}
