package check

import (
	"iter"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/objc"
	"catscan/core/parallel"
)

// addedLists yields each list that a category outside the system gives one of the chosen classes.
func (c *checker) addedLists(chosen func(*dyld.Class) bool) iter.Seq2[classSide, attach.List] {
	return func(yield func(classSide, attach.List) bool) {
		var lists []attach.List
		for _, class := range c.Classes {
			if !chosen(class) {
				continue
			}
			for _, side := range objc.Sides {
				lists = attach.AppendAllLists(lists[:0], class, side)
				for _, list := range lists {
					if list.Category != nil && !objc.SystemPath(list.Image.InstallName) && !yield(classSide{class, side}, list) {
						return
					}
				}
			}
		}
	}
}

// naming is what a selector's name says about it.
type naming struct {
	// declared is set where some class or protocol of the system declares it.
	declared, hasVendorPrefix bool
}

// systemList is a list that a category outside the system gives a system class.
type systemList struct {
	classSide
	list attach.List
	// namings has one for each entry.
	namings []naming
}

// additionsToSystem calls visit with each entry that a category outside the system gives a system class.
// A large app has many, so their names are judged once, on every core.
func (c *checker) additionsToSystem(visit func(methodKey, attach.Entry, naming)) {
	if c.systemLists == nil {
		for side, list := range c.addedLists(func(class *dyld.Class) bool { return class.System }) {
			c.systemLists = append(c.systemLists, systemList{side, list, make([]naming, len(list.Methods))})
		}
		index := c.SDK()
		parallel.For(len(c.systemLists), func(_, l int) {
			added := &c.systemLists[l]
			for i, method := range added.list.Methods {
				added.namings[i] = naming{index.Declared(method.Selector), hasVendorPrefix(method.Selector)}
			}
		})
	}
	for _, added := range c.systemLists {
		for entry := range attach.Contenders(added.side, added.list) {
			visit(methodKey{added.classSide, entry.Method().Selector}, entry, added.namings[entry.Index])
		}
	}
}
