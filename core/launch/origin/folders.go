package origin

import (
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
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

// recordLibrary gives the full path of an object's library as the linker recorded it in one of the symbols, and remembers it.
func (u *imageFile) recordLibrary(object string, symbols []macho.Symbol) string {
	name := LibraryOf(object)
	if name == "" {
		return ""
	}
	at := slices.IndexFunc(symbols, func(s macho.Symbol) bool { return objectName(s.Object) == object })
	if at < 0 {
		return ""
	}
	recorded := symbols[at].Object
	if name != object {
		recorded = recorded[:strings.LastIndexByte(recorded, '(')]
	}
	full := path.Join(path.Dir(recorded), name)
	if u.libraryPaths == nil {
		u.libraryPaths = map[string][]string{}
	}
	if !slices.Contains(u.libraryPaths[name], full) {
		u.libraryPaths[name] = append(u.libraryPaths[name], full)
	}
	return full
}

// addFolders gives a Folder to each owner whose library shares its file name with another of the link.
func (u *imageFile) addFolders(owners []objc.Owner, libraries []string) {
	for i, full := range libraries {
		if folder := u.folderOf(full); folder != "" {
			owners[i].Folder = folder
		}
	}
}

// folderOf tells a recorded library from the others of its file name. It gives nothing if there are none.
func (u *imageFile) folderOf(library string) string {
	if library == "" || len(u.libraryPaths[path.Base(library)]) < 2 {
		return ""
	}
	return distinctFolder(library, u.libraryPaths[path.Base(library)])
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
