package attach

import (
	"catscan/core/objc"
)

// DigestSet is a Bloom filter. It has every digest that was added to it, and about one in five hundred of the others.
type DigestSet []uint64

// NewDigestSet makes a set with room for so many digests.
func NewDigestSet(count int) DigestSet { return make(DigestSet, count/2+1) }

func (s DigestSet) word(digest objc.Digest) *uint64 { return &s[uint64(digest)*uint64(len(s))>>32] }

func bitsOf(digest objc.Digest) uint64 {
	return 1<<(digest%64) | 1<<(digest>>6%64) | 1<<(digest>>12%64)
}

// Has reports whether the set holds a digest.
func (s DigestSet) Has(digest objc.Digest) bool { return bitsOf(digest)&^*s.word(digest) == 0 }

// Add puts a digest in the set, and reports whether it was there already.
func (s DigestSet) Add(digest objc.Digest) bool {
	had := s.Has(digest)
	*s.word(digest) |= bitsOf(digest)
	return had
}

// Distinct reports whether no two entries of some lists have one digest. The set is empty before and after.
func (s DigestSet) Distinct(lists []List) bool {
	distinct := true
	for _, list := range lists {
		for _, digest := range list.Digests() {
			distinct = !s.Add(digest) && distinct
		}
	}
	for _, list := range lists {
		for _, digest := range list.Digests() {
			*s.word(digest) = 0
		}
	}
	return distinct
}
