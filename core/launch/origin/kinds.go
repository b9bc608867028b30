package origin

import (
	"slices"

	"catscan/core/read/input"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// kind is a kind of evidence about one image.
type kind struct {
	// recognizes reports whether a file is of this kind.
	recognizes func(*input.File) bool
	// match gives what the file says of each linked image that it describes, or why it describes none.
	match func(*Evidence, *input.File) (map[*imageFile]*source, Refusal)
}

// kinds lists the kinds of evidence. Where two name a method's object, the earlier
// row is believed; source lines come from the last row that has any.
var kinds = []kind{
	{recognizes: isLinkMap, match: matchLinkMap},
	ownSymbols: {},
	{recognizes: (*input.File).ProbeDSYM, match: matchDSYM},
}

// ownSymbols is the row of the image's own symbol table, which needs no further file.
const ownSymbols = 1

// source is what one piece of evidence says about the addresses of one image.
type source struct {
	// readSymbols gives the symbols at each address in turn.
	readSymbols func(addresses []uint64) [][]macho.Symbol
	// readLines is nil for evidence that has no source lines.
	readLines func(addresses []uint64) map[uint64]macho.Line
	// readObjects lists the objects of the link, as the linker recorded them. It is nil for evidence that names none.
	readObjects func() []string
	// fromLinker is set where the linker itself recorded which library each object came from.
	fromLinker bool
}

// Refusal says why a file is not used as evidence.
type Refusal struct {
	Reason text.Message
	// Mismatch is set where the file names an image that it does not describe.
	Mismatch bool
	// Image is the name that a link map gives.
	Image string
}

// Offer holds each file of evidence that no image has taken yet against the
// images added so far, and gives the files that are now taken.
func (e *Evidence) Offer(files []*input.File) (taken []*input.File) {
	for _, file := range files {
		row := slices.IndexFunc(kinds, func(k kind) bool { return k.recognizes != nil && k.recognizes(file) })
		refusal, offered := e.refusals[file]
		if row < 0 || offered && refusal.Reason.IsZero() {
			continue
		}
		sources, refusal := kinds[row].match(e, file)
		for linked, source := range sources {
			linked.sources[row], linked.libraryPaths = source, nil
		}
		if len(sources) > 0 {
			taken, refusal = append(taken, file), Refusal{}
		}
		e.refusals[file] = refusal
	}
	return taken
}

// Refusal says why no image took an offered file. Its Reason is zero for any other file.
func (e *Evidence) Refusal(file *input.File) Refusal { return e.refusals[file] }
