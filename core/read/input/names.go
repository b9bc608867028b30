package input

import (
	"cmp"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

func isBundle(name string) bool {
	switch path.Ext(name) {
	case ".app", ".appex", ".framework", ".bundle", ".xctest", ".xpc", ".plugin", ".systemextension", ".dSYM":
		return true
	default:
		return false
	}
}

// newFile finds the bundles around a location.
func (w *walker) newFile(location string) *File {
	file := &File{Location: location, start: location}
	for folder := path.Dir(location); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if isBundle(folder) && !w.isProject(folder) {
			file.Bundle, file.start = cmp.Or(file.Bundle, folder), folder
		}
	}
	return file
}

// isProject tells a folder that is named after a bundle identifier, as com.example.app, from an app.
func (w *walker) isProject(folder string) bool {
	name, isApp := strings.CutSuffix(path.Base(folder), ".app")
	if !isApp || !strings.Contains(name, ".") {
		return false
	}
	if _, known := w.projects[folder]; !known {
		has := func(entry string) bool {
			_, err := fs.Stat(w.source.FS, path.Join(folder, entry))
			return err == nil
		}
		w.projects[folder] = has("") && !has("Info.plist") && !has("Contents") && !has(name)
	}
	return w.projects[folder]
}

// Name sets each file's Path: from its outermost bundle, or else its name, with
// parent folders only to break a tie. The used files only tie with each other,
// so that their names do not change with what happens to lie beside them.
func (s *Set) Name(used func(*File) bool) {
	var first []*File
	for _, file := range s.Files {
		if used(file) {
			first = append(first, file)
		}
	}
	name(s.Files)
	name(first)
}

func name(files []*File) {
	for _, file := range files {
		file.Path = file.Location[strings.LastIndexByte(file.start, '/')+1:]
	}
	for len(files) > 0 {
		files = breakTies(files)
	}
}

// breakTies adds a parent folder to each path that is not unique, and gives the files that it changed.
func breakTies(files []*File) (changed []*File) {
	holders := make(map[string]int, len(files))
	for _, file := range files {
		holders[file.Path]++
	}
	numbered := map[string]int{}
	for _, file := range files {
		switch parents := file.Location[:len(file.Location)-len(file.Path)]; {
		case holders[file.Path] == 1:
		case parents != "":
			file.Path = file.Location[strings.LastIndexByte(parents[:len(parents)-1], '/')+1:]
			changed = append(changed, file)
		default: // dropped on a page, where a file has no folder
			if numbered[file.Location]++; numbered[file.Location] > 1 {
				file.Path = strconv.Itoa(numbered[file.Location]) + "/" + file.Path
			}
		}
	}
	return changed
}
