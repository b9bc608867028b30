package origin

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// MethodRef is one entry of a method list.
type MethodRef struct {
	// Image is the linked image, object or member that holds the list.
	Image *objc.Image
	// Holder is the category whose list it is, or nil for the class's own.
	Holder *objc.Category
	Class  string
	Side   objc.Side
	List   *objc.MethodList
	Index  int
}

func (s *MethodRef) method() objc.Method { return s.List.Methods[s.Index] }

func (s *MethodRef) holderName() string {
	if s.Holder == nil {
		return ""
	}
	return s.Holder.Name
}

// Owners gives each site's owner, in one pass over each image's symbols.
func (e *Evidence) Owners(sites []MethodRef) []objc.Owner { return e.owners(sites, false) }

// OwnersWithLines also reads DWARF, which costs more, for each owner's file and line.
func (e *Evidence) OwnersWithLines(sites []MethodRef) []objc.Owner { return e.owners(sites, true) }

func (e *Evidence) owners(sites []MethodRef, withLines bool) []objc.Owner {
	owners := make([]objc.Owner, len(sites))
	var images []*objc.Image
	byImage := map[*objc.Image][]int{}
	for i, site := range sites {
		if byImage[site.Image] == nil {
			images = append(images, site.Image)
		}
		byImage[site.Image] = append(byImage[site.Image], i)
	}
	// A library in a zip can only be read from front to back.
	slices.SortStableFunc(images, func(a, b *objc.Image) int {
		if e.units[a] == nil || e.units[b] == nil {
			return 0
		}
		return cmp.Compare(e.units[a].order, e.units[b].order)
	})
	for _, image := range images {
		own := make([]MethodRef, len(byImage[image]))
		for n, i := range byImage[image] {
			own[n] = sites[i]
		}
		for n, owner := range e.ownersIn(image, own, withLines) {
			owners[byImage[image][n]] = owner
		}
	}
	return owners
}

func (e *Evidence) ownersIn(image *objc.Image, sites []MethodRef, withLines bool) []objc.Owner {
	u := e.units[image]
	if u == nil {
		owners := make([]objc.Owner, len(sites))
		for i, site := range sites {
			if known := image.Owners[site.List]; known != nil {
				owners[i] = known[site.Index]
			}
		}
		return owners
	}
	owners := u.name(sites)
	for i := range sites {
		u.nameFromLibraries(&sites[i], &owners[i])
	}
	if withLines {
		u.addLines(sites, owners)
	}
	return owners
}

func (u *unit) addresses(sites []MethodRef) []uint64 {
	addresses := make([]uint64, len(sites))
	for i := range sites {
		addresses[i] = u.file.CodeAddress(sites[i].method().IMP)
	}
	return addresses
}

// name gives the owners that symbols, the debug map, the dSYM and the link map name.
func (u *unit) name(sites []MethodRef) []objc.Owner {
	addresses := u.addresses(sites)
	own := u.open().SymbolsAt(addresses)
	var debug map[uint64][]macho.Symbol
	if u.dSYM != nil {
		debug = u.openDSYM().SymbolsAt(addresses)
	}
	owners, repeated := make([]objc.Owner, len(sites)), repeatedInOneObject(own)
	for i, address := range addresses {
		symbols := own[address]
		if u.linkMap != nil || debug != nil {
			symbols = slices.Concat(u.linkMap.at(address), symbols, debug[address])
		}
		owner := ownerFromSymbols(&sites[i], symbols, repeated[address])
		if u.image.Kind.Static() {
			// No linker has merged an object's lists, so only Swift's names need a symbol.
			if !owner.Known || !slices.ContainsFunc(symbols, isSwift) {
				owner.Category = sites[i].holderName()
			}
			owner.Known, owner.Object, owner.Candidates = true, u.image.Name(), nil
		}
		owners[i] = owner
	}
	return owners
}

func isSwift(symbol macho.Symbol) bool {
	_, _, ok := macho.SwiftOwner(symbol.Name)
	return ok
}

