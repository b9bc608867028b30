package attach

import (
	"cmp"
	"slices"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// CutUnnamed cuts the lists that still have a selector twice, which proves that they were merged although nothing
// names the owners. The parts take the place of their list, in its order, so no winner changes. A class with no such
// list is returned as it is.
func (u Unmerger) CutUnnamed(class *dyld.Class) *dyld.Class {
	for _, side := range objc.Sides {
		table, parts, count := NewTable(SearchOrder(class, side), side), map[*objc.Category][]*objc.MethodList{}, 0
		merged := table.ListsWithDuplicates()
		if len(merged) == 0 {
			continue
		}
		for i, list := range table.Lists {
			if !merged[i] {
				continue
			}
			starts := append(inferStarts(list.Methods), len(list.Methods))
			for n, start := range starts[:len(starts)-1] {
				part := &objc.MethodList{Relative: list.Relative}
				u.appendPart(part, list, start, starts[n+1])
				count++
				u.Cuts[part].Unnamed = count
				parts[list.Category] = append(parts[list.Category], part)
			}
		}
		class = withParts(class, side, parts)
	}
	return class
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

// leap is a distance between two IMPs that is more likely to span other code than one long method.
const leap = 4096

// inferStarts gives the index at which each part of a merged list starts. No part has a selector twice.
func inferStarts(methods []objc.Method) []int {
	boundaries := codeBoundaries(methods)
	starts, lastSeen, lastLeap := []int{0}, make(map[string]int, len(methods)), 0
	for i, method := range methods {
		if i > 0 && (method.IMP < methods[i-1].IMP || method.IMP-methods[i-1].IMP >= leap) {
			lastLeap = i
		}
		twin, seen := lastSeen[method.Selector]
		repeats := seen && twin >= starts[len(starts)-1]
		switch {
		case len(boundaries) > 0 && boundaries[0] == i:
			starts, boundaries = append(starts, i), boundaries[1:]
		case repeats && lastLeap > twin:
			starts = append(starts, lastLeap)
		case repeats:
			starts = append(starts, i)
		}
		lastSeen[method.Selector] = i
	}
	return starts
}

// codeBoundaries gives the entries at which another category's code starts. A compiler lays a category's methods out
// in the order of its list, so that is where an address falls, or passes over another of the list's methods.
//
// A linker merges in link order or its reverse, with the class last. Where the parts lie in neither order, an order
// file or the folding of identical code has moved methods, and the addresses show nothing.
func codeBoundaries(methods []objc.Method) (boundaries []int) {
	sorted := make([]uint64, len(methods))
	for i, method := range methods {
		sorted[i] = method.IMP
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	partAddresses, previous := []uint64{methods[0].IMP}, 0
	for i, method := range methods {
		rank, _ := slices.BinarySearch(sorted, method.IMP)
		if i > 0 && rank != previous && rank != previous+1 {
			boundaries, partAddresses = append(boundaries, i), append(partAddresses, method.IMP)
		}
		previous = rank
	}
	categories := partAddresses[:len(partAddresses)-1]
	if slices.IsSorted(categories) || slices.IsSortedFunc(categories, func(a, b uint64) int { return cmp.Compare(b, a) }) {
		return boundaries
	}
	return nil
}
