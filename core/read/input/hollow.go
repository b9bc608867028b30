package input

import (
	"maps"
	"path"
	"slices"
	"strings"

	"catscan/core/text"
)

const frameworkExtension, xcframeworkExtension = ".framework", ".xcframework"

// noteFrameworks records each framework folder of the source that a location is, or lies in.
func (w *walker) noteFrameworks(location string) {
	for strings.Contains(location, frameworkExtension) && len(location) >= len(w.source.Path) {
		if path.Ext(location) == frameworkExtension {
			w.frameworks[location] = true
		}
		location = path.Dir(location)
	}
}

// HollowFrameworks lists the framework folders in which no file has the framework's name, not even an unreadable one.
func (s *Set) HollowFrameworks() []string {
	binaryName := func(folder string) string { return strings.TrimSuffix(path.Base(folder), frameworkExtension) }
	hollow := maps.Clone(s.frameworks)
	for location, file := range s.byLocation {
		delete(hollow, location)
		if path.Base(location) == binaryName(file.Bundle) {
			delete(hollow, file.Bundle)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(hollow)), func(folder string) bool { return s.At(folder+"/"+binaryName(folder)) != nil })
}

// AddAbsent lists a file that is not there as unreadable, because another file needs it. It belongs in a bundle, or else
// beside that other file.
func (s *Set) AddAbsent(location, bundle string, neededBy *File, problem text.Message) {
	if s.At(location) != nil {
		return
	}
	file := &File{Location: location, Bundle: bundle, nameRoot: bundle, Problem: problem}
	switch {
	case strings.HasPrefix(location, neededBy.nameRoot+"/"):
		file.nameRoot = neededBy.nameRoot
	case bundle == "":
		file.nameRoot = location
	}
	s.Files, s.byLocation[location] = append(s.Files, file), file
}
