package macho

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"catscan/core/objc"
)

// maxSpeculative bounds a section that is read ahead only in case it is needed.
const maxSpeculative = 64 << 20

type preloadedSpan struct {
	span
	data []byte
}

// Preload reads, front to back, what Read and the symbol lookups are likely to need. It is for readers that can only
// go back by starting again, as in a zip. Anything that it misses is still read later, only more slowly.
// withCode also sets aside, in the same pass, what OpenCode will need.
func (f *File) Preload(withCode bool) {
	spans := []span{f.binds, f.lazyBinds, f.exports, f.chains, f.nlists, f.strings, f.externalRelocs}
	if f.hasObjC() {
		for _, s := range f.sections {
			shared := s.name == "__cstring" || s.segment != "__TEXT" && (s.name == "__data" || s.name == "__const")
			if s.onDisk && (s.isMetadata() || shared && s.size <= maxSpeculative) {
				spans = append(spans, s.span, s.relocations)
			}
		}
	}
	var code []span
	if withCode && f.Kind != objc.Object && f.hasObjC() {
		code = f.codeSpans()
	}
	f.forwardOnly = true
	f.preload(slices.Concat(spans, code))
	for _, s := range code {
		if data := f.takePreloaded(s); data != nil {
			f.setAside = append(f.setAside, preloadedSpan{s, data})
		}
	}
}

// CodeSize is about how many bytes reading the code keeps in memory. Bitcode can make the file many times larger.
func (f *File) CodeSize() (size int64) {
	for _, s := range f.codeSpans() {
		size += int64(min(s.size, f.size))
	}
	return size
}

// codeSpans gives what reading a linked image's code and protocols needs, beyond the names that the model keeps.
func (f *File) codeSpans() []span {
	spans := f.codeTables()
	for _, s := range f.sections {
		if s.onDisk && (s.isReadWithCode() || s.isMetadata()) && !s.holdsNames() {
			spans = append(spans, s.span)
		}
	}
	return spans
}

// codeTables gives the link-edit data that reading a linked image's code needs.
func (f *File) codeTables() []span {
	return []span{f.functionStarts, f.rebases, f.lazyBinds, f.exports}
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

func (s *section) holdsNames() bool { return s.isMetadata() && s.flags.IsCstringLiterals() }

// takePreloaded hands over a preloaded range, or copies a part of one so that the whole can be freed. What is set aside is copied.
func (f *File) takePreloaded(s span) []byte {
	for i, kept := range f.preloaded {
		if kept.span == s {
			f.preloaded = slices.Delete(f.preloaded, i, i+1)
			return kept.data
		}
	}
	for _, spans := range [...][]preloadedSpan{f.preloaded, f.setAside} {
		for _, kept := range spans {
			if kept.offset <= s.offset && s.offset <= kept.end() && s.size <= kept.end()-s.offset {
				return bytes.Clone(kept.data[s.offset-kept.offset:][:s.size])
			}
		}
	}
	return nil
}

// dropPreloaded frees everything but the symbol table, which is needed later to find the methods' owners.
func (f *File) dropPreloaded() {
	f.preloaded = slices.DeleteFunc(f.preloaded, func(kept preloadedSpan) bool { return kept.span != f.nlists && kept.span != f.strings })
}
