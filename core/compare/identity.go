package compare

import (
	"cmp"
	"path"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// Identity is what is known of a definition that can outlast a rebuild. Any field but one of Owner and List may be empty.
type Identity struct {
	// Owner is Class(Category), or Class. Where it is unknown, List names the holding list in the same way.
	Owner  string `json:"owner,omitempty"`
	List   string `json:"list,omitempty"`
	Image  string `json:"image,omitempty"`
	Object string `json:"object,omitempty"`
	// Package is the pod or other dependency that holds the source.
	Package string `json:"package,omitempty"`
	// Source is the end of the source file's path, without the folders that depend on where it was built.
	Source string `json:"source,omitempty"`
	// Types is the method's type encoding without its offsets, where the definitions' differ.
	Types string `json:"types,omitempty"`
	// Code is the fingerprint of the method's function.
	Code string `json:"code,omitempty"`
	// Tables is a hash of the constant tables that Code leaves out.
	Tables string `json:"tables,omitempty"`
	// Data tells apart definitions that have one Code and tables of their own. It may change though they have not.
	Data string `json:"data,omitempty"`
	// Near holds the landmarks around such a definition, with a space between two.
	Near string `json:"near,omitempty"`
	// Build is a hash of the whole image, where the code cannot be read.
	Build string `json:"build,omitempty"`

	// A baseline does not keep the rest. holder is the list even where the owner is known,
	// file is the source's whole path, and object is the Object even where the linker made it.
	holder, file, object string
	container            *objc.Image
	naming               origin.Naming
}

// executable is the Image of an app's own code.
const executable = "(executable)"

func identities(definitions []*origin.Definition, severity check.Severity) []Identity {
	all, files := make([]Identity, len(definitions)), make([]string, len(definitions))
	holders := map[attach.List]string{}
	for i, d := range definitions {
		if holders[d.List] == "" {
			holders[d.List] = nameIn(d, d.List.Name())
		}
		id := Identity{
			Image: text.Printable(imageName(d.List.Image)), Package: text.Printable(d.PackageName()), Code: d.Fingerprint, Tables: d.Tables,
			Data: d.Data, Near: strings.Join(d.Landmarks, " "), Build: d.Build,
			holder: holders[d.List], file: text.Printable(d.Owner.File), object: text.Printable(d.Owner.Object),
			container: d.List.Image.Container(), naming: d.Naming(),
		}
		if d.Owner.Known {
			id.Owner = nameIn(d, d.Owner.Category)
		} else {
			id.List = shortList(id.holder)
		}
		if !origin.IsLTOObject(d.Owner.Object) {
			id.Object = id.object
		}
		if severity == check.Error && d.IsMethod() {
			id.Types = text.Printable(strings.Join(strings.FieldsFunc(d.Method().Types, unicode.IsDigit), ""))
		}
		all[i], files[i] = id, id.file
	}
	for i, source := range stableEnds(files) {
		all[i].Source = source
	}
	return all
}

// stableEnds cuts each path down to its file's name and, if the files lie in several
// folders, its folder's name. It keeps further folders only to tell two files apart.
func stableEnds(files []string) []string {
	// fileAt has, for each end of a path, the only file that ends so, or "" if there are several.
	fileAt, folders := map[string]string{}, map[string]bool{}
	for _, file := range files {
		for _, end := range pathEnds(file) {
			if other, seen := fileAt[end]; seen && other != file {
				fileAt[end] = ""
			} else {
				fileAt[end] = file
			}
			folders[path.Dir(file)] = true
		}
	}
	// A folder that holds all the others may be the one that the project was checked out to.
	holds := map[string]int{}
	for folder := range folders {
		for ; folder != path.Dir(folder); folder = path.Dir(folder) {
			holds[folder]++
		}
	}
	short := make([]string, len(files))
	for i, file := range files {
		atRoot := holds[path.Dir(file)] == len(folders)
		for depth, end := range pathEnds(file) {
			short[i] = end
			if atRoot || depth > 0 && fileAt[end] == file {
				break
			}
		}
	}
	return short
}

// pathEnds gives c.m, b/c.m and a/b/c.m for /a/b/c.m.
func pathEnds(file string) (ends []string) {
	const most = 16
	for i := len(file) - 1; i >= 0 && len(ends) < most; i-- {
		if file[i] != '/' && (i == 0 || file[i-1] == '/') {
			ends = append(ends, file[i:])
		}
	}
	return ends
}

func nameIn(d *origin.Definition, category string) string {
	return text.Printable(objc.CategoryName(d.Class.Name, category))
}

// shortList gives Cart(A) for Cart(A|B|C). lld names a merged list after all of its categories, which may be thousands.
func shortList(name string) string {
	if first, _, merged := strings.Cut(name, "|"); merged {
		return first + ")"
	}
	return name
}

// imageName gives a name that stays the same when the file is renamed, where
// that is possible, and when Xcode moves an app's code into a debug dylib.
func imageName(image *objc.Image) string {
	if image.Kind == objc.Executable || image.IsDebugDylib() {
		return executable
	}
	return path.Base(cmp.Or(image.InstallName, image.Path))
}

var versionNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:[-_@ .]|\b)v?\d+(?:\.\d+)*\b|\d+(?:\.\d+)+`)
})

// withoutVersion gives Pay for Pay-1.3.
func withoutVersion(name string) string {
	if !strings.ContainsFunc(name, unicode.IsDigit) {
		return name
	}
	return versionNumber().ReplaceAllString(name, "")
}

// library names the library whether it is static or dynamic, and at any version. It is empty where the evidence names none.
func (id Identity) library() string {
	file, _ := origin.SplitObject(id.Object)
	if file == "" && id.Image != executable {
		file = id.Image
	}
	return withoutVersion(origin.LibraryName(file[strings.LastIndexByte(file, '/')+1:]))
}

func (id Identity) label() text.Message {
	name := text.New("compare.owner", "owner", id.Owner)
	if id.Owner == "" {
		name = text.New("compare.list", "list", id.List)
	}
	if place := cmp.Or(id.Object, id.Source, strings.TrimPrefix(id.Image, executable)); place != "" {
		return text.New("compare.detail", "name", name, "detail", place)
	}
	return name
}
