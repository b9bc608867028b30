package library

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// source identifies a library: an image, and within it a static library's name, which is empty for the rest of its code.
type source struct {
	image  *objc.Image
	static string
}

// survey sorts the code of one process into libraries.
type survey struct {
	*check.Result
	all      []*Library
	bySource map[source]*Library
	// folded are the static libraries whose code is to count as that of their image.
	folded map[source]bool
	tables map[classSide]*attach.Table
	// homes holds the library of each class for which the evidence tells.
	homes map[*dyld.Class]*Library
}

type classSide struct {
	class *dyld.Class
	side  objc.Side
}

// Subject is a process with the owners of all its methods. The zero value stands for a process that a build lacks.
type Subject struct {
	*check.Result
	Census origin.Census
}

// ReadSubject reads the owners of a result's methods. The result may be nil.
func ReadSubject(result *check.Result) Subject {
	if result == nil {
		return Subject{}
	}
	return Subject{result, result.Evidence.FindAllOwners(result.Process)}
}

// Find gives the libraries of a process, first those that change the most.
func Find(result *check.Result) []*Library { return find(ReadSubject(result), nil) }

func find(subject Subject, folded map[source]bool) []*Library {
	if subject.Result == nil {
		return nil
	}
	s := &survey{Result: subject.Result, folded: folded, bySource: map[source]*Library{}, tables: map[classSide]*attach.Table{}, homes: map[*dyld.Class]*Library{}}
	for _, image := range s.Process.Images {
		s.libraryAt(image, "")
	}
	loads := s.loads()
	s.Evidence.FindOwners(loads)
	for _, class := range s.Process.Classes {
		s.addClass(class, subject.Census[class])
	}
	s.addSwizzlers()
	s.nameCopies()
	for _, class := range s.Process.Classes {
		s.addMethods(class, subject.Census[class])
	}
	s.addHooks()
	s.addLoads(loads)
	return s.ranked()
}

// libraryAt gives the library of some code in an image, making it if it is new.
func (s *survey) libraryAt(image *objc.Image, static string) *Library {
	key := source{image.Container(), static}
	if main := s.Process.Main; main != nil && key.image.IsDebugDylib() {
		key.image = main
	}
	if key.image.Kind.Static() || s.folded[key] {
		key.static = ""
	}
	if l := s.bySource[key]; l != nil {
		return l
	}
	l := &Library{Kind: Static, Image: key.image, Loaded: s.Process.Loaded(key.image), file: cmp.Or(key.static, origin.ProductName(key.image))}
	switch {
	case key.static != "" || key.image.Kind.Static():
	case key.image.Kind == objc.Executable:
		l.Kind = App
	default:
		l.Kind = Framework
	}
	l.Name, s.bySource[key], s.all = l.file, l, append(s.all, l)
	return l
}

func (s *survey) libraryOf(d *origin.Definition) *Library {
	return s.libraryOfObject(d.List.Image, d.Owner.Folder, d.Owner.Object)
}

func (s *survey) libraryOfObject(image *objc.Image, folder, object string) *Library {
	static := origin.LibraryOf(object)
	if static != "" {
		static = folder + static
	}
	return s.libraryAt(image, static)
}

// addClass makes the libraries that have code in a class, and gives the class to the one that defines it.
func (s *survey) addClass(class *dyld.Class, definitions []*origin.Definition) {
	var home *Library
	var hasMethods bool
	for _, d := range definitions {
		l := s.libraryOf(d)
		l.mixed = l.mixed || d.Owner.Object == "" && d.List.Image.InFile()
		if d.List.Category == nil && d.Owner.Category == "" {
			hasMethods = true
			if d.Owner.Object != "" {
				home = l
			}
		}
	}
	if class.Def == nil {
		return
	}
	if home == nil {
		home = s.libraryAt(class.Def.Image, "")
	}
	home.Classes = append(home.Classes, class)
	if hasMethods || class.Def.Image.Kind.Static() {
		s.homes[class] = home
	}
}

// owns reports whether a class is a library's own. Only its methods tell where a class
// came from, so one that has none counts as belonging to any library of its image.
func (s *survey) owns(l *Library, class *dyld.Class) bool {
	if home := s.homes[class]; home != nil || class.Def == nil {
		return home == l
	}
	return s.libraryAt(class.Def.Image, "").Image == l.Image
}

// nameCopies adds the image to the name of a static library that several images hold.
func (s *survey) nameCopies() {
	uses := map[string]int{}
	for _, l := range s.all {
		uses[l.file]++
	}
	for _, l := range s.all {
		if uses[l.file] > 1 && l.isLinkedIn() {
			l.Name = origin.ProductName(l.Image) + "/" + l.file
		}
	}
}

// isLinkedIn reports whether it is a static library within a linked image.
func (l *Library) isLinkedIn() bool { return l.Kind == Static && !l.Image.Kind.Static() }

func (s *survey) ranked() []*Library {
	changes := map[*Library]int{}
	for _, l := range s.all {
		sortEffects(l.Effects)
		changes[l] = l.Count(Won, Lost, Override, Hook)
	}
	slices.SortStableFunc(s.all, func(a, b *Library) int {
		return cmp.Or(cmp.Compare(changes[b], changes[a]), cmp.Compare(len(b.Effects), len(a.Effects)), strings.Compare(a.Name, b.Name))
	})
	return s.all
}
