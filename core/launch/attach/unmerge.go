package attach

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Owners holds the true owner of each entry of some method lists.
type Owners map[*objc.MethodList][]objc.Owner

// Part is a stretch of a list, from Start up to End, that one owner wrote.
type Part struct {
	Start, End int
	Owner      objc.Owner
	// copy counts the runs just before this one that only their repeated selectors tell from it.
	copy int
}

// Parts cuts a merged list where its owner changes. It gives nil for a list
// that was not merged, or where nothing tells.
func (o Owners) Parts(list List) []Part {
	var runs []Part
	for i, owner := range o[list.MethodList] {
		run, last := Part{Start: i, End: i + 1, Owner: owner}, len(runs)-1
		if last >= 0 && sameOwner(runs[last].Owner, owner) {
			if owner.Category == "" || list.Methods[i].Selector != list.Methods[runs[last].Start].Selector {
				runs[last].End++
				continue
			}
			run.copy = runs[last].copy + 1 // one category, linked again
		}
		runs = append(runs, run)
	}
	// A Swift extension's owner is its module, while its category is Module1.
	if len(runs) == 1 && strings.TrimRight(list.Name(), "0123456789") == runs[0].Owner.Category {
		return nil
	}
	named := 0
	for _, run := range runs {
		if run.Owner.Known && run.Owner.Category != "" {
			if named++; run.Owner.Category != list.Name() || named > 1 && (run.Owner.Object != "" || run.copy > 0) {
				return runs
			}
		}
	}
	return nil
}

func sameOwner(a, b objc.Owner) bool {
	return a.Known == b.Known && a.Category == b.Category && (a.Category == "" || a.Object == b.Object)
}

// unmergedCategory is a category as it was before linking.
type unmergedCategory struct {
	*objc.Category
	// holder is the merged category that it was cut from, nil for the class, or itself.
	holder *objc.Category
}

// Unmerge gives the class as if the linker had merged nothing: each run is a
// category again, with no address. images is in load order. The new lists'
// owners are added to o. A class with no merged list is returned as it is.
func (o Owners) Unmerge(class *dyld.Class, images []*objc.Image) *dyld.Class {
	unmerged, changed := *class, false
	parts := make([]unmergedCategory, 0, len(class.Categories))
	for _, category := range class.Categories {
		rest, cut := o.cut(category.Lists, category, category.Image)
		if cut == nil {
			parts = append(parts, unmergedCategory{Category: category, holder: category})
			continue
		}
		changed = true
		if rest.MethodCount() > 0 {
			cut = slices.Insert(cut, 0, unmergedCategory{Category: &objc.Category{Name: category.Name, Image: category.Image, Lists: rest}, holder: category})
		} else {
			cut[0].Properties, cut[0].Protocols = rest.Properties, rest.Protocols
		}
		parts = append(parts, cut...)
	}
	if class.Def != nil {
		def := *class.Def
		var cut []unmergedCategory
		if def.Lists, cut = o.cut(def.Lists, nil, def.Image); cut != nil {
			unmerged.Def, changed = &def, true
			earlier := images[slices.Index(images, def.Image.Container())+1:]
			at := 0
			for at < len(parts) && parts[at].Image != def.Image && slices.Contains(earlier, parts[at].Image.Container()) {
				at++
			}
			parts = slices.Insert(parts, at, cut...)
		}
	}
	if !changed {
		return class
	}
	unmerged.Categories = make([]*objc.Category, 0, len(parts))
	for len(parts) > 0 {
		n := 1
		for n < len(parts) && parts[n].Image == parts[0].Image {
			n++
		}
		for _, part := range linkOrder(parts[:n]) {
			unmerged.Categories = append(unmerged.Categories, part.Category)
		}
		parts = parts[n:]
	}
	return &unmerged
}

// cut takes every named category out of a holder's lists, last run first.
func (o Owners) cut(lists objc.Lists, holder *objc.Category, image *objc.Image) (rest objc.Lists, parts []unmergedCategory) {
	var runs [2][]Part
	for side, list := range lists.Methods {
		runs[side] = o.Parts(List{MethodList: list, Category: holder})
	}
	if runs[objc.Instance] == nil && runs[objc.Meta] == nil {
		return lists, nil
	}
	rest = lists
	byOwner := map[[3]string]*objc.Lists{}
	for side, list := range lists.Methods {
		if runs[side] == nil && list != nil {
			if holder == nil || len(o[list]) == 0 {
				continue
			}
			runs[side] = []Part{{End: len(list.Methods), Owner: o[list][0]}}
		}
		rest.Methods[side] = nil
		for _, run := range runs[side] {
			to := &rest
			if run.Owner.Known && run.Owner.Category != "" {
				key := [3]string{run.Owner.Category, run.Owner.Object, strconv.Itoa(run.copy)}
				if byOwner[key] == nil {
					category := &objc.Category{Name: run.Owner.Category, Image: image}
					byOwner[key] = &category.Lists
					parts = append(parts, unmergedCategory{Category: category, holder: holder})
				}
				to = byOwner[key]
			}
			if to.Methods[side] == nil {
				to.Methods[side] = &objc.MethodList{Relative: list.Relative}
			}
			piece := to.Methods[side]
			piece.Methods = append(piece.Methods, list.Methods[run.Start:run.End]...)
			o[piece] = append(o[piece], o[list][run.Start:run.End]...)
		}
	}
	slices.Reverse(parts)
	return rest, parts
}

// linkOrder recovers the order in which one image's categories were linked.
// Linkers merge in different directions, but all lay code out in link order.
// An order file breaks that: where addresses contradict the lists, the lists stand.
func linkOrder(parts []unmergedCategory) []unmergedCategory {
	type placed struct {
		unmergedCategory
		code uint64
	}
	sorted := make([]placed, len(parts))
	var previous, previousWhole uint64
	direction := 0
	for i, p := range parts {
		code := lastCode(p.Category)
		switch {
		case code == 0:
			code = previous
		case p.Category == p.holder && code < previousWhole:
			return parts
		case p.Category == p.holder:
			previousWhole = code
		case i > 0 && parts[i-1].holder == p.holder && p.Methods[objc.Instance] != nil && parts[i-1].Methods[objc.Instance] != nil:
			step := cmp.Compare(code, previous)
			if step*direction < 0 {
				return parts
			}
			direction = step
		}
		sorted[i], previous = placed{p, code}, code
	}
	slices.SortStableFunc(sorted, func(a, b placed) int { return cmp.Compare(a.code, b.code) })
	for i := range sorted {
		parts[i] = sorted[i].unmergedCategory
	}
	return parts
}

// lastCode is the highest IMP, which folding identical functions is least likely to have moved.
func lastCode(category *objc.Category) uint64 {
	var last uint64
	for _, list := range category.Methods {
		for _, method := range list.Entries() {
			last = max(last, method.IMP)
		}
	}
	return last
}
