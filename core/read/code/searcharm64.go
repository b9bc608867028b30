package code

import (
	"encoding/binary"
	"iter"
	"slices"
)

// findReferencesARM64 makes a pass for each way in which an instruction could reach one of the addresses from here. Most searches need one.
func findReferencesARM64(start uint64, text []byte, wanted *addressSet) (found []uint64) {
	const nearby = 1 << 20
	if wanted.hasCode {
		for address, w := range candidates(start, text, &wanted.words, 0, 1) {
			if w.is(0x7c00_0000, 0x1400_0000) && wanted.has(w.relative(address, 0, 26)) { // b and bl
				found = append(found, address)
			}
		}
	}
	if wanted.takenWithin(start-min(start, nearby), start+uint64(len(text))+nearby) {
		for address, w := range candidates(start, text, &wanted.words, 5, 1) {
			isLiteralLoad, isADR := w.is(0xbf00_0000, 0x1800_0000), w.is(0x9f00_0000, 0x1000_0000)
			if isLiteralLoad && wanted.has(w.relative(address, 5, 19)) || isADR && wanted.has(w.adr(address)) {
				found = append(found, address)
			}
		}
	}
	if len(wanted.taken) > 0 {
		found = append(found, findCompletedPages(start, text, wanted)...)
	}
	slices.Sort(found)
	return found
}

// addOffset marks the add and the load that would put an offset within a page after an adrp.
func (s *addressSet) addOffset(offset, wordSize uint32) {
	const load = 1 << 12
	s.offsets.add(offset)
	s.offsets.add(load | offset/wordSize)
}

// findCompletedPages finds the adds and the loads whose offset makes a wanted address of some page that their function names.
// A function that is short enough to have been outlined may have the page from its caller.
func findCompletedPages(start uint64, text []byte, wanted *addressSet) (found []uint64) {
	const outlinedSize = 32
	var pages []uint64
	var functionEnd uint64
	var isShort bool
	for address, w := range candidates(start, text, &wanted.offsets, 10, 0) {
		offset := uint64(w.field(10, 12))
		switch {
		case w.registerOrSP(5) == 31:
			continue
		case w.is(0xbfc0_0000, 0xb940_0000): // ldr
			offset <<= w.field(30, 2)
		case !w.is(0xff00_0000, 0x9100_0000): // add
			continue
		}
		if address >= functionEnd {
			first, end, _ := wanted.file.FindFunction(address)
			pages, functionEnd, isShort = pages[:0], end, end-first <= outlinedSize
			if first >= start && end <= start+uint64(len(text)) {
				pages = appendWantedPages(pages, first, text[first-start:end-start], wanted)
			}
		}
		if isShort && w.registerOrSP(5) >= firstKept || offset < pageSize && slices.ContainsFunc(pages, func(page uint64) bool { return wanted.has(page + offset) }) {
			found, pages = append(found, address), pages[:0] // one is enough for a function
		}
	}
	return found
}

// appendWantedPages appends each page that holds a wanted address, and that an adrp of some code names.
func appendWantedPages(pages []uint64, address uint64, code []byte, wanted *addressSet) []uint64 {
	for ; len(code) >= 4; code, address = code[4:], address+4 {
		w := word(binary.LittleEndian.Uint32(code))
		if !w.is(0x9f00_0000, 0x9000_0000) {
			continue
		}
		if page := w.adr(address); wanted.takenWithin(page, page+pageSize-1) && !slices.Contains(pages, page) {
			pages = append(pages, page)
		}
	}
	return pages
}

// candidates yields the words that a filter lets through, with their addresses. The key is the word shifted
// right, plus step times its address over 4. That is the target of a relative field, and needs no decoding.
func candidates(start uint64, text []byte, keys *filter, shift, step uint32) iter.Seq2[uint64, word] {
	return func(yield func(uint64, word) bool) {
		for at := 0; ; at += 4 {
			at += skipWords(text[at:], keys, shift, step*uint32((start+uint64(at))>>2), step)
			if at+4 > len(text) || !yield(start+uint64(at), word(binary.LittleEndian.Uint32(text[at:]))) {
				return
			}
		}
	}
}

// skipWords gives the offset of the first word that a filter lets through. It tries four at a time, since it sees all of an image's code.
func skipWords(text []byte, keys *filter, shift, index, step uint32) int {
	le, rest := binary.LittleEndian, text
	shift %= 32
	for ; len(rest) >= 16; rest, index = rest[16:], index+4*step {
		if keys.at(le.Uint32(rest)>>shift+index)|keys.at(le.Uint32(rest[4:])>>shift+index+step)|
			keys.at(le.Uint32(rest[8:])>>shift+index+2*step)|keys.at(le.Uint32(rest[12:])>>shift+index+3*step) != 0 {
			break
		}
	}
	for len(rest) >= 4 && keys.at(le.Uint32(rest)>>shift+index) == 0 {
		rest, index = rest[4:], index+step
	}
	return len(text) - len(rest)
}
