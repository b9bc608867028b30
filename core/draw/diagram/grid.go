package diagram

import (
	"maps"
	"slices"

	"catscan/core/draw/svg"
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
	area svg.Box
	wide bool
	// countField and padding are the array's header. padding has no width on 32 bits.
	countField, padding svg.Box
	columns             []column
}

// newGrid lays out the header and the slots of the track's call across an area.
func newGrid(t *track, area svg.Box) grid {
	g := grid{area: area, wide: area.W >= wideFrom}
	total := t.call.Total()
	g.countField = svg.Box{X: area.X, W: max(36, svg.NameFont.Width(t.count(total))+6)}
	narrowest, widest, padWidth := 76, 156, 16
	if g.wide {
		g.countField = svg.Box{X: area.X + labelWidth, W: max(g.countField.W, 52)}
		narrowest, padWidth = min(max((area.W-300)/5, 80), 128), 28
	}
	g.padding = svg.Box{X: g.countField.Right()}
	if t.pointerSize == 8 {
		g.padding.W = padWidth
	}
	room, foldWidth := area.Right()-g.padding.Right(), max(36, svg.NumberFont.Width("×"+t.count(total))+4)

	shown := pickSlots(t, room, narrowest, foldWidth)
	if total == 0 {
		shown[0], total = true, 1
	}

	g.columns = columnsFor(shown, total)
	slotWidth := min(widest, (room-(len(g.columns)-len(shown))*foldWidth)/len(shown))
	x := g.padding.Right()
	for i := range g.columns {
		c := &g.columns[i]
		c.x, c.w = x, slotWidth
		if c.folded {
			c.w = foldWidth
		}
		x += c.w
	}
	return g
}

// columnsFor gives a column for each slot shown and for each gap between two.
func columnsFor(shown map[int]bool, total int) []column {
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
func (c column) cell(y int) svg.Box { return svg.NewBox(c.x, y, c.w, cellHeight) }

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }
