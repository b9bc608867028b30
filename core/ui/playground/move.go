package playground

import (
	"slices"

	"catscan/core/scene"
)

// move takes something one step, or to the place of another of its kind. A class
// or a category may also go to an image, and a member to a holder, at the end.
func (e *editor) move(at place, edit Edit) error {
	to, ok := e.place(edit.To)
	if edit.To == "" {
		to, ok = e.neighbour(at, map[string]int{"earlier": -1, "later": 1}[edit.Field]), true
	}
	switch {
	case !ok, at.member >= 0 && to.holder < 0:
		return errStale
	case at == to:
	case at.member >= 0:
		e.moveMember(at, to)
	case at.holder >= 0:
		e.moveHolder(at, to)
	default:
		e.moveImage(at.image, to.image)
	}
	return nil
}

// neighbour gives the next place, which at the end of an image's list is in the next image.
func (e *editor) neighbour(at place, step int) place {
	to := at
	switch {
	case at.member >= 0:
		to.member = min(max(at.member+step, 0), e.memberCount(at)-1)
	case at.holder >= 0 && at.holder+step >= 0 && at.holder+step < e.holderCount(at):
		to.holder += step
	case at.image+step < 0 || at.image+step >= len(e.Images):
	case at.holder >= 0 && step > 0:
		to = holderAt(at.image+step, at.list, 0)
	default:
		to = imageAt(at.image + step)
	}
	return to
}

// transfer moves an item to an index, or with a negative one to the end, and gives where it went.
func transfer[T any](from *[]T, index int, to *[]T, target int) int {
	item := (*from)[index]
	if *from = slices.Delete(*from, index, index+1); target < 0 {
		target = len(*to)
	}
	*to = slices.Insert(*to, target, item)
	return target
}

func (e *editor) moveMember(at, to place) {
	if to.members != at.members {
		to.members, to.member = at.members, -1
	}
	switch from, into := e.body(at), e.body(to); at.members {
	case methods:
		if to.member = transfer(&from.Methods, at.member, &into.Methods, to.member); from != into {
			moved := &into.Methods[to.member]
			moved.Owner, moved.Object, moved.File, moved.Line = nil, "", "", 0
		}
	case properties:
		to.member = transfer(&from.Properties, at.member, &into.Properties, to.member)
	default:
		to.member = transfer(&from.Protocols, at.member, &into.Protocols, to.member)
	}
	e.touched = to
}

func (e *editor) moveHolder(at, to place) {
	if to.list != at.list {
		to.holder = -1
	}
	from, into := e.Images[at.image], e.Images[to.image]
	if at.list == classes {
		moved := from.Classes[at.holder]
		e.references(func(_ *scene.Image, class, library *string) {
			if *class == moved.Name && *library == from.Name {
				*library = into.Name
			}
		})
		to.holder = transfer(&from.Classes, at.holder, &into.Classes, to.holder)
	} else {
		to.holder = transfer(&from.Categories, at.holder, &into.Categories, to.holder)
		relink(into)
	}
	e.touched = holderAt(to.image, at.list, to.holder)
}

// relink forgets the IMPs of whole categories, which would go on telling of the old link order.
func relink(image *scene.Image) {
	for _, category := range image.Categories {
		if slices.ContainsFunc(category.Methods, func(m scene.Method) bool { return m.Owner != nil }) {
			continue
		}
		for i, method := range category.Methods {
			method.IMP = 0
			if _, _, err := method.Entry(); err == nil { // an odd selector may be valid only beside its IMP
				category.Methods[i] = method
			}
		}
	}
}

// moveImage has the executable link every library itself, so that the order of the list is the load order.
func (e *editor) moveImage(from, to int) {
	if e.pinKinds(); e.KindOf(0) == scene.Executable {
		if to = max(to, 1); from == 0 || from == to {
			return
		}
		e.Images[0].Links = nil
	}
	e.touched = imageAt(transfer(&e.Images, from, &e.Images, to))
}
