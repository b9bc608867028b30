package code

import (
	"cmp"
	"fmt"
	"slices"
)

// FindLandmarks describes the surroundings of some functions of one image, which have one fingerprint and variables or tables of their own.
// A linker keeps an object's functions together. So each keeps its landmarks while other code comes and goes,
// and if two change places, they trade some.
//
// given holds further candidates for each: lists with the nearest first, from which the first that it alone has is taken.
func FindLandmarks(twins []Function, given [][][]string) [][]string {
	starts, data := map[uint64]bool{}, ownData(twins)
	for _, twin := range twins {
		starts[twin.address] = true
	}
	candidates, holders := make([][][]string, len(twins)), map[string]int{}
	for i, twin := range twins {
		candidates[i] = slices.Concat(given[i], twin.neighbours(false, starts, data[i]), twin.neighbours(true, starts, data[i]))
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
		next := start - 1
		if after {
			next = end
		}
		var ok bool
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
