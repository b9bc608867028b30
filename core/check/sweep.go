package check

import (
	"iter"

	"catscan/core/launch/attach"
	"catscan/core/objc"
)

// target is one side of a class, with a digest for each entry of its lists.
type target struct {
	sideKey
	lists   []attach.List
	digests []attach.Digest
}

// sweep yields each side of each class that has methods. The slices last until
// the next one. Selectors lie all over memory, so only the first sweep reads them.
func (c *checker) sweep() iter.Seq[*target] {
	return func(yield func(*target) bool) {
		if c.digests == nil {
			var count int
			for _, image := range c.Process.Images {
				count += image.Counts().Methods
			}
			c.digests = make([]attach.Digest, 0, count)
		}
		var t target
		var start int
		for _, t.class = range c.Process.Classes {
			for _, t.side = range objc.Sides {
				t.lists = attach.AppendAllLists(t.lists[:0], t.class, t.side)
				end := start + countMethods(t.lists)
				if end > len(c.digests) {
					c.digests = attach.AppendDigests(c.digests, t.lists)
				}
				if t.digests, start = c.digests[start:end], end; len(t.digests) > 0 && !yield(&t) {
					return
				}
			}
		}
	}
}
