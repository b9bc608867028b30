package code

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"iter"
	"path"
	"slices"

	"catscan/core/objc"
)

// Function is a function of an image. It is read as far as it is needed, so its Reader must stay open.
type Function struct{ *node }

// Function gives the function at an IMP.
func (r *Reader) Function(imp uint64) Function {
	return Function{r.nodeAt(nodeKey{address: imp + r.file.Slide()}, 0)}
}

// Size gives the bytes from a function's start to that of the next, or 0 if no function starts there.
func (f Function) Size() int {
	if f.reader == nil {
		return 0
	}
	start, end, ok := f.reader.file.FindFunction(f.address)
	if !ok || start != f.address {
		return 0
	}
	return int(end - start)
}

// The bounds on following callees. Past them a comparison is Unknown, and a fingerprint covers what it has reached.
const (
	maxCompared      = 4096
	maxFingerprinted = 512
	// maxMatchDepth keeps the comparison of a whole library with an app quick. Its callees are compared in their own right.
	maxMatchDepth = 3
)

// Compare says, for each group of functions, whether they all have the same code, callees and constants included.
// A group is the definitions of one method, in the order in which the runtime finds them.
func Compare(groups ...[]Function) []Sameness {
	answers, parts := make([]Sameness, len(groups)), make([][]*ownPart, len(groups))
	for i, group := range groups {
		answers[i], parts[i] = compareGroup(group)
	}
	found := findUsers(slices.Concat(parts...))
	fellows := findFellows(groups)
	for i := range groups {
		if slices.ContainsFunc(parts[i], func(part *ownPart) bool { return part.isShared(found, fellows[i]) }) {
			answers[i] = Unknown
		}
	}
	return answers
}

// compareGroup answers Same on condition that none of the parts is shared.
func compareGroup(functions []Function) (answer Sameness, parts []*ownPart) {
	if len(functions) == 0 || slices.ContainsFunc(functions, func(f Function) bool { return f.reader != nil && f.reader.arch == nil }) {
		return Unknown, nil
	}
	answer = Same
	for _, other := range functions[1:] {
		c := comparison{assumed: map[[2]*node]bool{}}
		switch found := c.compare(functions[0].node, other.node, 0); {
		case found == Different:
			return Different, nil
		case found == Unknown, c.unknownKey && c.ownStrings:
			answer, parts = Unknown, nil
		case answer == Same:
			parts = append(parts, c.ownParts(functions[0].node, other.node)...)
		}
	}
	return answer, parts
}

// Match says whether a function of a linked image was built from one of an object. The
// linker has given the object's variables their places, and may have resolved its imports.
func Match(object, linked Function) Sameness {
	return (&comparison{assumed: map[[2]*node]bool{}, linking: true}).compare(object.node, linked.node, 0)
}

type comparison struct {
	// assumed holds the pairs that have been met. Taking them to be the same ends recursion; any difference still shows at the first meeting.
	assumed map[[2]*node]bool
	linking bool
	// ownStrings is set once each side has its own copy of a string, which may be the unknownKey of an associated object.
	unknownKey, ownStrings bool
}

func (c *comparison) compare(a, b *node, depth int) Sameness {
	switch pair := [2]*node{a, b}; {
	case a == b || c.assumed[pair]:
		return Same
	case a.kind == namedNode && b.kind == namedNode:
		return c.compareNames(a, b)
	case c.linking && (a.isImport() || depth >= maxMatchDepth && a.unread):
		return Same
	case a.isImport() || b.isImport() || len(c.assumed) >= maxCompared:
		return Unknown // one may import what the other defines
	default:
		c.assumed[pair] = true
	}
	bodyA, bodyB := Function{a}.Body().node, Function{b}.Body().node
	replaceable := !c.linking && depth > 0 && a.weakName() != b.weakName()
	// An object's jump to an import is still a jump once that has been linked in.
	if (bodyA != a || bodyB != b) && !bodyA.thunk && !replaceable {
		return c.compare(bodyA, bodyB, depth)
	}
	c.unknownKey, c.ownStrings = c.unknownKey || a.unknownKey, c.ownStrings || a.literal && a.reader != nil
	switch {
	case c.linking && depth > 0 && a.kind == b.kind && a.kind == opaqueNode:
		return matchTables(a, b)
	case c.linking && depth > 0 && a.kind == b.kind && a.kind == variableNode:
		return Same
	case a.kind == opaqueNode || b.kind == opaqueNode:
		return Unknown
	case a.kind != b.kind || a.kind == variableNode || a.label != b.label || len(a.children) != len(b.children):
		return Different
	case replaceable, !c.linking && len(a.keys)+len(b.keys) > 0 && (a.reader != b.reader || !slices.Equal(a.keys, b.keys)):
		return c.compareChildren(a, b, depth, Unknown)
	default:
		return c.compareChildren(a, b, depth, Same)
	}
}

func (c *comparison) compareChildren(a, b *node, depth int, best Sameness) Sameness {
	for i := range a.children {
		switch c.compare(a.children[i], b.children[i], depth+1) {
		case Different:
			return Different
		case Unknown:
			best = Unknown
		case Same:
		}
	}
	return best
}

func (n *node) isImport() bool { return n.kind == namedNode && n.reader == nil }

// compareNames knows that a name is no identity: two images can each define it.
func (c *comparison) compareNames(a, b *node) Sameness {
	home := func(n *node) string {
		if n.reader != nil {
			return cmp.Or(n.reader.image.InstallName, n.reader.image.Path)
		}
		return n.library
	}
	// An import that names no library may have another source than a library's own symbol. No library has a copy of the system's.
	isGlobal := func(n *node) bool { return home(n) == "" || objc.SystemPath(home(n)) }
	switch {
	case a.label != b.label:
		return Different
	case c.linking:
		return Same
	case a.reader != nil && b.reader != nil:
		if a.reader == b.reader && a.address == b.address {
			return Same
		}
		return Unknown
	case home(a) == home(b) || isGlobal(a) && isGlobal(b):
		return Same
	default:
		return Unknown
	}
}

// Fingerprint is a short hash of the function and what it refers to. It stays the same when
// the function is built in another folder, or linked again, elsewhere or by another linker. It is empty if the code cannot be read.
func (f Function) Fingerprint() string {
	f.read()
	if f.kind != functionNode {
		return ""
	}
	hash := fnv.New64a()
	variables := map[*node]int{}
	for current := range f.reached() {
		if current.kind == variableNode && variables[current] == 0 {
			variables[current] = len(variables) + 1
		}
		label := current.label
		if current.isSourcePath() {
			label = path.Base(label)
		}
		fmt.Fprintf(hash, "%d %d %d %s", current.kind, variables[current], len(label), label)
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// reached yields the function and what it leads to, the nearest first. A linker merges equal constants and may fold
// equal functions, so a node that is met again is yielded again. The bound is then also what ends recursion.
func (f Function) reached() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		f := f.Body()
		waiting := []*node{f.node}
		for count := 0; len(waiting) > 0 && count < len(f.children)+maxFingerprinted; count++ {
			current := Function{waiting[0]}.Body().node
			if !yield(current) {
				return
			}
			waiting = append(waiting[1:], current.children...)
		}
	}
}

// Shape is the function's own instructions with its strings and selectors. Functions that Match have one shape. It is empty if the code cannot be read.
func (f Function) Shape() string {
	f.read()
	shape := []byte(f.label)
	for _, child := range f.children {
		if child.literal {
			shape = append(shape, child.label...)
		}
	}
	return string(shape)
}
