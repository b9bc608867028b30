package plan

import (
	"cmp"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/input"
)

func (p *Planner) sameImage(a, b *input.Slice) bool { return p.FindCopies(a)[0] == p.FindCopies(b)[0] }

// FindCopies lists the slices with the same UUID and architecture as this one, itself included.
func (p *Planner) FindCopies(slice *input.Slice) []*input.Slice {
	if slice.UUID == [16]byte{} {
		return []*input.Slice{slice}
	}
	if p.byUUID[slice.Arch] == nil {
		copies := map[[16]byte][]*input.Slice{}
		for _, other := range p.openSlices(Target{Arch: slice.Arch}, func(kind objc.Kind) bool { return !kind.Static() }) {
			copies[other.UUID] = append(copies[other.UUID], other)
		}
		p.byUUID[slice.Arch] = copies
	}
	if copies := p.byUUID[slice.Arch][slice.UUID]; slices.Contains(copies, slice) {
		return copies
	}
	return []*input.Slice{slice}
}

// canonicalCopy picks the copy that names the image: one in a bundle rather than a loose one, and the real file rather
// than a symbolic link that was turned into a copy.
func (p *Planner) canonicalCopy(slice *input.Slice) *input.Slice {
	bundle := slice.File.Bundle
	for _, other := range p.FindCopies(slice) {
		otherBundle := other.File.Bundle
		if bundle == "" && otherBundle != "" || bundle == otherBundle && input.InVersionFolder(other.File.Location) {
			slice, bundle = other, otherBundle
		}
	}
	return slice
}

// FindBestCopy picks the copy to read: one that is not encrypted, with the most symbols.
func (p *Planner) FindBestCopy(slice *input.Slice) *input.Slice {
	score := func(s *input.Slice) int {
		if s.MachO == nil || s.MachO.Encrypted() {
			return -1
		}
		return s.MachO.SymbolCount()
	}
	return slices.MaxFunc(p.FindCopies(slice), func(a, b *input.Slice) int { return cmp.Compare(score(a), score(b)) })
}
