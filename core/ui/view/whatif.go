package view

import (
	"slices"

	"catscan/core/draw/diagram"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/text"
)

// WhatIf is another order, as the Index of each OrderItem. An empty part is the real order.
type WhatIf struct {
	Categories []int `json:"categories" flag:"draw.categories" page:"url"`
	// Images is applied first, so the indexes of Categories follow from it.
	Images []int `json:"images" flag:"draw.images" page:"url"`
}

// Order is what a what-if can move, as it stands, and what that changes.
type Order struct {
	// Categories is oldest first, with merged ones cut apart. Images is in load order.
	Categories []OrderItem `json:"categories"`
	Images     []OrderItem `json:"images"`
	// Rows are the parts of those two lists within which an item can move.
	Rows []OrderRow `json:"rows"`
	// Fixed says why no category can move by itself, or why the unnamed parts of a merged list cannot. Failing
	// that, it warns where merging makes another category win than the last.
	Fixed   string `json:"fixed,omitempty"`
	Summary string `json:"summary"`
	// Changes holds the first maxChanges winners that change.
	Changes []WinnerChange `json:"changes"`
}

// OrderItem is a category or an image. Index is its place in the real order.
type OrderItem struct {
	Index  int    `json:"index"`
	Label  string `json:"label"`
	Detail string `json:"detail"`
	// Rival is set for one that defines the marked selector.
	Rival bool `json:"rival,omitempty"`
}

// WinnerChange is a selector that has another winner.
type WinnerChange struct {
	Class    string `json:"class"`
	Side     string `json:"side"`
	Selector string `json:"selector"`
	Text     string `json:"text"`
}

const maxChanges = 200

// reordering is the drawn class under one what-if.
type reordering struct {
	WhatIf
	class   *dyld.Class
	subject *diagram.Subject
	// movable are the categories that WhatIf.Categories indexes.
	movable []*objc.Category
	// relaunched holds every class under WhatIf.Images, by the real one.
	relaunched map[*dyld.Class]*dyld.Class
	orders     map[orderKey]*Order
}

// orderKey is what an Order depends on, besides its what-if.
type orderKey struct {
	language text.Language
	side     string
	selector string
}

// isDefinedBy reports whether a category defines the marked selector.
func (k orderKey) isDefinedBy(category *objc.Category) bool {
	return k.selector != "" && slices.ContainsFunc(objc.Sides[:], func(side objc.Side) bool {
		return diagram.SideName(side) == k.side &&
			slices.ContainsFunc(category.Methods[side].Entries(), func(m objc.Method) bool { return m.Selector == k.selector })
	})
}

func (d *ClassDiagram) reorder(whatIf WhatIf) (*reordering, error) {
	if r := d.last; r != nil && slices.Equal(r.Images, whatIf.Images) && slices.Equal(r.Categories, whatIf.Categories) {
		return r, nil
	}
	r := &reordering{
		WhatIf: WhatIf{Images: slices.Clone(whatIf.Images), Categories: slices.Clone(whatIf.Categories)},
		class:  d.class, subject: d.Subject, orders: map[orderKey]*Order{},
	}
	images, err := permute(d.result.Process.Launched(), r.Images, "images")
	if err != nil {
		return nil, err
	}
	if !slices.IsSorted(r.Images) {
		r.relaunched = d.result.Process.WithImages(images)
		if class := r.relaunched[d.class]; class != nil {
			r.class = class
		}
		r.subject = d.Subject.WhatIf(r.class, images)
	}
	unmerged := r.subject.Unmerged()
	r.movable = unmerged.Categories
	categories, err := permute(r.movable, r.Categories, "categories")
	if err != nil {
		return nil, err
	}
	for i, category := range categories {
		if category.Image.Container() != r.movable[i].Image.Container() {
			return nil, text.New("whatif.acrossImages", "category", category.Name, "image", category.Image.Container().Name())
		}
	}
	if !slices.IsSorted(r.Categories) {
		r.class = unmerged.WithCategories(categories)
		r.subject = d.Subject.WhatIf(r.class, images)
	}
	d.last = r
	return r, nil
}

// permute puts items in an order, which is empty or holds each index once.
func permute[T any](items []T, order []int, option string) ([]T, error) {
	if len(order) == 0 {
		return items, nil
	}
	if !slices.Equal(slices.Sorted(slices.Values(order)), indexes(nil, len(items))) {
		return nil, text.New("whatif.badOrder", "option", option, "count", len(items))
	}
	permuted := make([]T, len(items))
	for i, index := range order {
		permuted[i] = items[index]
	}
	return permuted, nil
}

// indexes gives an order, or the real one of so many items if it is empty.
func indexes(order []int, count int) []int {
	if len(order) == 0 {
		order = make([]int, count)
		for i := range order {
			order[i] = i
		}
	}
	return order
}

func (d *ClassDiagram) order(r *reordering, key orderKey) *Order {
	language := key.language
	order := &Order{Categories: []OrderItem{}, Images: []OrderItem{}, Changes: []WinnerChange{}}
	brought, hasRival := map[*objc.Image]int{}, map[*objc.Image]bool{}
	for _, index := range indexes(r.Categories, len(r.movable)) {
		category := r.movable[index]
		image, isRival := category.Image.Container(), key.isDefinedBy(category)
		brought[image]++
		hasRival[image] = hasRival[image] || isRival
		item := OrderItem{Index: index, Label: text.Printable(category.Name), Rival: isRival}
		if category.Image != image { // the row names the library, but not its member
			item.Detail = text.Printable(category.Image.Name())
		}
		order.Categories = append(order.Categories, item)
	}
	images := d.result.Process.Launched()
	for _, index := range indexes(r.Images, len(images)) {
		detail := text.New("whatif.imageDetail", "count", brought[images[index]])
		order.Images = append(order.Images, OrderItem{index, text.Printable(images[index].Name()), detail.In(language), hasRival[images[index]]})
	}
	order.Rows, order.Fixed = r.rows(images, language)
	order.putDecidingRowsFirst()

	count := 0
	add := func(before, after *dyld.Class) {
		for _, side := range objc.Sides {
			for _, change := range attach.ChangedWinners(before, after, side) {
				count++
				if count <= maxChanges {
					order.Changes = append(order.Changes, WinnerChange{
						Class: before.Name, Side: diagram.SideName(side), Selector: text.Printable(change.Selector),
						Text: d.Subject.Describe(before.Name, change).In(language),
					})
				}
			}
		}
	}
	summary := text.New("whatif.untouched")
	if len(order.Rows) == 0 {
		summary = text.New("whatif.nothingMoves")
	}
	if r.subject != d.Subject {
		add(d.class, r.class)
		for _, class := range d.result.Process.Classes {
			if after := r.relaunched[class]; after != nil && class != d.class && !slices.Equal(class.Categories, after.Categories) {
				add(class, after)
			}
		}
		summary = text.New("whatif.changed", "count", count)
		if count == 0 {
			summary = text.New("whatif.same")
		}
	}
	order.Summary = summary.In(language)
	return order
}
