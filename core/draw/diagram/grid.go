package diagram

import (
	"maps"
	"slices"
)

const (
	labelWidth = 150
	// wideFrom is the least width that has room for labels beside the rows.
	wideFrom = 560

	offsetHeight, cellHeight, arrowHeight = 15, 38, 17
)

// column is one slot, or a fold of the slots from first up to end.
type column struct {
	first, end int
	x, w       int
	folded     bool
}

// grid places the slots of a call, the same in each of its rows.
type grid struct {
	area box
	wide bool
	// count and pad are the array's header. pad has no width on 32 bits.
	count, pad box
	columns    []column
}

// newGrid shows as many slots as fit: the ends, the seam between added and
// old lists, the marked selector's, and then from the front.
func (d *drawing) newGrid(t *track, area box) grid {
	g := grid{area: area, wide: area.w >= wideFrom}
	total, added := t.call.Total(), t.call.Added
	g.count = box{x: area.x, w: max(36, nameFont.width(t.count(total))+6)}
	narrowest, widest, padWidth := 76, 156, 16
	if g.wide {
		g.count = box{x: area.x + labelWidth, w: max(g.count.w, 52)}
		narrowest, padWidth = min(max((area.w-300)/5, 80), 128), 28
	}
	g.pad = box{x: g.count.right()}
	if d.word == 8 {
		g.pad.w = padWidth
	}
	room, foldWidth := area.right()-g.pad.right(), max(36, numberFont.width("×"+t.count(total))+4)

	wanted := []int{0, total - 1, t.call.Old - 1, added, added - 1, 1}
	for _, at := range first(t.places(d.Selector), 4) {
		wanted = append(wanted, t.slotOf(at.list))
	}
	for slot := range min(total, room/narrowest) {
		wanted = append(wanted, slot)
	}
	shown := map[int]bool{}
	for _, slot := range wanted {
		if slot < 0 || slot >= total || shown[slot] {
			continue
		}
		shown[slot] = true
		folds := len(fold(shown, total)) - len(shown)
		if len(shown) > 2 && total*narrowest > room && len(shown)*narrowest+folds*foldWidth > room {
			delete(shown, slot)
		}
	}
	if total == 0 {
		shown[0], total = true, 1
	}

	g.columns = fold(shown, total)
	slotWidth := min(widest, (room-(len(g.columns)-len(shown))*foldWidth)/len(shown))
	x := g.pad.right()
	for i := range g.columns {
		c := &g.columns[i]
		if c.x, c.w = x, slotWidth; c.folded {
			c.w = foldWidth
		}
		x += c.w
	}
	return g
}

// fold gives a column for each slot shown and for each gap between two.
func fold(shown map[int]bool, total int) []column {
	var columns []column
	next := 0
	for _, slot := range slices.Sorted(maps.Keys(shown)) {
		if slot > next {
			columns = append(columns, column{first: next, end: slot, folded: true})
		}
		columns = append(columns, column{first: slot, end: slot + 1})
		next = slot + 1
	}
	if next < total {
		columns = append(columns, column{first: next, end: total, folded: true})
	}
	return columns
}

func (g grid) columnOf(slot int) column {
	return g.columns[slices.IndexFunc(g.columns, func(c column) bool { return slot < c.end })]
}

// cell is the column's box in a row whose cells start at y.
func (c column) cell(y int) box { return box{c.x, y, c.w, cellHeight} }

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }
