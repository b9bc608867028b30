package view

import (
	"slices"

	"catscan/core/objc"
	"catscan/core/text"
)

// OrderRow is a run of Order.Categories or Order.Images whose order a linker could change.
type OrderRow struct {
	// List is "categories" or "images".
	List  string `json:"list"`
	Label string `json:"label"`
	Start int    `json:"start"`
	End   int    `json:"end"`
	// LastWins says which end of the row the runtime searches first.
	LastWins bool `json:"lastWins,omitempty"`
}

// run is the places of neighbours that have something in common.
type run struct{ start, end int }

// runsOf gives each run of two or more items with the same key.
func runsOf[T any, K comparable](items []T, key func(T) K) (runs []run) {
	for start, end := 0, 1; start < len(items); end++ {
		if end == len(items) || key(items[end]) != key(items[start]) {
			if end-start > 1 {
				runs = append(runs, run{start, end})
			}
			start = end
		}
	}
	return runs
}

// rows says what can move: a category among those of its own image, and a library among those of its kind. The
// executable is always loaded first. images is in the real order. fixed is Order.Fixed.
func (r *reordering) rows(images []*objc.Image, language text.Language) (rows []OrderRow, fixed string) {
	imageOf := func(category *objc.Category) *objc.Image { return category.Image.Container() }
	spansImages := len(r.movable) > 0 && imageOf(r.movable[0]) != imageOf(r.movable[len(r.movable)-1])

	var ofCategories, ofImages []OrderRow
	for _, run := range runsOf(r.movable, imageOf) {
		label := text.New("whatif.categories")
		if len(images) > 1 {
			label = text.New("whatif.categoriesIn", "image", imageOf(r.movable[run.start]).Name())
		}
		ofCategories = append(ofCategories, OrderRow{"categories", label.In(language), run.start, run.end, true})
	}
	kindOf := func(image *objc.Image) [2]bool { return [2]bool{image.Kind == objc.Executable, image.Kind.Static()} }
	for _, run := range runsOf(images, kindOf) {
		label, static := text.New("whatif.images"), images[run.start].Kind.Static()
		if static {
			label = text.New("whatif.staticLibraries")
		} else if images[0].Kind == objc.Executable {
			label = text.New("whatif.imagesAfter", "executable", images[0].Name())
		}
		ofImages = append(ofImages, OrderRow{"images", label.In(language), run.start, run.end, static})
	}

	if len(ofCategories) == 0 || r.subject.HasUnnamedParts() {
		fixed = r.whyFixed(spansImages, images[0]).In(language)
	} else if r.subject.MergingChangesAWinner() {
		fixed = text.New("whatif.asUnmerged").In(language)
	}
	if spansImages { // then the order of the images comes before any other
		return slices.Concat(ofImages, ofCategories), fixed
	}
	return slices.Concat(ofCategories, ofImages), fixed
}

func (r *reordering) whyFixed(spansImages bool, first *objc.Image) text.Message {
	class := r.subject.Unmerged()
	switch {
	case r.subject.HasUnnamedParts():
		return text.New("whatif.fixedMerged", "class", class.Name)
	case spansImages && first.Kind == objc.Executable:
		return text.New("whatif.fixedApartInApp", "class", class.Name, "executable", first.Name())
	case spansImages:
		return text.New("whatif.fixedApart", "class", class.Name)
	case len(r.movable) == 0:
		return text.New("whatif.fixedNone", "class", class.Name)
	default:
		return text.New("whatif.fixedOne", "class", class.Name)
	}
}

// putDecidingRowsFirst moves to the top the rows that hold two rivals, since a panel has room for few rows.
func (o *Order) putDecidingRowsFirst() {
	var deciding, others []OrderRow
	for _, row := range o.Rows {
		items := o.Categories
		if row.List == "images" {
			items = o.Images
		}
		if rivals := slices.DeleteFunc(slices.Clone(items[row.Start:row.End]), func(item OrderItem) bool { return !item.Rival }); len(rivals) > 1 {
			deciding = append(deciding, row)
		} else {
			others = append(others, row)
		}
	}
	o.Rows = slices.Concat(deciding, others)
}
