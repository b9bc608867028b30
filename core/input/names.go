package input

import (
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

// Bundle gives the innermost bundle around a location, or "".
func Bundle(location string) string {
	for folder := path.Dir(location); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if isBundle(folder) {
			return folder
		}
	}
	return ""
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
		start := file.Location
		for bundle := Bundle(start); bundle != ""; bundle = Bundle(bundle) {
			start = bundle
		}
		file.Path = file.Location[strings.LastIndexByte(start, '/')+1:]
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
