package origin

import (
	"path"

	"catscan/core/read/input"
	"catscan/core/read/macho"
	"catscan/core/text"
)

// matchDSYM matches a dSYM to the images that have its UUID. An image without one matches no dSYM.
func matchDSYM(e *Evidence, file *input.File) (map[*imageFile]*source, Refusal) {
	sources, refusal := map[*imageFile]*source{}, Refusal{Reason: text.New("unread.dsymAlone")}
	for _, linked := range e.linked {
		sameName := path.Base(file.Location) == path.Base(linked.input.Location)
		switch slice := file.OpenSlice(linked.image.Arch); {
		case slice == nil:
		case !slice.Problem.IsZero():
			refusal = Refusal{Reason: slice.Problem, Mismatch: true}
		case linked.image.UUID == [16]byte{}:
			if sameName {
				refusal = Refusal{Reason: text.New("archive.dsymWithoutUUID", "image", path.Base(file.Location)), Mismatch: true}
			}
		case slice.UUID == linked.image.UUID:
			e.switchFile(file)
			slice.Preload(false)
			if err := file.Verify(); err != nil {
				return nil, Refusal{Reason: macho.ReadError(err), Mismatch: true}
			}
			sources[linked] = machOSource(e, file, slice.MachO)
		case sameName && (slice.Platform == linked.image.Platform || slice.Platform == ""):
			refusal = Refusal{Reason: text.New("unread.dsymMismatch", "image", path.Base(file.Location)), Mismatch: true}
		}
	}
	return sources, refusal
}
