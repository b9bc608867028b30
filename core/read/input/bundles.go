package input

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"catscan/core/text"
)

// programExtensions are those of the bundles that always have an executable. A .bundle often has only resources,
// whatever its Info.plist says.
var programExtensions = []string{".app", ".appex", ".xpc", ".systemextension", ".xctest", ".plugin"}

// bundle is what a walk has seen of one bundle's folder.
type bundle struct {
	// hasExecutable is set once a file has the name that an executable has by default, or stands in for it.
	hasExecutable bool
	// described is set where the folder has an Info.plist, embeds code, or is part of an xcframework.
	described bool
	// plist is the start of a program's Info.plist.
	plist []byte
	// renamed holds the names of the binaries and scripts that are where the executable belongs.
	renamed []string
	// links holds the locations of an archive's links that are there.
	links []string
}

func (w *walker) bundleAt(folder string) *bundle {
	if w.seen[folder] == nil {
		w.seen[folder] = &bundle{}
	}
	return w.seen[folder]
}

// atTop reports whether a file is where its bundle's executable belongs.
func (f *File) atTop() bool {
	folder := path.Dir(f.Location)
	return f.Bundle != "" && (folder == f.Bundle || folder == f.Bundle+"/Contents/MacOS" || path.Dir(folder) == f.Bundle+"/Versions")
}

func (f *File) namedAfterBundle() bool {
	return path.Base(f.Location) == strings.TrimSuffix(path.Base(f.Bundle), path.Ext(f.Bundle))
}

// readForBundle records what a file says of its bundle's executable.
func (w *walker) readForBundle(file *File, head []byte) {
	w.noteXCFramework(file.Location)
	if file.Bundle == "" {
		return
	}
	b, name, format := w.bundleAt(file.Bundle), path.Base(file.Location), sniff(head)
	code := format == formatMachO || format == formatFat || format == formatArchive
	// An xcframework lists each of its frameworks, so a static one needs no Info.plist of its own.
	b.described = b.described || path.Ext(path.Dir(path.Dir(file.Bundle))) == xcframeworkExtension
	switch inside := file.Location[len(file.Bundle):]; {
	case inside == "/Info.plist" || inside == "/Contents/Info.plist" || inside == "/Versions/A/Resources/Info.plist":
		b.described = true
		if isProgram(file.Bundle) {
			const enough = 1 << 20
			b.plist, _ = readAt(file.content, 0, min(file.size, enough)) // without it, the names decide
		}
	case !file.atTop():
	case file.namedAfterBundle() || path.Ext(name) == ".tbd":
		b.hasExecutable = true
	case code && path.Ext(name) != ".dylib" || bytes.HasPrefix(head, []byte("#!")):
		b.renamed = append(b.renamed, name)
	}
	if folder := path.Dir(file.Bundle); code && (path.Base(folder) == "Frameworks" || path.Base(folder) == "PlugIns") {
		if host := strings.TrimSuffix(path.Dir(folder), "/Contents"); w.isBundle(host) {
			w.bundleAt(host).described = true
		}
	}
}

// noteXCFramework records what a file's name says of the xcframework around it, and gives that or nil. A framework in there answers for itself.
func (w *walker) noteXCFramework(location string) *bundle {
	name, inside, ok := strings.Cut(location, xcframeworkExtension+"/")
	if !ok {
		return nil
	}
	b := w.bundleAt(name + xcframeworkExtension)
	b.described = b.described || inside == "Info.plist"
	b.hasExecutable = b.hasExecutable || strings.Contains(inside, frameworkExtension) || slices.Contains([]string{".a", ".dylib", ".tbd"}, path.Ext(inside))
	return b
}

// addArchiveLink records a symbolic or hard link in an archive.
func (w *walker) addArchiveLink(location, target string) {
	w.links[location] = target
	w.noteXCFramework(location)
	w.doubtful = append(w.doubtful, doubtfulLink{location, strings.TrimPrefix(target, path.Dir(location))})
	if file := w.newFile(location); file.atTop() {
		b := w.bundleAt(file.Bundle)
		b.links = append(b.links, location)
	}
}

// forgetBundlesIn drops the bundles and links of an archive that is itself reported.
func (w *walker) forgetBundlesIn(archive string) {
	maps.DeleteFunc(w.seen, func(folder string, _ *bundle) bool { return strings.HasPrefix(folder, archive+"/") })
	w.doubtful = slices.DeleteFunc(w.doubtful, func(link doubtfulLink) bool { return strings.HasPrefix(link.location, archive+"/") })
}

func isProgram(folder string) bool { return slices.Contains(programExtensions, path.Ext(folder)) }

// refuseHollowBundles reports each bundle of the source that lacks its executable.
func (w *walker) refuseHollowBundles() {
	found := make(map[string]bool, len(w.files))
	for _, file := range w.files {
		found[file.Location] = true
		if b := w.noteXCFramework(file.Location); b != nil && file.Kind == Binary && !strings.Contains(file.Location, ".dSYM/") {
			b.hasExecutable = true
		}
		if b := w.seen[file.Bundle]; b != nil && file.Kind == Unreadable && file.atTop() && (file.namedAfterBundle() || b.names(path.Base(file.Location))) {
			b.hasExecutable = true // it is reported already
		}
	}
	for folder, b := range w.seen {
		linked := slices.ContainsFunc(b.links, func(link string) bool { return found[w.resolve(link)] })
		if b.described && !b.hasExecutable && !linked && !slices.ContainsFunc(b.renamed, b.names) && w.needsExecutable(folder) {
			w.refuse(folder, text.New("archive.noExecutable"))
		}
	}
}

// names reports whether the Info.plist may give a name as the executable's. Both its XML and its binary form hold a
// name of plain characters as it is.
func (b *bundle) names(name string) bool {
	escaped := strings.ContainsFunc(name, func(c rune) bool { return c > '~' || strings.ContainsRune(`<>&'"`, c) })
	return b.plist == nil || escaped || bytes.Contains(b.plist, []byte(name))
}

func (w *walker) needsExecutable(folder string) bool {
	// Xcode's indexer prepares bundles that it never links.
	if _, given := relativeTo(w.source.Path, folder); !given || strings.Contains(folder, "Index.noindex/") {
		return false
	}
	// When Xcode embeds a static framework for its resources, it leaves the binary out. The loader knows which are needed.
	return isProgram(folder) || path.Ext(folder) == xcframeworkExtension || path.Ext(folder) == frameworkExtension && w.newFile(folder).Bundle == ""
}
