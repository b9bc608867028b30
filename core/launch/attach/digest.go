package attach

import (
	"math/bits"

	"catscan/core/objc"
)

// Digest is a number for a selector, equal for equal ones. It is a filter that
// spares most selectors a place in a map.
type Digest uint32

// AppendDigests appends one for each entry of the lists. It looks at a few bytes
// and never branches on them, so that the processor fetches many selectors at once.
func AppendDigests(digests []Digest, lists []List) []Digest {
	for _, list := range lists {
		for i := range list.Methods {
			s := list.Methods[i].Selector
			mixed := uint64(len(s))
			if n := len(s); n >= 4 {
				mixed |= uint64(s[0])<<8 | uint64(s[n/4])<<16 | uint64(s[n/2])<<24 |
					uint64(s[n-4])<<32 | uint64(s[n-3])<<40 | uint64(s[n-2])<<48 | uint64(s[n-1])<<56
			}
			const spread = 0x9e37_79b9_7f4a_7c15
			digests = append(digests, Digest((mixed^mixed>>32)*spread>>32))
		}
	}
	return digests
}

// DigestOf gives one selector's digest.
func DigestOf(selector string) Digest {
	return AppendDigests(nil, []List{{MethodList: &objc.MethodList{Methods: []objc.Method{{Selector: selector}}}}})[0]
}

// DigestSet has every digest that was added to it, and about one in fifty of the others.
type DigestSet []uint64

// NewDigestSet makes a set with room for so many digests.
func NewDigestSet(count int) DigestSet { return make(DigestSet, 1<<bits.Len(uint(count))) }

func (s DigestSet) word(digest Digest) *uint64 { return &s[int(digest/64)&(len(s)-1)] }

// Has reports whether the set holds a digest.
func (s DigestSet) Has(digest Digest) bool { return *s.word(digest)&(1<<(digest%64)) != 0 }

// Add puts a digest in the set, and reports whether it was there already.
func (s DigestSet) Add(digest Digest) bool {
	had := s.Has(digest)
	*s.word(digest) |= 1 << (digest % 64)
	return had
}

// Distinct reports whether no digest occurs twice. The set is empty before and after.
func (s DigestSet) Distinct(digests []Digest) bool {
	distinct := true
	for _, digest := range digests {
		distinct = !s.Add(digest) && distinct
	}
	for _, digest := range digests {
		*s.word(digest) = 0
	}
	return distinct
}

// repeatedDigests gives a set with every digest that occurs more than once.
func repeatedDigests(digests []Digest) DigestSet {
	once, twice := NewDigestSet(len(digests)), NewDigestSet(len(digests))
	for _, digest := range digests {
		if once.Add(digest) {
			twice.Add(digest)
		}
	}
	return twice
}
