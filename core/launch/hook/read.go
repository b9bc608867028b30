package hook

import (
	"cmp"
	"slices"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// Read finds the hooks of a process, and applies those of each +load in turn.
// Without readCode it knows only the hooks of a scene, and lists the images that may have more as Unread.
func Read(p *dyld.Process, evidence *origin.Evidence, readCode bool) *Set {
	s := &Set{
		process: p, evidence: evidence,
		entries: map[entryKey]*Entry{}, bySelector: map[string][]*Hook{}, exchanged: map[[2]*Entry]*Hook{},
	}
	var found []*Hook
	for _, image := range p.Images {
		if len(image.Swizzlers) > 0 && !readCode {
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
	for _, h := range s.All {
		s.orient(h)
		s.bySelector[h.Target.Selector] = append(s.bySelector[h.Target.Selector], h)
		if h.With.Selector != "" && h.With.Selector != h.Target.Selector {
			s.bySelector[h.With.Selector] = append(s.bySelector[h.With.Selector], h)
		}
		if h.AtLaunch() {
			s.apply(h)
		}
	}
	return s
}

// readImage gives the hooks of a linked image, an object or a member, with their classes bound.
func (s *Set) readImage(image *objc.Image) (hooks []*Hook) {
	swizzling := objc.Swizzling{Swizzles: image.Swizzles}
	if len(image.Swizzlers) > 0 && !slices.Contains(s.Unread, image.Container()) {
		s.Unread = append(s.Unread, image.Container())
	}
	s.Sites, s.FollowedSites = s.Sites+swizzling.Sites, s.FollowedSites+swizzling.FollowedSites
	for _, address := range swizzling.Unfollowed {
		s.Unfollowed = append(s.Unfollowed, &origin.Function{Image: image, Address: address})
	}
	for _, swizzle := range swizzling.Swizzles {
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

// inOrder lists the hooks of each +load that launch calls, and then all the others.
func (s *Set) inOrder(found []*Hook) (ordered []*Hook) {
	byLoad := map[function][]*Hook{}
	for _, h := range found {
		if h.AtLoad {
			key := function{h.Installer.Image, h.By}
			byLoad[key] = append(byLoad[key], h)
		}
	}
	called := map[*Hook]bool{}
	for _, load := range attach.Loads(s.process) {
		definition := &origin.Definition{Entry: load.Entry, Class: load.Class, Side: objc.Meta}
		for _, h := range byLoad[function{load.List.Image, load.Method().IMP}] {
			// A linker that folds equal code gives several +load methods one function, which then runs several times.
			call, installer := *h, *h.Installer
			call.Load, call.Installer, called[h] = definition, &installer, true
			ordered = append(ordered, &call)
		}
	}
	return append(ordered, slices.DeleteFunc(found, func(h *Hook) bool { return called[h] })...)
}

// readNames names the function behind each hook, and each that could not be followed.
func (s *Set) readNames() {
	var loads []*origin.Definition
	for _, h := range s.All {
		if h.AtLaunch() {
			loads = append(loads, h.Load)
		}
	}
	s.evidence.FindOwners(loads)
	for _, h := range s.All {
		if load := h.Load; load != nil {
			// No linker merges two +load methods, so the list's name is right where no symbol is left.
			category := cmp.Or(load.Owner.Category, load.List.Name())
			h.Installer.Name, h.Installer.Object = objc.MethodName(objc.Meta, load.Class.Name, category, objc.LoadSelector), load.Owner.Object
		}
	}
}

// orient decides which of two exchanged methods is the hook, since the runtime takes them in either order.
// It is the one that is defined nearer to the code that asks for the exchange.
func (s *Set) orient(h *Hook) {
	if h.Kind == objc.Exchange && h.WithClass != nil && nearness(h, h.Class, h.Target) > nearness(h, h.WithClass, h.With) {
		h.Target, h.With, h.Class, h.WithClass = h.With, h.Target, h.WithClass, h.Class
	}
}

// nearness ranks a method by where it is defined: in the system, in another image, in the
// installer's image, in a category there, or in the very category whose +load installs the hook.
func nearness(h *Hook, class *dyld.Class, method objc.Message) (rank int) {
	const otherImage, sameImage, inCategory, sameCategory = 1, 2, 3, 4
	for _, entry := range attach.Lookup(class, method.Side, method.Selector).Last().Entries {
		switch list := entry.List; {
		case list.Image != h.Installer.Image:
			rank = max(rank, otherImage)
		case list.Category == nil:
			rank = max(rank, sameImage)
		case h.AtLaunch() && list.Category == h.Load.List.Category:
			rank = sameCategory
		default:
			rank = max(rank, inCategory)
		}
	}
	return rank
}
