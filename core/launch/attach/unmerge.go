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
	// copy is 0, or counts up where the same category was linked again, which shows as a repeated selector.
	copy int
}

// Parts cuts a merged list where its owner changes. It gives nil for a list
// that was not merged, or where nothing tells.
func (o Owners) Parts(list List) []Part {
	var parts []Part
	for i, owner := range o[list.MethodList] {
		part, last := Part{Start: i, End: i + 1, Owner: owner}, len(parts)-1
		if last >= 0 && sameOwner(parts[last].Owner, owner) {
			if owner.Category == "" || list.Methods[i].Selector != list.Methods[parts[last].Start].Selector {
				parts[last].End++
				continue
			}
			part.copy = parts[last].copy + 1 // one category, linked again
		}
		parts = append(parts, part)
	}
	// A Swift extension's owner is its module, while its category is Module1.
	if len(parts) == 1 && strings.TrimRight(list.Name(), "0123456789") == parts[0].Owner.Category {
		return nil
	}
	named := 0
	for _, part := range parts {
		if part.Owner.Known && part.Owner.Category != "" {
			named++
			if part.Owner.Category != list.Name() || named > 1 && (part.Owner.Object != "" || part.copy > 0) {
				return parts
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

// Cut says where the entries of a list are on disk, if the list was cut from a merged one.
type Cut struct {
	From List
	// Indexes holds the index in From of each entry.
	Indexes []int
	// Unnamed numbers the parts that were cut by inference, from 1 in search order. It is 0 where owners show the cut.
	Unnamed int
	// Unproven is set where only the addresses of its code suggest that From was merged.
	Unproven bool
}

// Unmerger cuts merged lists apart. It adds the lists that it makes to both of its maps.
type Unmerger struct {
	Owners Owners
	Cuts   map[*objc.MethodList]*Cut
}

// NewUnmerger starts with the owners of the lists on disk.
func NewUnmerger(owners Owners) Unmerger { return Unmerger{owners, map[*objc.MethodList]*Cut{}} }

// appendPart adds the entries of a list from start up to end to a new list.
func (u Unmerger) appendPart(to *objc.MethodList, from List, start, end int) {
	to.Methods = append(to.Methods, from.Methods[start:end]...)
	if owners := u.Owners[from.MethodList]; owners != nil {
		u.Owners[to] = append(u.Owners[to], owners[start:end]...)
	}
	if u.Cuts[to] == nil {
		u.Cuts[to] = &Cut{From: from}
	}
	cut := u.Cuts[to]
	if earlier := u.Cuts[from.MethodList]; earlier != nil {
		cut.From, cut.Indexes = earlier.From, append(cut.Indexes, earlier.Indexes[start:end]...)
		return
	}
	for index := start; index < end; index++ {
		cut.Indexes = append(cut.Indexes, index)
	}
}

// Unmerge gives the class as if the linker had merged nothing: each part whose owner is known is a category again,
// with no address. images is in load order. A class with no such part is returned as it is.
func (u Unmerger) Unmerge(class *dyld.Class, images []*objc.Image) *dyld.Class {
	unmerged, changed := *class, false
	categories := make([]unmergedCategory, 0, len(class.Categories))
	for _, category := range class.Categories {
		rest, cut := u.cut(category.Lists, category, category.Image)
		if cut == nil {
			categories = append(categories, unmergedCategory{Category: category, holder: category})
			continue
		}
		changed = true
		if rest.MethodCount() > 0 {
			cut = slices.Insert(cut, 0, unmergedCategory{Category: &objc.Category{Name: category.Name, Image: category.Image, Lists: rest}, holder: category})
		} else {
			cut[0].Properties, cut[0].Protocols = rest.Properties, rest.Protocols
		}
		categories = append(categories, cut...)
	}
	if class.Def != nil {
		def := *class.Def
		var cut []unmergedCategory
		def.Lists, cut = u.cut(def.Lists, nil, def.Image)
		if cut != nil {
			unmerged.Def, changed = &def, true
			attachedEarlier := images[slices.Index(images, def.Image.Container())+1:]
			at := 0
			for at < len(categories) && categories[at].Image != def.Image && slices.Contains(attachedEarlier, categories[at].Image.Container()) {
				at++
			}
			categories = slices.Insert(categories, at, cut...)
		}
	}
	if !changed {
		return class
	}
	unmerged.Categories = make([]*objc.Category, 0, len(categories))
	for len(categories) > 0 {
		n := 1
		for n < len(categories) && categories[n].Image == categories[0].Image {
			n++
		}
		for _, category := range linkOrder(categories[:n]) {
			unmerged.Categories = append(unmerged.Categories, category.Category)
		}
		categories = categories[n:]
	}
	return &unmerged
}

// cut takes every named category out of a holder's lists, last part first.
func (u Unmerger) cut(lists objc.Lists, holder *objc.Category, image *objc.Image) (rest objc.Lists, categories []unmergedCategory) {
	var parts [2][]Part
	for side, list := range lists.Methods {
		parts[side] = u.Owners.Parts(List{MethodList: list, Category: holder})
	}
	if parts[objc.Instance] == nil && parts[objc.Meta] == nil {
		return lists, nil
	}
	rest = lists
	byOwner := map[[3]string]*objc.Lists{}
	for side, list := range lists.Methods {
		if parts[side] == nil && list != nil {
			if holder == nil || len(u.Owners[list]) == 0 {
				continue
			}
			parts[side] = []Part{{End: len(list.Methods), Owner: u.Owners[list][0]}}
		}
		rest.Methods[side] = nil
		for _, part := range parts[side] {
			to := &rest
			if part.Owner.Known && part.Owner.Category != "" {
				key := [3]string{part.Owner.Category, part.Owner.Object, strconv.Itoa(part.copy)}
				if byOwner[key] == nil {
					category := &objc.Category{Name: part.Owner.Category, Image: image}
					byOwner[key] = &category.Lists
					categories = append(categories, unmergedCategory{Category: category, holder: holder})
				}
				to = byOwner[key]
			}
			if to.Methods[side] == nil {
				to.Methods[side] = &objc.MethodList{Relative: list.Relative}
			}
			u.appendPart(to.Methods[side], List{MethodList: list, Category: holder, Image: image}, part.Start, part.End)
		}
	}
	slices.Reverse(categories)
	return rest, categories
}

// linkOrder recovers the order in which one image's categories were linked.
// Linkers merge in different directions, but all lay code out in link order.
// An order file breaks that: where the addresses contradict the lists, the order of the lists is kept.
func linkOrder(categories []unmergedCategory) []unmergedCategory {
	type placed struct {
		unmergedCategory
		code uint64
	}
	sorted := make([]placed, len(categories))
	var previous, previousWhole uint64
	direction := 0
	for i, p := range categories {
		code := lastCode(p.Category)
		switch {
		case code == 0:
			code = previous
		case p.Category == p.holder && code < previousWhole:
			return categories
		case p.Category == p.holder:
			previousWhole = code
		case i > 0 && categories[i-1].holder == p.holder && p.Methods[objc.Instance] != nil && categories[i-1].Methods[objc.Instance] != nil:
			step := cmp.Compare(code, previous)
			if step*direction < 0 {
				return categories
			}
			direction = step
		}
		sorted[i], previous = placed{p, code}, code
	}
	slices.SortStableFunc(sorted, func(a, b placed) int { return cmp.Compare(a.code, b.code) })
	for i := range sorted {
		categories[i] = sorted[i].unmergedCategory
	}
	return categories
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
