package attach

import (
	"cmp"
	"slices"
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// This file infers from addresses where the parts of a merged list start.

// neighbourhood finds the code of other classes that lies among one class's.
type neighbourhood struct {
	own map[*objc.MethodList]bool
	// spans holds, by image, the lowest and the highest IMP of the class.
	spans  map[*objc.Image][2]uint64
	others map[*objc.Image][]uint64
}

func (u Unmerger) neighbourhoodOf(class *dyld.Class) neighbourhood {
	n := neighbourhood{map[*objc.MethodList]bool{}, map[*objc.Image][2]uint64{}, map[*objc.Image][]uint64{}}
	for _, list := range slices.Concat(SearchOrder(class, objc.Instance), SearchOrder(class, objc.Meta)) {
		n.own[list.MethodList] = true
		if cut := u.Cuts[list.MethodList]; cut != nil {
			n.own[cut.From.MethodList] = true
		}
		span := n.spans[list.Image]
		for _, method := range list.Methods {
			span = [2]uint64{min(cmp.Or(span[0], method.IMP), method.IMP), max(span[1], method.IMP)}
		}
		n.spans[list.Image] = span
	}
	return n
}

// othersIn gives the sorted IMPs of other classes that lie among the class's own in an image.
func (n neighbourhood) othersIn(image *objc.Image) []uint64 {
	imps, done := n.others[image]
	if done || image == nil {
		return imps
	}
	span := n.spans[image]
	add := func(lists *objc.Lists) {
		for _, list := range lists.Methods {
			if n.own[list] {
				continue
			}
			for _, method := range list.Entries() {
				if method.IMP >= span[0] && method.IMP <= span[1] {
					imps = append(imps, method.IMP)
				}
			}
		}
	}
	for _, class := range image.Classes {
		add(&class.Lists)
	}
	for _, category := range image.Categories {
		add(&category.Lists)
	}
	slices.Sort(imps)
	n.others[image] = imps
	return imps
}

// leap is a distance between two IMPs that is more likely to span other code than one long method.
const leap = 4096

// inferStarts gives the index at which each part of a list that is known to be merged starts. No part has a selector twice.
func inferStarts(methods []objc.Method, others []uint64) []int {
	boundaries := codeBoundaries(methods, others)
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

// suggestedStarts is inferStarts for a list that nothing proves to be merged. It gives nil if the addresses show no
// boundary, or if one may come of a method that was folded into another class's identical code.
func suggestedStarts(methods []objc.Method, others []uint64) []int {
	starts := append([]int{0}, codeBoundaries(methods, others)...)
	isFolded := func(start int) bool {
		_, shared := slices.BinarySearch(others, methods[start].IMP)
		return shared
	}
	if len(starts) == 1 || slices.ContainsFunc(starts, isFolded) {
		return nil
	}
	return starts
}

// stretch is the lowest and the highest IMP of adjacent entries.
type stretch struct{ low, high uint64 }

// codeBoundaries gives the entries at which another category's code starts. A compiler lays a category's methods out
// together and in the order of its list. So that is where an address falls, or passes over another of the list's
// methods or over one of the others, which are sorted.
func codeBoundaries(methods []objc.Method, others []uint64) (boundaries []int) {
	// A compiler puts these two in one place in the list, and in another in the code.
	isGenerated := func(method objc.Method) bool { return strings.HasPrefix(method.Selector, ".cxx_") }
	sorted := make([]uint64, 0, len(methods))
	for _, method := range methods {
		if !isGenerated(method) {
			sorted = append(sorted, method.IMP)
		}
	}
	slices.Sort(sorted)
	follows := func(s stretch, imp uint64) bool {
		return imp >= s.high && !hasBetween(sorted, s.high, imp) && !hasBetween(others, s.high, imp)
	}
	isFarAfter := func(s stretch, imp uint64) bool { return s.high == sorted[len(sorted)-1] && s.low >= imp+leap }
	var stretches []stretch
	for i, method := range methods {
		last := len(stretches) - 1
		switch {
		case isGenerated(method):
		case last < 0:
			stretches = append(stretches, stretch{method.IMP, method.IMP})
		case follows(stretches[last], method.IMP):
			stretches[last].high = method.IMP
		case last > 0 && follows(stretches[last-1], method.IMP) && isFarAfter(stretches[last], method.IMP):
			// The code goes on where it left off. Apple's linker moves a method that seldom runs to the end of the section.
			stretches, boundaries = stretches[:last], boundaries[:last-1]
			stretches[last-1].high = method.IMP
		default:
			stretches, boundaries = append(stretches, stretch{method.IMP, method.IMP}), append(boundaries, i)
		}
	}
	if len(boundaries) == 0 || !inMergeOrder(stretches) {
		return nil
	}
	return boundaries
}

// hasBetween reports whether a sorted slice has a value above low and below high.
func hasBetween(sorted []uint64, low, high uint64) bool {
	next, _ := slices.BinarySearch(sorted, low+1)
	return next < len(sorted) && sorted[next] < high
}

// inMergeOrder reports whether stretches lie as a linker merges: in link order or its reverse, with the class last.
// Where they do not, an order file or the folding of identical code has moved methods, and the addresses show nothing.
func inMergeOrder(stretches []stretch) bool {
	categories := stretches[:len(stretches)-1]
	return slices.IsSortedFunc(categories, func(a, b stretch) int { return cmp.Compare(a.low, b.low) }) ||
		slices.IsSortedFunc(categories, func(a, b stretch) int { return cmp.Compare(b.low, a.low) })
}
