package objc

// Digest is a number for a selector, equal for equal ones. It is a filter that spares most selectors a comparison.
type Digest uint32

// DigestOf looks at the length and at no more than 24 bytes.
func DigestOf(selector string) Digest {
	const spread = 0x9e37_79b9_7f4a_7c15
	mixed := uint64(len(selector))
	if rest := len(selector) - 8; rest >= 0 {
		mixed = ((mixed^eightBytes(selector))*spread^eightBytes(selector[rest/2:]))*spread ^ eightBytes(selector[rest:])
	} else {
		for i := range len(selector) {
			mixed = mixed<<8 | uint64(selector[i])
		}
	}
	return Digest((mixed ^ mixed>>32) * spread >> 32)
}

// eightBytes compiles to one load.
func eightBytes(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// Digests gives the digest of each entry's selector. Callers must not change it.
func (l *MethodList) Digests() []Digest {
	if len(l.digests) != len(l.Methods) {
		l.StoreDigests(make([]Digest, len(l.Methods)))
	}
	return l.digests
}

// StoreDigests works out the Digests now, in room for one of each entry. Selectors lie all over memory,
// so a reader does well to call it while they are still in the processor's cache.
func (l *MethodList) StoreDigests(room []Digest) {
	for i := range l.Methods {
		room[i] = DigestOf(l.Methods[i].Selector)
	}
	l.digests = room
}
