package input

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"catscan/core/read/macho"
	"catscan/core/text"
)

// walker finds the files of one source.
type walker struct {
	*Set
	ctx    context.Context //nolint:containedctx // a walker lives for one call
	source Source
	onFile func(location string)
	files  []*File

	// root is the source's path with its links resolved.
	root string
	// followed maps each place outside root that a link has led to, to that link's location.
	followed map[string]string
	entries  int
	// projects caches isProject.
	projects map[string]bool
	// seen holds the source's bundles, by location.
	seen map[string]*bundle
	// archived holds every location inside the archives of the source.
	archived map[string]bool
	doubtful []doubtfulLink
}

func (w *walker) refuse(location string, problem text.Message) {
	file := w.newFile(location)
	file.Problem, w.files = problem, append(w.files, file)
}

func (w *walker) refuseError(location string, err error) {
	if errors.Is(err, fs.ErrNotExist) {
		w.refuse(location, text.New("unread.notFound"))
		return
	}
	w.refuse(location, macho.ReadError(err))
}

func (w *walker) walkSource() {
	location := w.source.Path
	info, err := fs.Stat(w.source.FS, location)
	switch {
	case err != nil:
		w.refuseError(location, err)
	case info.IsDir():
		w.root, _ = w.realPath(location)
		w.walkFolder(location, location)
		if w.entries > MaxEntries {
			w.files, w.seen, w.doubtful = nil, nil, nil
			w.refuse(location, text.New("unread.entryLimit", "limit", MaxEntries))
		}
	case info.Mode().IsRegular():
		w.addPlain(location, location, true)
	default:
		w.refuse(location, text.New("unread.notRegular"))
	}
	w.refuseDanglingLinks()
	w.refuseHollowBundles()
	if len(w.files) == 0 {
		w.refuse(location, text.New("unread.nothingInside"))
	}
	for _, file := range w.files {
		file.Given = file.Location == location || strings.Contains(location, ".dSYM")
	}
}

func (w *walker) realPath(name string) (string, bool) {
	return followLinks(name, func(name string) (string, bool) {
		target, err := fs.ReadLink(w.source.FS, name)
		return target, err == nil
	})
}

// walkFolder lists the folder at name, which the user knows as location.
func (w *walker) walkFolder(location, name string) {
	entries, err := fs.ReadDir(w.source.FS, name)
	if err != nil {
		w.refuseError(location, err)
	}
	w.entries += len(entries)
	for _, entry := range entries {
		if w.entries > MaxEntries || w.ctx.Err() != nil {
			return
		}
		w.walkEntry(path.Join(location, entry.Name()), path.Join(name, entry.Name()), entry.Type())
	}
}

func (w *walker) walkEntry(location, name string, mode fs.FileMode) {
	w.noteFrameworks(location)
	switch {
	case mode.IsDir():
		w.walkFolder(location, name)
	case mode.IsRegular():
		w.addPlain(location, name, false)
	case mode&fs.ModeSymlink != 0:
		w.followLink(location, name)
	}
}

// followLink only records a link whose target is inside the source, since the target is walked anyway. It follows a
// link that leads outside, unless the target contains the source.
func (w *walker) followLink(location, name string) {
	target, ok := w.realPath(name)
	info, err := fs.Stat(w.source.FS, target)
	if !ok || err != nil {
		w.doubtful = append(w.doubtful, doubtfulLink{location, "/" + target})
		return
	}
	w.noteXCFramework(location)
	if link := w.newFile(location); link.atTop() && link.namedAfterBundle() {
		w.bundleAt(link.Bundle).hasExecutable = true
	}
	if rest, inside := relativeTo(w.root, target); inside {
		w.links[location] = path.Join(w.source.Path, rest)
		return
	}
	if _, above := relativeTo(target, w.root); above {
		return
	}
	for seen := target; seen != "."; seen = path.Dir(seen) {
		if first, known := w.followed[seen]; known {
			w.links[location] = first + strings.TrimPrefix(target, seen)
			return
		}
	}
	w.followed[target] = location
	w.walkEntry(location, target, info.Mode().Type())
}

// relativeTo returns a path relative to a folder, and whether it is that folder or inside it.
func relativeTo(folder, name string) (string, bool) {
	if folder == "." || folder == name {
		return strings.TrimPrefix(name, folder), true
	}
	return strings.CutPrefix(name, folder+"/")
}

func (w *walker) addPlain(location, name string, given bool) {
	file := &plainFile{fsys: w.source.FS, name: name}
	defer file.release()
	size, err := file.readSize()
	if err != nil {
		w.refuseError(location, err)
		return
	}
	found := w.newFile(location)
	found.Given, found.content, found.size = given, file, size
	w.add(found, 0)
}

// add keeps a file if its first bytes show that it can be scanned or must be reported. depth counts the archives
// around it.
func (w *walker) add(file *File, depth int) {
	if w.onFile != nil {
		w.onFile(file.Location)
	}
	head, err := file.readHead()
	if err != nil {
		w.refuseError(file.Location, err)
		return
	}
	w.readForBundle(file, head)
	w.readForProject(file)
	switch format := sniff(head); format {
	case formatZip, formatTar, formatGzip, formatBzip2:
		w.addArchive(file, format, depth+1)
		return
	case formatLinkMap:
		if err := file.Verify(); err != nil {
			w.refuseError(file.Location, err)
			return
		}
		file.Kind = LinkMap
	case formatMachO, formatFat, formatArchive:
		if !file.findSlices(format, head) && !file.Given {
			return
		}
	default:
		if file.readText(format, head) {
			break
		}
		file.Problem = whyUnreadable(file, format, head)
		if file.Problem.IsZero() {
			return
		}
	}
	file.Release()
	w.files = append(w.files, file)
}

// readText reads a file as a scene or a console log, and reports whether it is meant as one.
func (f *File) readText(format format, head []byte) bool {
	if format != formatJSON {
		return format == formatUnknown && f.readConsoleLog(head)
	}
	meantAsScene := f.readScene()
	// A log may start with anything, even a brace.
	return f.Kind == Scene || f.readConsoleLog(head) || meantAsScene
}

func (w *walker) addArchive(file *File, format format, depth int) {
	switch {
	case !file.Given && file.Bundle != "": // an archive in a bundle is an asset: no loader looks inside it
		if file.atTop() && file.namedAfterBundle() {
			w.refuse(file.Location, text.New("unread.notMachO"))
		}
	case format == formatZip:
		w.addZip(file, depth)
	case format == formatTar:
		w.addTar(file, format, depth)
	default:
		w.addCompressed(file, format, depth)
	}
}
