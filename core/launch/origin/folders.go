package origin

import (
	"path"
	"slices"
	"strings"

	"catscan/core/read/macho"
)

// LibraryOf gives libAds.a for libAds.a(V2.o), and Box for a static framework that is
// one object. It gives nothing for any other object.
func LibraryOf(object string) string {
	library, member := SplitObject(object)
	if library == "" && path.Ext(member) != ".o" && !IsLTOObject(member) {
		return member
	}
	return library
}

// libraryPath gives the path of an object's library, from the object as the linker recorded it. It is empty if there is none.
func libraryPath(recorded string) string {
	object := objectName(recorded)
	switch name := LibraryOf(object); name {
	case "":
		return ""
	case object:
		return path.Clean(recorded)
	default:
		return path.Join(path.Dir(recorded[:strings.LastIndexByte(recorded, '(')]), name)
	}
}

// findFolder tells the library of an object, which one of some symbols names, from the others of its file name in
// the link. It gives nothing if there are none.
func (file *imageFile) findFolder(object string, symbols []macho.Symbol) string {
	if LibraryOf(object) == "" {
		return ""
	}
	for _, symbol := range symbols {
		if objectName(symbol.Object) == object {
			library := libraryPath(symbol.Object)
			return distinctFolder(library, file.readLibraryPaths()[library])
		}
	}
	return ""
}

func (file *imageFile) readLibraryPaths() map[string][]string {
	if file.libraryPaths != nil {
		return file.libraryPaths
	}
	file.libraryPaths = map[string][]string{}
	for _, source := range file.sources {
		if source == nil || source.readObjects == nil {
			continue
		}
		// Each source is taken alone, because a link map may spell a path otherwise than the debug map.
		seen, byName := map[string]bool{"": true}, map[string][]string{}
		for _, object := range source.readObjects() {
			if library := libraryPath(object); !seen[library] {
				name := path.Base(library)
				seen[library], byName[name] = true, append(byName[name], library)
			}
		}
		for library := range seen {
			file.libraryPaths[library] = byName[path.Base(library)]
		}
	}
	return file.libraryPaths
}

// distinctFolder gives as few of a file's last folders as tell it from the other paths.
func distinctFolder(file string, paths []string) string {
	tail := path.Base(file)
	shared := func(other string) bool { return other != file && strings.HasSuffix("/"+other, "/"+tail) }
	for tail != file && slices.ContainsFunc(paths, shared) {
		parents := file[:len(file)-len(tail)-1]
		tail = file[strings.LastIndexByte(parents, '/')+1:]
	}
	folder, _ := path.Split(tail)
	return folder
}
