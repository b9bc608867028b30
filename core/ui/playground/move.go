package playground

import (
	"slices"

	"catscan/core/scene"
)

// move moves an item one step, or to the place of another item of its kind. A class or a category may also move to the
// end of an image, and a member to the end of a class or a category.
func (e *editor) move(at place, edit Edit) error {
	to, ok := e.parsePlace(edit.To)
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

// moveItem moves an item to an index, or with a negative one to the end, and gives where it went.
func moveItem[T any](from *[]T, index int, to *[]T, target int) int {
	item := (*from)[index]
	*from = slices.Delete(*from, index, index+1)
	if target < 0 {
		target = len(*to)
	}
	*to = slices.Insert(*to, target, item)
	return target
}

func (e *editor) moveMember(at, to place) {
	if to.memberList != at.memberList {
		to.memberList, to.member = at.memberList, -1
	}
	switch from, into := e.body(at), e.body(to); at.memberList {
	case methods:
		to.member = moveItem(&from.Methods, at.member, &into.Methods, to.member)
		if from != into {
			moved := &into.Methods[to.member]
			*moved = scene.Method{Name: moved.Name, Types: moved.Types, IMP: moved.IMP}
		}
	case properties:
		to.member = moveItem(&from.Properties, at.member, &into.Properties, to.member)
	case swizzles:
		to.member = moveItem(&from.Swizzles, at.member, &into.Swizzles, to.member)
		if from != into {
			e.completeSwizzle(into, into.Swizzles[to.member])
		}
	default:
		to.member = moveItem(&from.Protocols, at.member, &into.Protocols, to.member)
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
		e.visitClassRefs(func(_ *scene.Image, class, library *string) {
			if *class == moved.Name && *library == from.Name {
				*library = into.Name
			}
		})
		to.holder = moveItem(&from.Classes, at.holder, &into.Classes, to.holder)
	} else {
		to.holder = moveItem(&from.Categories, at.holder, &into.Categories, to.holder)
		forgetIMPs(into)
	}
	e.touched = holderAt(to.image, at.list, to.holder)
}

// forgetIMPs clears the IMPs of unmerged categories, which would otherwise still show the old link order.
func forgetIMPs(image *scene.Image) {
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

// moveImage reorders the images. It makes the executable link every library directly, so that the list is the load
// order.
func (e *editor) moveImage(from, to int) {
	e.pinKinds()
	if e.KindOf(0) == scene.Executable {
		to = max(to, 1)
		if from == 0 || from == to {
			return
		}
		e.Images[0].Links = nil
	}
	e.touched = imageAt(moveItem(&e.Images, from, &e.Images, to))
}
