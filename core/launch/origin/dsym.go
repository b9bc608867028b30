package origin

import (
	"path"

	"catscan/core/read/input"
	"catscan/core/text"
)

// matchDSYM matches a dSYM to the images that have its UUID.
func matchDSYM(e *Evidence, file *input.File) (map[*imageFile]*source, Refusal) {
	sources, refusal := map[*imageFile]*source{}, Refusal{Reason: text.New("unread.dsymAlone")}
	for _, u := range e.linked {
		switch slice := file.OpenSlice(u.image.Arch); {
		case slice == nil:
		case !slice.Problem.IsZero():
			refusal = Refusal{Reason: slice.Problem, Mismatch: true}
		case slice.UUID == u.image.UUID:
			e.switchFile(file)
			slice.Preload()
			sources[u] = machOSource(e, file, slice.MachO)
		case path.Base(file.Location) == path.Base(u.input.Location) && (slice.Platform == u.image.Platform || slice.Platform == ""):
			refusal = Refusal{Reason: text.New("unread.dsymMismatch", "image", path.Base(file.Location)), Mismatch: true}
		}
	}
	return sources, refusal
}
