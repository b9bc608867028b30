package playground

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/scene"
)

// The lists of an image, and those of a class or a category.
const (
	classes = iota
	categories
)

const (
	methods = iota
	properties
	protocols
	swizzles
)

// place locates an image, a holder (a class or a category) in one of its lists, or a member in one of the holder's
// lists. The indexes below the level that it locates are -1.
type place struct{ image, list, holder, memberList, member int }

var nowhere = place{-1, -1, -1, -1, -1}

func imageAt(image int) place { return place{image, -1, -1, -1, -1} }

func holderAt(image, list, holder int) place { return place{image, list, holder, -1, -1} }

func (p place) String() string {
	if p == nowhere {
		return ""
	}
	return fmt.Sprintf("%d_%d_%d_%d_%d", p.image, p.list, p.holder, p.memberList, p.member)
}

// parsePlace reads a place, and reports whether the scene has something there.
func (e *editor) parsePlace(written string) (p place, ok bool) {
	for _, part := range [...]*int{&p.image, &p.list, &p.holder, &p.memberList, &p.member} {
		var digits string
		var err error
		digits, written, _ = strings.Cut(written, "_")
		if *part, err = strconv.Atoi(digits); err != nil {
			return p, false
		}
	}
	within := func(index, count int) bool { return index >= 0 && index < count }
	switch {
	case !within(p.image, len(e.Images)):
		return p, false
	case p == imageAt(p.image):
		return p, true
	case !within(p.list, categories+1) || !within(p.holder, e.holderCount(p)):
		return p, false
	default:
		return p, p == holderAt(p.image, p.list, p.holder) || within(p.memberList, swizzles+1) && within(p.member, e.memberCount(p))
	}
}

func (e *editor) holderCount(p place) int {
	return [...]int{len(e.Images[p.image].Classes), len(e.Images[p.image].Categories)}[p.list]
}

func (e *editor) memberCount(p place) int {
	body := e.body(p)
	return [...]int{len(body.Methods), len(body.Properties), len(body.Protocols), len(body.Swizzles)}[p.memberList]
}

// holders gives the place of every class and category.
func (e *editor) holders() iter.Seq[place] {
	return func(yield func(place) bool) {
		for image := range e.Images {
			for _, list := range [...]int{classes, categories} {
				for at := holderAt(image, list, 0); at.holder < e.holderCount(at); at.holder++ {
					if !yield(at) {
						return
					}
				}
			}
		}
	}
}

// categoryName is empty for a class.
func (e *editor) categoryName(p place) string {
	if p.list == classes {
		return ""
	}
	return e.Images[p.image].Categories[p.holder].Name
}

// holderName gives Animal, or Animal(Eat).
func (e *editor) holderName(p place) string {
	if p.list == classes {
		return e.Images[p.image].Classes[p.holder].Name
	}
	return objc.CategoryName(e.Images[p.image].Categories[p.holder].Class, e.categoryName(p))
}

func (e *editor) body(p place) *scene.Body {
	if p.list == classes {
		return &e.Images[p.image].Classes[p.holder].Body
	}
	return &e.Images[p.image].Categories[p.holder].Body
}
