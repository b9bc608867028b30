package hook

import (
	"cmp"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/read/code"
)

// Read finds the hooks of a process, and applies those of each +load in turn.
// Without readCode it knows only the hooks of a scene, and lists the images that may have more as Unread.
func Read(p *dyld.Process, evidence *origin.Evidence, readCode bool) *Set {
	s := &Set{
		process: p, evidence: evidence,
		entries: map[entryKey]*Entry{}, selectors: map[string]bool{}, later: map[entryKey][]*Hook{}, exchanged: map[[2]*Entry]*Hook{},
	}
	var found []*Hook
	for _, image := range p.Images {
		if len(image.Swizzlers) > 0 && (!readCode || !code.Supports(image.Arch)) {
			s.Unread = append(s.Unread, image)
			continue
		}
		for _, object := range image.Objects() {
			found = append(found, s.readImage(object)...)
		}
	}
	if len(found) > 0 {
		s.All = s.inOrder(found)
	}
	s.readNames()
	for i, h := range s.All {
		h.order = i
		h.orient()
		s.selectors[h.Target.Selector], s.selectors[h.With.Selector] = true, true
		if h.AtLaunch() {
			s.apply(h)
		} else {
			s.later[h.targetKey()] = append(s.later[h.targetKey()], h)
		}
	}
	s.readCallsOfOriginals()
	return s
}

// readImage gives the hooks of a linked image, an object or a member, with their classes bound.
func (s *Set) readImage(image *objc.Image) (hooks []*Hook) {
	swizzling := s.evidence.ReadSwizzling(image)
	s.Sites, s.FollowedSites = s.Sites+swizzling.Sites, s.FollowedSites+swizzling.FollowedSites
	for _, address := range swizzling.Unfollowed {
		s.Unfollowed = append(s.Unfollowed, &origin.Function{Image: image, Address: address})
	}
	for _, swizzle := range slices.Concat(swizzling.Swizzles, image.Swizzles) {
		h := &Hook{Swizzle: swizzle, Class: s.bind(swizzle.Target.Class), Installer: &origin.Function{Image: image, Address: swizzle.By}}
		if swizzle.With.Selector != "" {
			h.WithClass = s.bind(swizzle.With.Class)
		}
		hooks = append(hooks, h)
	}
	return hooks
}

// bind gives the class that code refers to. Of several with one name, a bind means the one in the library that it names.
func (s *Set) bind(ref objc.ClassRef) *dyld.Class {
	if class := s.process.ClassOf(ref.Local); class != nil {
		return class
	}
	class := s.process.Find(ref.Name)
	if class == nil {
		class = s.process.NewExternalClass(ref.Name)
		class.System = class.System || objc.SystemPath(ref.Library)
	}
	if ref.Library == "" || class.Def == nil || class.Def.Image.InstallName == ref.Library {
		return class
	}
	for _, other := range s.process.Classes {
		if other.Name == ref.Name && other.Def != nil && other.Def.Image.InstallName == ref.Library {
			return other
		}
	}
	return class
}

// function identifies a function of the process.
type function struct {
	image   *objc.Image
	address uint64
}

func functionOf(load attach.Load) function { return function{load.List.Image, load.Method().IMP} }

// inOrder lists the hooks of each +load that launch calls, and then all the others.
func (s *Set) inOrder(found []*Hook) (ordered []*Hook) {
	byLoad := map[function][]*Hook{}
	for _, h := range found {
		if h.AtLoad {
			key := function{h.Installer.Image, h.By}
			byLoad[key] = append(byLoad[key], h)
		}
	}
	// A linker that folds equal code gives several +load methods one function. It then runs for each, with that one's class as self.
	type call struct {
		function
		class classKey
	}
	loads, calls := attach.Loads(s.process), map[call]bool{}
	for _, load := range loads {
		calls[call{functionOf(load), keyOf(load.Class)}] = true
	}
	called := map[*Hook]bool{}
	for _, load := range loads {
		definition := &origin.Definition{Entry: load.Entry, Class: load.Class, Side: objc.Meta}
		for _, h := range byLoad[functionOf(load)] {
			if !SameClass(h.Class, load.Class) && calls[call{functionOf(load), keyOf(h.Class)}] {
				continue
			}
			installed, installer := *h, *h.Installer
			installed.Load, installed.Installer, called[h] = definition, &installer, true
			ordered = append(ordered, &installed)
		}
	}
	return append(ordered, slices.DeleteFunc(found, func(h *Hook) bool { return called[h] })...)
}

// readNames names the function behind each hook, and each that could not be followed.
func (s *Set) readNames() {
	var loads []*origin.Definition
	functions := slices.Clone(s.Unfollowed)
	for _, h := range s.All {
		if h.AtLaunch() {
			loads = append(loads, h.Load)
		} else {
			functions = append(functions, h.Installer)
		}
	}
	s.evidence.NameFunctions(functions)
	s.evidence.FindOwners(loads)
	for _, h := range s.All {
		if load := h.Load; load != nil {
			// No linker merges two +load methods, so the list's name is right where no symbol is left.
			category := cmp.Or(load.Owner.Category, load.List.Name())
			h.Installer.Name = objc.MethodName(objc.Meta, load.Class.Name, category, objc.LoadSelector)
			h.Installer.Folder, h.Installer.Object = load.Owner.Folder, load.Owner.Object
		}
	}
}

// readCallsOfOriginals finds the exchanged methods that never call what they replace.
func (s *Set) readCallsOfOriginals() {
	for _, h := range s.All {
		if h.IsExchange() && len(h.Changes) > 0 && h.code.Definition != nil && s.evidence.ReadSkipsOriginal(h.code.Definition) {
			h.KeepsOriginal = false
		}
	}
}
