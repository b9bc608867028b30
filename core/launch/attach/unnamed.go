package attach

import (
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// CutUnnamed cuts the merged lists whose owners nothing names. A selector that a list has twice proves that it was
// merged, and the addresses of its code can suggest it. The parts take the place of their list, in its order, so no
// winner changes. A class with no such list is returned as it is.
func (u Unmerger) CutUnnamed(class *dyld.Class) *dyld.Class {
	around := u.neighbourhoodOf(class)
	for _, side := range objc.Sides {
		table, parts, count := NewTable(SearchOrder(class, side), side), map[*objc.Category][]*objc.MethodList{}, 0
		proven := table.ListsWithDuplicates()
		for i, list := range table.Lists {
			var starts []int
			if proven[i] {
				starts = inferStarts(list.Methods, around.othersIn(list.Image))
			} else if u.hasNoOwners(list) && canBeInferred(class, list) {
				starts = suggestedStarts(list.Methods, around.othersIn(list.Image))
			}
			for n, start := range starts {
				part, end := &objc.MethodList{Relative: list.Relative}, len(list.Methods)
				if n+1 < len(starts) {
					end = starts[n+1]
				}
				u.appendPart(part, list, start, end)
				count++
				u.Cuts[part].Unnamed, u.Cuts[part].Unproven = count, !proven[i]
				parts[list.Category] = append(parts[list.Category], part)
			}
		}
		if count > 0 {
			class = withParts(class, side, parts)
		}
	}
	return class
}

func (u Unmerger) hasNoOwners(list List) bool {
	return !slices.ContainsFunc(u.Owners[list.MethodList], func(owner objc.Owner) bool { return owner.Known })
}

// canBeInferred reports whether addresses can say anything of a list. Nothing is merged before it is linked,
// and the Swift compiler does not lay methods out in the order of their list.
func canBeInferred(class *dyld.Class, list List) bool {
	return len(list.Methods) > 1 && (list.Image == nil || !list.Image.Kind.Static()) && (class.Def == nil || !class.Def.Swift)
}

// withParts replaces lists by their parts, which are given in search order under their category, or under nil for the
// class's own list. The last part stays with the holder of the list, and each other part becomes a category.
func withParts(class *dyld.Class, side objc.Side, parts map[*objc.Category][]*objc.MethodList) *dyld.Class {
	cut := *class
	cut.Categories = nil
	spread := func(holder *objc.Lists, image *objc.Image, parts []*objc.MethodList) {
		holder.Methods[side] = parts[len(parts)-1]
		for _, part := range slices.Backward(parts[:len(parts)-1]) {
			category := &objc.Category{Image: image}
			category.Methods[side] = part
			cut.Categories = append(cut.Categories, category)
		}
	}
	if parts[nil] != nil {
		cut.Def = new(*class.Def)
		spread(&cut.Def.Lists, cut.Def.Image, parts[nil])
	}
	for _, category := range class.Categories {
		if parts[category] == nil {
			cut.Categories = append(cut.Categories, category)
			continue
		}
		holder := new(*category)
		cut.Categories = append(cut.Categories, holder)
		spread(&holder.Lists, holder.Image, parts[category])
	}
	return &cut
}
