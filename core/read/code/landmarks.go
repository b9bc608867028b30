package code

import (
	"cmp"
	"fmt"
	"slices"

	"catscan/core/objc"
)

// FindLandmarks describes the surroundings of some functions of one image, which have one fingerprint and variables or tables of their own.
// A linker keeps an object's functions together. So each keeps its landmarks while other code comes and goes,
// and if two change places, they trade some.
func FindLandmarks(twins []Function) [][]string {
	starts, data := map[uint64]bool{}, ownData(twins)
	for _, twin := range twins {
		starts[twin.address] = true
	}
	candidates, holders := make([][][]string, len(twins)), map[string]int{}
	for i, twin := range twins {
		candidates[i] = slices.Concat(twin.neighbours(false, starts, data[i]), twin.neighbours(true, starts, data[i]))
		for _, landmark := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(candidates[i]...)))) {
			holders[landmark]++
		}
	}
	landmarks, order := make([][]string, len(twins)), make([]int, len(twins))
	for i := range twins {
		order[i] = i
		for _, nearestFirst := range candidates[i] {
			if at := slices.IndexFunc(nearestFirst, func(landmark string) bool { return holders[landmark] == 1 }); at >= 0 {
				landmarks[i] = append(landmarks[i], nearestFirst[at])
			}
		}
	}
	// Variables that another object defines stay in their order when their users change places.
	lowest := func(i int) uint64 {
		if len(data[i]) == 0 {
			return twins[i].address
		}
		return data[i][0].address
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lowest(a), lowest(b)) })
	for place, i := range order {
		landmarks[i] = append(landmarks[i], fmt.Sprint("data ", place))
	}
	return landmarks
}

// neighbours gives two lists: the functions on one side, up to the next twin, and how the nearest of them use the function's own data.
func (f Function) neighbours(after bool, twins map[uint64]bool, data []*node) [][]string {
	const maxNeighbours, maxUsers = 64, 4
	var names, uses []string
	start, end, _ := f.reader.file.FindFunction(f.address)
	for len(names) < maxNeighbours {
		next, ok := start-1, false
		if after {
			next = end
		}
		start, end, ok = f.reader.file.FindFunction(next)
		if !ok || twins[start] {
			break
		}
		neighbour := Function{f.reader.nodeAt(nodeKey{address: start}, 0)}
		names = append(names, fmt.Sprint(after, " ", neighbour.name()))
		if len(names) <= maxUsers {
			neighbour.read()
			if at := slices.IndexFunc(neighbour.children, func(n *node) bool { return n.isAmong(data) }); at >= 0 {
				uses = append(uses, fmt.Sprint(names[len(names)-1], " uses ", at))
			}
		}
	}
	return [][]string{names, uses}
}

func (n *node) isAmong(nodes []*node) bool {
	return slices.ContainsFunc(nodes, func(other *node) bool { return other.reader == n.reader && other.address == n.address })
}

// name is that of the function's method, or else its fingerprint.
func (f Function) name() string {
	r := f.reader
	if r.names == nil {
		r.names = map[uint64]string{}
		for _, class := range r.image.Classes {
			r.nameMethods(class.Name, &class.Lists)
		}
		for _, category := range r.image.Categories {
			r.nameMethods(category.Class.Name, &category.Lists)
		}
	}
	name, known := r.names[f.address]
	if !known {
		name = f.Fingerprint()
		r.names[f.address] = name
	}
	return name
}

func (r *Reader) nameMethods(class string, lists *objc.Lists) {
	for _, side := range objc.Sides {
		for _, method := range lists.Methods[side].Entries() {
			// Folded methods get one of their names, whatever the order of their lists.
			address := r.file.CodeAddress(method.IMP) + r.file.Slide()
			r.names[address] = max(r.names[address], objc.MethodName(side, class, "", method.Selector))
		}
	}
}
