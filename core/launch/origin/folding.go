package origin

import (
	"maps"
	"slices"

	"catscan/core/read/macho"
)

// namesSeveral reports whether one source's symbols at an address are those of several functions, which the linker
// has folded. A function has at most one plain symbol, and one that names its object.
func namesSeveral(symbols []macho.Symbol) bool {
	return len(symbols) > 2 || len(symbols) == 2 && (symbols[0].Object == "") == (symbols[1].Object == "")
}

// hasTwins reports whether several of the folded functions have one owner's name, so that the method can be any of them.
func hasTwins(ref *methodRef, symbols []macho.Symbol) bool {
	byCategory := map[string][]macho.Symbol{}
	for _, c := range appendClaims(nil, ref, symbols) {
		byCategory[c.category] = append(byCategory[c.category], c.Symbol)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(byCategory)), namesSeveral)
}