// repeatedInOneObject finds where the debug map is wrong: ld64 leaves out an
// object whose source file is the previous one's, and files its methods under that one.
func repeatedInOneObject(symbols map[uint64][]macho.Symbol) map[uint64]bool {
	first, repeated := map[macho.Symbol]uint64{}, map[uint64]bool{}
	for address, names := range symbols {
		for _, symbol := range names {
			if symbol.Object == "" {
				continue
			}
			if other, seen := first[symbol]; seen && other != address {
				repeated[max(address, other)], first[symbol] = true, min(address, other)
			} else {
				first[symbol] = address
			}
		}
	}
	return repeated
}

// claim is what one symbol says of a site.
type claim struct {
	macho.Symbol
	category  string
	sameClass bool
}

func appendClaims(claims []claim, site *MethodRef, symbols []macho.Symbol) []claim {
	for _, symbol := range symbols {
		if side, class, category, selector, ok := objc.ParseMethodName(symbol.Name); ok {
			if side == site.Side && selector == site.method().Selector {
				claims = append(claims, claim{symbol, category, class == site.Class})
			}
		} else if module, extension, ok := macho.SwiftOwner(symbol.Name); ok {
			if !extension && site.Holder == nil {
				module = ""
			}
			claims = append(claims, claim{symbol, module, false})
		}
	}
	// A class's name in source can differ from its name at run time, so it only breaks ties.
	if slices.ContainsFunc(claims, func(c claim) bool { return c.sameClass }) {
		return slices.DeleteFunc(claims, func(c claim) bool { return !c.sameClass })
	}
	return claims
}

// ownerFromSymbols takes the link map's symbols first, since it names the library that was linked.
func ownerFromSymbols(site *MethodRef, symbols []macho.Symbol, distrustDebugMap bool) objc.Owner {
	var owner objc.Owner
	claims := appendClaims(make([]claim, 0, 4), site, symbols)
	if slices.ContainsFunc(claims, func(c claim) bool { return c.category != claims[0].category }) {
		// The linker folded equal code. The holder's name tells, unless its list was merged too.
		holders := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.category != site.holderName() })
		if len(holders) == 0 || countIn(site.List, site.method().Selector) > 1 {
			return objc.Owner{Candidates: candidates(site, claims)}
		}
		claims = holders
	}
	for _, c := range claims {
		owner.Known, owner.Category, owner.File = true, c.category, cmp.Or(owner.File, c.Source)
		if c.Source == "" || !distrustDebugMap {
			owner.Object = cmp.Or(owner.Object, objectName(c.Object))
		}
	}
	// A prelinked object's stripped symbols still place the code.
	if len(claims) == 0 && len(symbols) > 0 && strings.HasPrefix(symbols[0].Name, "l") {
		owner.Object = objectName(symbols[0].Object)
	}
	return owner
}

func candidates(site *MethodRef, claims []claim) []string {
	names := make([]string, len(claims))
	for i, c := range claims {
		names[i] = objc.MethodName(site.Side, site.Class, c.category, site.method().Selector)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func countIn(list *objc.MethodList, selector string) (count int) {
	for _, method := range list.Methods {
		if method.Selector == selector {
			count++
		}
	}
	return count
}

func (u *unit) addLines(sites []MethodRef, owners []objc.Owner) {
	open := u.open
	if u.dSYM != nil {
		open = u.openDSYM
	}
	addresses := u.addresses(sites)
	lines := open().LinesAt(addresses)
	type request struct {
		match
		owner *objc.Owner
	}
	var fromObjects []request
	for i, address := range addresses {
		if line := lines[address]; line.Line > 0 && owners[i].Known {
			owners[i].File, owners[i].Line = line.File, line.Line
		} else if m, ok := u.onlyMatch(&sites[i]); ok {
			fromObjects = append(fromObjects, request{m, &owners[i]})
		}
	}
	slices.SortFunc(fromObjects, func(a, b request) int { return cmp.Compare(a.object.order, b.object.order) })
	for _, r := range fromObjects {
		address := r.object.file.CodeAddress(r.site.method().IMP)
		if line := r.object.open().LinesAt([]uint64{address})[address]; line.Line > 0 {
			r.owner.File, r.owner.Line = line.File, line.Line
		}
	}
}
