package macho

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// maxSpeculative bounds a section that is read ahead only in case it is needed.
const maxSpeculative = 64 << 20

type keptSpan struct {
	span
	data []byte
}

// Preload reads, front to back, what Read and the symbols are likely to need.
// It is for readers that can only go back by starting again, as in a zip. A
// wrong guess costs time, never a result.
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
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.offset, b.offset) })
	var position uint64
	for _, s := range spans {
		if s.offset < position {
			continue
		}
		if data, err := f.read(s); err == nil && data != nil { // Read reports the error
			f.kept, position = append(f.kept, keptSpan{s, data}), s.end()
		}
	}
}

func (s *section) isMetadata() bool {
	return strings.HasPrefix(s.name, "__objc_") && s.name != "__objc_stubs"
}

// takeKept hands over a kept range, or copies a part of one so that the whole can be freed.
func (f *File) takeKept(s span) []byte {
	for i, kept := range f.kept {
		if kept.span == s {
			f.kept = slices.Delete(f.kept, i, i+1)
			return kept.data
		}
		if kept.offset <= s.offset && s.end() <= kept.end() {
			return bytes.Clone(kept.data[s.offset-kept.offset:][:s.size])
		}
	}
	return nil
}

// dropKept frees all but the symbols, which owners are asked for later.
func (f *File) dropKept() {
	f.kept = slices.DeleteFunc(f.kept, func(kept keptSpan) bool { return kept.span != f.nlists && kept.span != f.strings })
}
