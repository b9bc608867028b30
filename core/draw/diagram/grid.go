package diagram

import (
	"maps"
	"slices"
	"strconv"

	"catscan/core/draw/svg"
	"catscan/core/launch/attach"
)

const (
	labelWidth = 136
	// wideFrom is the least width that has room for labels beside the rows.
	wideFrom = 560

	offsetHeight, cellHeight, arrowHeight = 15, 36, 13

	// Only rivals squeeze a slot below narrowSlot. Below namedSlot they get letters for names, below letterSlot those
	// are small, and at leastSlot the rivals fold.
	leastSlot, letterSlot, namedSlot, narrowSlot, widestSlot = 8, 16, 44, 72, 156
	// A leastFold is just a line, a thinFold has no room for its count, and a fold has room for a word from wordyFold on.
	leastFold, thinFold, wordyFold, widestFold = 1, 7, 42, 84
)

// column is one slot, or a fold of the slots from first up to end.
type column struct {
	first, end int
	x, w       int
	folded     bool
}

// arrangement says where the lists of a call are in a row.
type arrangement uint8

const (
	// afterMove has the added lists first, and then the old ones.
	afterMove arrangement = iota
	// beforeMove has the old lists first, and then the room for the added ones.
	beforeMove
	// asFound has the added lists only, in the order in which they were found.
	asFound
)

// grid places the slots of a call. A list has a slot of its own in every row or in none, so folds move with their lists.
type grid struct {
	area svg.Box
	wide bool
	// countField and padding are the array's header. padding has no width on 32 bits.
	countField, padding svg.Box
	columns             [asFound + 1][]column
	// labels holds each line of the labels in view, which must stay distinct when they are shortened.
	labels []string
	// letters holds, by index of Lists, the letters that stand for the rivals where slots have no room for names.
	letters map[int]string
}

// newGrid lays out the header and the slots of the track's call across an area.
func newGrid(t *track, area svg.Box) grid {
	g := grid{area: area, wide: area.W >= wideFrom}
	total := t.call.Total()
	g.countField = svg.Box{X: area.X, W: max(36, svg.NameFont.Width(t.count(total))+6)}
	roomySlot, padWidth := narrowSlot+4, 16
	if g.wide {
		g.countField = svg.Box{X: area.X + labelWidth, W: max(g.countField.W, 40)}
		roomySlot, padWidth = min(max((area.W-200)/5, 90), 128), 26
	}
	g.padding = svg.Box{X: g.countField.Right()}
	if t.pointerSize == 8 {
		g.padding.W = padWidth
	}
	room, tightFold := area.Right()-g.padding.Right(), svg.NumberFont.Width("×"+strconv.Itoa(total))+3

	shown := pickSlots(t, room, roomySlot, tightFold)
	if total == 0 {
		shown[0], total = true, 1
	}
	columns := columnsFor(shown, t.call.Added, total)
	folds, foldWidth := len(columns)-len(shown), 0
	if folds > 0 {
		foldWidth = max((room-len(shown)*(roomySlot+24))/folds, min(wordyFold, (room-len(shown)*narrowSlot)/folds))
		foldWidth = max(min(foldWidth, widestFold), tightFold)
	}
	slotWidth := func() int { return min(widestSlot, (room-folds*foldWidth)/len(shown)) }
	if t.isTooTightForNames(slotWidth()) {
		foldWidth = thinFold
	}
	if t.isTooTightForNames(slotWidth()) {
		g.letters = t.rivalLetters()
	}
	if slotWidth() < letterSlot {
		foldWidth = leastFold
	}
	for i := range columns {
		columns[i].w = slotWidth()
		if columns[i].folded {
			columns[i].w = foldWidth
		}
	}
	g.arrange(columns, t.call)
	for _, slot := range append(slices.Sorted(maps.Keys(shown)), t.call.Added) { // the last is left as a stale copy
		if slot < t.call.Total() {
			named := t.slotLabel(t.Lists[t.listAt(slot)])
			g.labels = append(g.labels, named.source, named.name, named.String())
		}
	}
	return g
}

// isTooTightForNames reports whether slots of a width would leave too little of the rivals' names to read.
func (t *track) isTooTightForNames(width int) bool {
	rivals := t.rivalSlots()
	isCut := func(slot int) bool {
		return smallNameFont.Width(t.slotLabel(t.Lists[t.listAt(slot)]).name) > 2*(width-6)
	}
	return len(rivals) > 1 && (width < namedSlot || width < narrowSlot && len(rivals) > roomyCards && slices.ContainsFunc(rivals, isCut))
}

// arrange places columns, which are numbered as after the call, in each arrangement.
func (g *grid) arrange(columns []column, call attach.Call) {
	var old, room []column
	for _, c := range columns {
		before, found := c, c
		if c.first >= call.Added {
			before.first, before.end = c.first-call.Added, c.end-call.Added
			old = append(old, before)
			continue
		}
		before.first, before.end = c.first+call.Old, c.end+call.Old
		found.first, found.end = call.Added-c.end, call.Added-c.first
		room, g.columns[asFound] = append(room, before), append(g.columns[asFound], found)
	}
	slices.Reverse(g.columns[asFound])
	g.columns[afterMove], g.columns[beforeMove] = columns, append(old, room...)
	for _, row := range g.columns {
		x := g.padding.Right()
		for i := range row {
			row[i].x = x
			x += row[i].w
		}
	}
}

// columnsFor gives a column for each slot shown and for each gap between two. No fold holds both added and old lists.
func columnsFor(shown map[int]bool, added, total int) []column {
	var columns []column
	next := 0
	for _, slot := range append(slices.Sorted(maps.Keys(shown)), total) {
		for _, end := range []int{min(added, slot), slot} {
			if end > next {
				columns, next = append(columns, column{first: next, end: end, folded: true}), end
			}
		}
		if slot < total {
			columns, next = append(columns, column{first: slot, end: slot + 1}), slot+1
		}
	}
	return columns
}

// letterOf gives the letter of a rival, by its index in Lists, if the grid uses letters.
func (g grid) letterOf(list int) string { return g.letters[list] }

func (g grid) columnOf(row arrangement, slot int) column {
	return g.columns[row][slices.IndexFunc(g.columns[row], func(c column) bool { return slot < c.end })]
}

// cell is the column's box in a row whose cells start at y.
func (c column) cell(y int) svg.Box { return svg.NewBox(c.x, y, c.w, cellHeight) }

func first[T any](items []T, n int) []T { return items[:min(n, len(items))] }
