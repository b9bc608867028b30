// Package origin traces a method's code to its category, object, library and
// source file, from whatever is at hand: symbols, the debug map, a dSYM, a link
// map, or the libraries themselves. It names an owner only where they prove one.
package origin

import (
	"path"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/input"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// Evidence is what is known of each image. It is not safe for concurrent use.
type Evidence struct {
	// units has an entry for each linked image, object and library member.
	units map[*objc.Image]*unit
	// all are the images in the order added, and linked those that are not static.
	all, linked []*input.Loaded
	holders     map[string][]Holder
	// current is the one file that is open. It stays so from one member of a
	// library to the next, since in a zip opening it again means inflating it again.
	current *input.File
}

func (e *Evidence) turnTo(file *input.File) {
	if e.current != nil && e.current != file {
		e.current.Release()
	}
	e.current = file
}

type unit struct {
	image    *objc.Image
	evidence *Evidence
	// order is the place among all units, and so a member's within its library.
	order   int
	file    *macho.File
	source  *input.File
	dSYM    *input.Slice
	linkMap *linkMap
	// matches holds, by IMP, the methods of given libraries that have the same code.
	matches map[uint64][]match
	byClass map[string]*classMethods

	references     []string
	referencesRead bool
}

// open gives the file for reading from.
func (u *unit) open() *macho.File {
	u.evidence.turnTo(u.source)
	return u.file
}

// openDSYM gives the dSYM, which the unit must have, for reading from.
func (u *unit) openDSYM() *macho.File {
	u.evidence.turnTo(u.dSYM.File)
	return u.dSYM.MachO
}

// New starts with no images.
func New() *Evidence { return &Evidence{units: map[*objc.Image]*unit{}} }

// Add makes an image's own symbols evidence.
func (e *Evidence) Add(loaded *input.Loaded) {
	if loaded.Image == nil {
		return
	}
	e.all = append(e.all, loaded)
	if !loaded.Image.Kind.Static() {
		e.linked = append(e.linked, loaded)
	}
	for i, image := range loaded.Image.Objects() {
		e.units[image] = &unit{image: image, evidence: e, order: len(e.units), file: loaded.Objects[i], source: loaded.Slice.File}
	}
}

// MachO gives the file behind an image or a member, or nil.
func (e *Evidence) MachO(image *objc.Image) *macho.File {
	if u := e.units[image]; u != nil {
		return u.open()
	}
	return nil
}

// Refusal says why a dSYM or a link map is not used.
type Refusal struct {
	Reason text.Message
	// Mismatch is set where it names an image that it does not describe.
	Mismatch bool
	// Image is the name that a link map gives.
	Image string
}

// AddDSYM gives a dSYM to the images of its UUID, and reports whether there are any.
func (e *Evidence) AddDSYM(file *input.File) (Refusal, bool) {
	refusal, used := Refusal{Reason: text.New("unread.dsymAlone")}, false
	for _, loaded := range e.linked {
		image := loaded.Image
		switch slice := file.Slice(image.Arch); {
		case slice == nil:
		case !slice.Problem.IsZero():
			refusal = Refusal{Reason: slice.Problem, Mismatch: true}
		case slice.UUID == image.UUID:
			e.turnTo(file)
			slice.Preload()
			e.units[image].dSYM, used = slice, true
		case path.Base(file.Location) == path.Base(loaded.Slice.File.Location) && (slice.Platform == image.Platform || slice.Platform == ""):
			refusal = Refusal{Reason: text.New("unread.dsymMismatch", "image", path.Base(file.Location)), Mismatch: true}
		}
	}
	return refusal, used
}

// objectName drops the directories from /a/libAds.a(V2.o), and the member's
// index from Xcode 15's libAds.a[3](V2.o).
func objectName(name string) string {
	open := strings.LastIndexByte(name, '(')
	if name == "" || open < 0 || !strings.HasSuffix(name, ")") {
		return name[strings.LastIndexByte(name, '/')+1:]
	}
	library := path.Base(name[:open])
	if index := strings.LastIndexByte(library, '['); index > 0 && strings.HasSuffix(library, "]") {
		library = library[:index]
	}
	return library + "(" + path.Base(name[open+1:len(name)-1]) + ")"
}
