// Package input turns what a user gives (files, folders, zips, tars, fat files and
// static libraries) into images that can be read, and read again later.
// Files are recognized by their content, and nothing is ever extracted to disk.
package input

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"catscan/core/read/console"
	"catscan/core/scene"
	"catscan/core/text"
)

// The limits on input. Anything past one is refused before it is read.
const (
	MaxArchiveSize = 8 << 30
	MaxEntries     = 500_000
	MaxImageSize   = 2 << 30
	MaxZipDepth    = 2
	// MaxInnerZipSize bounds what is inflated into memory: a compressed zip in a zip, or the code in a compressed tar.
	MaxInnerZipSize = 1 << 30
)

// Source is one thing that the user gave: a file or a folder at Path in FS.
// Files must implement io.ReaderAt.
type Source struct {
	FS   fs.FS
	Path string
}

// Kind is what a file turned out to be.
type Kind uint8

// The kinds of file. Unrelated files in a folder or an archive are not listed at all.
const (
	// Unreadable files have only a Problem.
	Unreadable Kind = iota
	// Binary is a Mach-O file or a static library, thin or fat.
	Binary
	LinkMap
	Scene
	ConsoleLog
)

// File is a file that can be scanned, or whose failure to be read must be reported.
type File struct {
	Kind Kind
	// Location is the full path, running through any archives.
	Location string
	// Position counts the files in the order in which they were found, which is that of their archive.
	Position int
	// Bundle is the innermost bundle around the file, or empty.
	Bundle string
	// Path names the file in reports, once AssignPaths has run.
	Path string
	// Given is set where the user named this file, or its dSYM folder, itself.
	Given   bool
	Problem text.Message
	// Scene is set for a file of that Kind.
	Scene *scene.Scene
	// Runs is set for a ConsoleLog.
	Runs []*console.Run

	// nameRoot is where Path starts: the outermost bundle, or else Location.
	nameRoot string
	content  io.ReaderAt
	// deflated is the same as content for a compressed zip entry, in which going back is slow, and otherwise nil.
	deflated *deflated
	// stored is the zip entry of a file that is not compressed, until its checksum has been found right.
	stored *zip.File
	size   int64
	slices []*Slice
	// reading keeps two architectures from sharing one inflating stream.
	reading sync.Mutex
}

// Release frees what keeps the file open. Reading opens it again.
func (f *File) Release() {
	if open, ok := f.content.(interface{ release() }); ok {
		open.release()
	}
}

// Set holds the files found in all the sources.
type Set struct {
	// Files is in the order given, and within a folder or an archive in byte order of path.
	Files []*File

	byLocation map[string]*File
	// links maps the location of a symbolic link to its target's.
	links map[string]string
	// dangling holds the location of each link that leads nowhere.
	dangling map[string]bool
	// frameworks holds the location of every framework folder, whatever is in it.
	frameworks map[string]bool
	// appProjects holds the folders that have the Xcode project of an app.
	appProjects map[string]bool
	// archives are open for as long as their entries are read.
	archives []*File
}

// Open finds the files in the sources. It calls onFile, unless that is nil, for each file that it looks at.
func Open(ctx context.Context, sources []Source, onFile func(location string)) (*Set, error) {
	set := &Set{
		byLocation: map[string]*File{}, links: map[string]string{},
		dangling: map[string]bool{}, frameworks: map[string]bool{}, appProjects: map[string]bool{},
	}
	for _, source := range sources {
		w := walker{
			Set: set, ctx: ctx, source: source, onFile: onFile,
			followed: map[string]string{}, projects: map[string]bool{}, seen: map[string]*bundle{}, archived: map[string]bool{},
		}
		w.walkSource()
		if err := ctx.Err(); err != nil {
			set.Release()
			return nil, err
		}
		for i, file := range w.files {
			file.Position = len(set.Files) + i
		}
		slices.SortStableFunc(w.files, func(a, b *File) int { return strings.Compare(a.Location, b.Location) })
		set.Files = append(set.Files, w.files...)
	}
	for _, file := range slices.Backward(set.Files) {
		set.byLocation[file.Location] = file
	}
	set.dropStaticCopies()
	return set, nil
}

// Release closes every file. Reading opens a file again.
func (s *Set) Release() {
	for _, file := range slices.Concat(s.Files, s.archives) {
		file.Release()
	}
}

// At gives the file at a location, through symbolic links, or nil.
func (s *Set) At(location string) *File {
	if file := s.byLocation[path.Clean(location)]; file != nil {
		return file
	}
	return s.byLocation[s.resolve(location)]
}

// resolve gives the location that another leads to through symbolic links. It is empty for a cycle.
func (s *Set) resolve(location string) string {
	location = path.Clean(location)
	if len(s.links) == 0 {
		return location
	}
	target, _ := followLinks(location, func(location string) (string, bool) {
		target, ok := s.links[location]
		return "/" + target, ok
	})
	return target
}

// followLinks resolves a path from the root, one name at a time. It gives false for a cycle.
func followLinks(location string, readLink func(string) (string, bool)) (string, bool) {
	const maxLinks = 40
	resolved, rest := ".", location
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := path.Join(resolved, name)
		target, isLink := readLink(next)
		if !isLink {
			resolved = next
			continue
		}
		links++
		if links > maxLinks {
			return "", false
		}
		rest = target + "/" + rest
		if path.IsAbs(target) {
			resolved = "."
		}
	}
	return resolved, true
}

// LeftOut accounts for every given file that is not wholly in a result.
type LeftOut struct {
	// Unread is what could not be read, or not wholly. Every output says it first.
	Unread []Notice
	// Skipped are the files for other architectures and platforms.
	Skipped []Notice
	// Refused are the static libraries whose code is not that of the image they resemble.
	Refused []Notice
}

// Notice says why a file was left out.
type Notice struct {
	Path   string
	Reason text.Message
}
