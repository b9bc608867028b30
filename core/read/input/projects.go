package input

import (
	"bytes"
	"path"
)

// readForProject records the folder of an Xcode project that builds an app. A library's project is no such sign: apps
// link the libraries of many of those together.
func (w *walker) readForProject(file *File) {
	project, name := path.Split(file.Location)
	if name != "project.pbxproj" {
		return
	}
	const enough = 32 << 20
	content, _ := readAt(file.content, 0, min(file.size, enough)) // without it, the libraries are checked together
	if bytes.Contains(content, []byte("com.apple.product-type.application")) {
		w.appProjects[path.Join(project, "../")] = true
	}
}

// AppProjectOf gives the nearest folder around a file that holds the Xcode project of an app, or nothing.
func (s *Set) AppProjectOf(file *File) string {
	for folder := file.Location; len(s.appProjects) > 0 && folder != path.Dir(folder); {
		folder = path.Dir(folder)
		if s.appProjects[folder] {
			return folder
		}
	}
	return ""
}
