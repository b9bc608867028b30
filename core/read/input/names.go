package input

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

var bundleExtensions = []string{".app", ".appex", ".framework", ".bundle", ".xctest", ".xpc", ".plugin", ".systemextension", ".dSYM"}

// newFile makes a File, and finds the innermost and outermost bundles around it.
func (w *walker) newFile(location string) *File {
	file := &File{Location: location, nameRoot: location}
	for folder := path.Dir(location); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if w.isBundle(folder) {
			file.Bundle, file.nameRoot = cmp.Or(file.Bundle, folder), folder
		}
	}
	return file
}

func (w *walker) isBundle(folder string) bool {
	return slices.Contains(bundleExtensions, path.Ext(folder)) && !w.isProject(folder)
}

// isProject reports whether a folder such as com.example.app is only named after a bundle identifier, and is not an
// app.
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

// AssignPaths sets each file's Path. A path starts at the outermost bundle, or is the file's name, and gains parent folders
// only to be unique. Used files are compared only with each other, so that unrelated files cannot change their names.
func (s *Set) AssignPaths(used func(*File) bool) {
	assignPaths(s.Files)
	assignPaths(slices.DeleteFunc(slices.Clone(s.Files), func(file *File) bool { return !used(file) }))
}

func assignPaths(files []*File) {
	for _, file := range files {
		file.Path = file.Location[strings.LastIndexByte(file.nameRoot, '/')+1:]
	}
	for len(files) > 0 {
		files = breakTies(files)
	}
}

// breakTies adds a parent folder to each path that is not unique, and gives the files that it changed.
func breakTies(files []*File) (changed []*File) {
	uses := make(map[string]int, len(files))
	for _, file := range files {
		uses[file.Path]++
	}
	numbered := map[string]int{}
	for _, file := range files {
		switch parents := file.Location[:len(file.Location)-len(file.Path)]; {
		case uses[file.Path] == 1:
		case parents != "":
			file.Path = file.Location[strings.LastIndexByte(parents[:len(parents)-1], '/')+1:]
			changed = append(changed, file)
		default: // a file dropped on the page has no folder, so it gets a number
			numbered[file.Location]++
			if numbered[file.Location] > 1 {
				file.Path = strconv.Itoa(numbered[file.Location]) + "/" + file.Path
			}
		}
	}
	return changed
}
