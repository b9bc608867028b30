package macho

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// maxSpeculative bounds a section that is read ahead only in case it is needed.
const maxSpeculative = 64 << 20

type preloadedSpan struct {
	span
	data []byte
}

// Preload reads, front to back, what Read and the symbol lookups are likely to need. It is for readers that can only
// go back by starting again, as in a zip. Anything that it misses is still read later, only more slowly.
func (f *File) Preload() {
	spans := []span{f.binds, f.lazyBinds, f.exports, f.chains, f.nlists, f.strings, f.externalRelocs}
	if f.hasObjC() {
		for _, s := range f.sections {
			shared := s.name == "__cstring" || s.segment != "__TEXT" && (s.name == "__data" || s.name == "__const")
			if s.onDisk && (s.isMetadata() || shared && s.size <= maxSpeculative) {
				spans = append(spans, s.span, s.relocations)
			}
		}
	}
	f.forwardOnly = true
	f.preload(spans)
}

func (f *File) preload(spans []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.offset, b.offset) })
	var position uint64
	for _, s := range spans {
		if s.offset < position {
			continue
		}
		if data, err := f.read(s); err == nil && data != nil { // Read reports the error
			f.preloaded, position = append(f.preloaded, preloadedSpan{s, data}), s.end()
		}
	}
}

func (s *section) isMetadata() bool {
	return strings.HasPrefix(s.name, "__objc_") && s.name != "__objc_stubs"
}

// takePreloaded hands over a preloaded range, or copies a part of one so that the whole can be freed.
func (f *File) takePreloaded(s span) []byte {
	for i, kept := range f.preloaded {
		if kept.span == s {
			f.preloaded = slices.Delete(f.preloaded, i, i+1)
			return kept.data
		}
		if kept.offset <= s.offset && s.end() <= kept.end() {
			return bytes.Clone(kept.data[s.offset-kept.offset:][:s.size])
		}
	}
	return nil
}

// dropPreloaded frees everything but the symbol table, which is needed later to find the methods' owners.
func (f *File) dropPreloaded() {
	f.preloaded = slices.DeleteFunc(f.preloaded, func(kept preloadedSpan) bool { return kept.span != f.nlists && kept.span != f.strings })
}
