package origin

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/read/macho"
)

// methodRef is one entry of a method list.
type methodRef struct {
	// Holder is the category whose list it is, or nil for the class's own.
	Holder *objc.Category
	Class  string
	Side   objc.Side
	List   *objc.MethodList
	Index  int
}

func (r *methodRef) method() objc.Method { return r.List.Methods[r.Index] }

func (r *methodRef) holderName() string {
	if r.Holder == nil {
		return ""
	}
	return r.Holder.Name
}

// FindOwners fills in the Owner of each definition, in one pass over each image's symbols.
func (e *Evidence) FindOwners(definitions []*Definition) { e.findOwners(definitions, false) }

// FindOwnersAndLines also reads DWARF, which costs more, for each owner's file and line.
func (e *Evidence) FindOwnersAndLines(definitions []*Definition) { e.findOwners(definitions, true) }

// Census holds the ClassDefinitions of every class of a process, with their owners.
type Census map[*dyld.Class][]*Definition

// FindAllOwners reads the owner of every method of a process, since a linker may have merged a category into its class.
func (e *Evidence) FindAllOwners(process *dyld.Process) Census {
	census, all := make(Census, len(process.Classes)), []*Definition(nil)
	for _, class := range process.Classes {
		census[class] = ClassDefinitions(class)
		all = append(all, census[class]...)
	}
	e.FindOwners(all)
	return census
}

func (e *Evidence) findOwners(definitions []*Definition, withLines bool) {
	byFile := map[*imageFile][]*Definition{}
	for _, d := range definitions {
		switch file, inScene := e.files[d.List.Image], d.List.Image.Owners[d.List.MethodList]; {
		case inScene != nil:
			d.Owner = inScene[d.Index]
		case file != nil && d.IsMethod():
			byFile[file] = append(byFile[file], d)
		}
	}
	// A library in a zip can only be read from front to back.
	for _, file := range slices.SortedFunc(maps.Keys(byFile), byOrder) {
		refs := make([]methodRef, len(byFile[file]))
		for i, d := range byFile[file] {
			refs[i] = methodRef{Holder: d.List.Category, Class: d.Class.Name, Side: d.Side, List: d.List.MethodList, Index: d.Index}
		}
		for i, owner := range file.readOwners(refs, withLines) {
			d := byFile[file][i]
			d.Owner = owner
			d.wanted = file.findWanted(d)
		}
	}
}

// readOwners gives the owners that all the evidence names.
func (file *imageFile) readOwners(refs []methodRef, withLines bool) []objc.Owner {
	owners, ownCode := file.ownersAndOwnCode(refs)
	for i := range refs {
		file.nameFromLibraries(&refs[i], &owners[i])
		owners[i].Nameless = !owners[i].Known && file.probeNames()
	}
	if withLines {
		file.addLines(refs, owners, ownCode)
	}
	return owners
}

func byOrder(a, b *imageFile) int { return cmp.Compare(a.order, b.order) }

func (file *imageFile) addresses(refs []methodRef) []uint64 {
	addresses := make([]uint64, len(refs))
	for i := range refs {
		addresses[i] = file.macho.CodeAddress(refs[i].method().IMP)
	}
	return addresses
}

// ownersFromSymbols gives the owners that the symbols of each source name.
func (file *imageFile) ownersFromSymbols(refs []methodRef) []objc.Owner {
	owners, _ := file.ownersAndOwnCode(refs)
	return owners
}

// ownersAndOwnCode also reports for each method whether the code at its IMP is known to be that method's alone. Where
// the linker folded equal functions, the debug information at the address describes any one of them.
func (file *imageFile) ownersAndOwnCode(refs []methodRef) (owners []objc.Owner, ownCode []bool) {
	addresses := file.addresses(refs)
	var tables [][][]macho.Symbol
	for _, source := range file.sources {
		if source != nil {
			tables = append(tables, source.readSymbols(addresses))
		}
	}
	owners, ownCode = make([]objc.Owner, len(refs)), make([]bool, len(refs))
	var symbols []macho.Symbol
	for i := range refs {
		symbols = symbols[:0]
		var folded, twins bool
		for _, table := range tables {
			atAddress := table[i]
			symbols = append(symbols, atAddress...)
			if namesSeveral(atAddress) {
				folded, twins = true, twins || hasTwins(&refs[i], atAddress)
			}
		}
		owner := ownerFromSymbols(&refs[i], symbols)
		ownCode[i] = owner.Known && !folded || file.image.Kind.Static()
		if twins {
			owner.File, owner.Object, owner.Package = "", "", false
		}
		owner.Folder = file.findFolder(owner.Object, symbols)
		if file.image.Kind.Static() {
			// No linker has merged an object's lists, so only Swift's names need a symbol.
			if !owner.Known || !slices.ContainsFunc(symbols, isSwift) {
				owner.Category = refs[i].holderName()
			}
			owner.Known, owner.Folder, owner.Object, owner.Candidates = true, file.image.Folder(), file.image.FileName(), nil
		}
		owners[i] = owner
	}
	return owners, ownCode
}

func isSwift(symbol macho.Symbol) bool {
	_, _, ok := macho.SwiftOwner(symbol.Name)
	return ok
}

// claim is what one symbol says of a method.
type claim struct {
	macho.Symbol
	category  string
	sameClass bool
}

func appendClaims(claims []claim, ref *methodRef, symbols []macho.Symbol) []claim {
	for _, symbol := range symbols {
		if side, class, category, selector, ok := objc.ParseMethodName(symbol.Name); ok {
			if side == ref.Side && selector == ref.method().Selector {
				claims = append(claims, claim{symbol, category, class == ref.Class})
			}
		} else if module, extension, ok := macho.SwiftOwner(symbol.Name); ok {
			if !extension && ref.Holder == nil {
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

// ownerFromSymbols reads a method's owner from the symbols at its IMP, of which the first are trusted most.
func ownerFromSymbols(ref *methodRef, symbols []macho.Symbol) objc.Owner {
	var owner objc.Owner
	claims := appendClaims(make([]claim, 0, 4), ref, symbols)
	if slices.ContainsFunc(claims, func(c claim) bool { return c.category != claims[0].category }) {
		// The linker folded equal code. The list's name says which is meant, unless its list was merged too.
		holders := slices.DeleteFunc(slices.Clone(claims), func(c claim) bool { return c.category != ref.holderName() })
		if len(holders) == 0 || countIn(ref.List, ref.method().Selector) > 1 {
			return objc.Owner{Candidates: candidates(ref, claims)}
		}
		claims = holders
	}
	for _, c := range claims {
		owner.Known, owner.Category, owner.File = true, c.category, cmp.Or(owner.File, c.Source)
		if owner.Object == "" {
			owner.Object, owner.Package = objectName(c.Object), isPackageObject(c.Object)
		}
	}
	// A prelinked object's stripped symbols, which start with l, still name its object file.
	if len(claims) == 0 && len(symbols) > 0 && strings.HasPrefix(symbols[0].Name, "l") {
		owner.Object = objectName(symbols[0].Object)
	}
	return owner
}

func candidates(ref *methodRef, claims []claim) []string {
	names := make([]string, len(claims))
	for i, c := range claims {
		names[i] = objc.MethodName(ref.Side, ref.Class, c.category, ref.method().Selector)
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
