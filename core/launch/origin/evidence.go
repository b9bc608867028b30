// Package origin traces a method's code to its category, object, library and
// source file, from whatever is at hand: symbols, the debug map, a dSYM, a link
// map, or the libraries themselves. It names an owner only where they prove one.
package origin

import (
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/read/code"
	"catscan/core/read/input"
	"catscan/core/read/macho"
)

// Evidence is what is known of each image. It is not safe for concurrent use.
type Evidence struct {
	// files has an entry for each linked image, object and library member.
	files map[*objc.Image]*imageFile
	// all holds them in the order added, and linked those that are not static.
	all, linked []*imageFile
	// refusals holds each file that was offered. Its entry is zero once an image has taken it.
	refusals map[*input.File]Refusal
	holders  map[string][]Holder
	// hasStatic is set if any static library or object was given.
	hasStatic bool
	// withCode holds the images whose code is open, and codeSize adds up their sizes.
	withCode []*imageFile
	codeSize int64
	// onPause is set within WithPauses, and paused while it runs.
	onPause func()
	paused  bool
	// current is the one file that is open. It stays open from one member of a
	// library to the next, since in a zip opening it again means inflating it again.
	current *input.File
}

// imageFile is an image with the file that it was read from, and the evidence that describes it.
type imageFile struct {
	image    *objc.Image
	evidence *Evidence
	// order is the image's place in Evidence.all, which keeps a library's members in their order.
	order int
	macho *macho.File
	input *input.File
	// sources has an entry for each row of kinds, which is nil where there is no such evidence.
	sources []*source
	// matches holds, by IMP, the methods of given libraries that have the same code.
	matches map[uint64][]match
	// code and swizzling are nil until they are first needed.
	code      *code.Reader
	swizzling *objc.Swizzling
	// libraryPaths holds, for the path of each library that the link map or the debug map names, all those there with its file name. It is nil until it is needed.
	libraryPaths map[string][]string
	// listOwners holds what ReadListOwners has read.
	listOwners attach.Owners
	// stripped is nil until the image's own symbols have been probed.
	stripped *bool
}

// New starts with no images.
func New() *Evidence {
	return &Evidence{files: map[*objc.Image]*imageFile{}, refusals: map[*input.File]Refusal{}}
}

// Add makes an image known, with its own symbols as the first evidence.
func (e *Evidence) Add(loaded *input.Loaded) {
	if loaded.Image == nil {
		return
	}
	e.hasStatic = e.hasStatic || loaded.Image.Kind.Static()
	for i, image := range loaded.Image.Objects() {
		file := &imageFile{image: image, evidence: e, order: len(e.all), macho: loaded.Objects[i], input: loaded.Slice.File}
		file.sources = make([]*source, len(kinds))
		file.sources[ownSymbols] = symbolTable(file)
		e.files[image], e.all = file, append(e.all, file)
		if !image.Kind.Static() {
			e.linked = append(e.linked, file)
		}
	}
}

// OpenMachO gives the file behind an image or a member, ready for reading, or nil.
func (e *Evidence) OpenMachO(image *objc.Image) *macho.File {
	if file := e.files[image]; file != nil {
		return file.open()
	}
	return nil
}

func (file *imageFile) open() *macho.File {
	file.evidence.switchFile(file.input)
	return file.macho
}

func (e *Evidence) switchFile(file *input.File) {
	if e.current != nil && e.current != file {
		e.current.Release()
	}
	e.current = file
}
