package console

import (
	"path"
	"slices"
	"strings"

	"catscan/core/objc"
)

// Paths gives the path of every image that the run names, once each and sorted.
func (r *Run) Paths() []string {
	paths := slices.Clone(r.Images)
	for _, replacement := range r.Replacements {
		paths = append(paths, replacement.Was.Image, replacement.Now.Image)
	}
	for _, duplicate := range r.Duplicates {
		paths = append(paths, duplicate.First, duplicate.Second)
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(name string) bool { return name == "??" })
}

// IsSystem reports whether a logged path belongs to a device's system, a simulator's, or the tools that Xcode inserts.
func IsSystem(name string) bool {
	name = strings.TrimPrefix(name, "/System/Volumes/Data") // where macOS keeps its users' files
	starts := func(folder string) bool { return strings.HasPrefix(name, folder) }
	holds := func(folder string) bool { return strings.Contains(name, folder) }
	return objc.SystemPath(name) || slices.ContainsFunc([]string{"/Developer/", "/Library/Developer/", "/Library/Apple/"}, starts) ||
		slices.ContainsFunc([]string{"/RuntimeRoot/", "/Cryptexes/", ".app/Contents/Developer/"}, holds)
}

// IsExecutable reports whether a logged path is a program's, and not a library's or a plug-in's.
func IsExecutable(name string) bool {
	folder := path.Ext(strings.TrimSuffix(path.Dir(name), "/Contents/MacOS"))
	inPlugIn := folder != "" && folder != ".app" && folder != ".appex"
	return !inPlugIn && path.Ext(name) != ".dylib" && path.Ext(name) != ".so" && !strings.Contains(name, ".framework/")
}

// App gives the name of the outermost app around a logged path, without ".app". It is empty if there is none.
func App(name string) string {
	if folder, _, found := strings.Cut(name, ".app/"); found {
		return path.Base(folder)
	}
	return ""
}
