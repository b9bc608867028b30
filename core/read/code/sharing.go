package code

import (
	"fmt"
	"maps"
	"slices"

	"catscan/core/read/macho"
)

// Two copies of a function can each have an equal constant of their own. Its address matters
// only if other code has that address too, and so can tell whether it was given its own constant.

// ownPart is what one side of a comparison has of its own: the nodes that are equal to the other side's, and yet not those.
type ownPart struct {
	imp   uint64
	nodes map[*node]bool
	// watched are the nodes that nothing outside the part may use.
	watched []*node
}

// watch finds the constants and functions whose addresses the part exposes, and the functions through which others could get them.
func (p *ownPart) watch(merged func(*node) bool) {
	parents, watched := map[*node][]*node{}, map[*node]bool{}
	var waiting []*node
	for n := range p.nodes {
		exposed := map[uint64]bool{}
		if n.exposure != nil {
			for _, address := range n.exposure.addresses {
				exposed[address] = true
			}
		}
		for _, child := range n.children {
			parents[child] = append(parents[child], n)
			if p.nodes[child] && exposed[child.address] && (child.distinct || child.kind == functionNode) && !merged(child) {
				waiting = append(waiting, child)
			}
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		if n := waiting[0]; !watched[n] {
			watched[n], waiting = true, append(waiting, parents[n]...)
		}
	}
	p.watched = slices.Collect(maps.Keys(watched))
}

// users says what has each of some addresses of an image.
type users struct {
	// holders are functions, and constant arrays and dictionaries.
	holders map[uint64][]*node
	// pointers holds the addresses of the words that point there.
	pointers map[uint64][]uint64
	// exported holds those that any other image can have.
	exported map[uint64]bool
	// incomplete is set if something that may refer to one of them could not be read.
	incomplete bool
}

// findUsers searches each image once, for all that some parts watch.
func findUsers(parts []*ownPart) map[*Reader]*users {
	wanted, found := map[*Reader]map[uint64]bool{}, map[*Reader]*users{}
	var readers []*Reader
	for _, part := range parts {
		for _, n := range part.watched {
			if wanted[n.reader] == nil {
				wanted[n.reader], readers = map[uint64]bool{}, append(readers, n.reader)
			}
			wanted[n.reader][n.address] = true
		}
	}
	for _, r := range readers {
		found[r] = r.findUsers(wanted[r])
	}
	return found
}

func (r *Reader) findUsers(wanted map[uint64]bool) *users {
	isWanted := func(address uint64) bool { return wanted[address] }
	u := &users{holders: map[uint64][]*node{}, pointers: r.file.FindPointers(isWanted), exported: r.file.FindExported(isWanted)}
	u.incomplete = u.exported == nil
	addresses := slices.Collect(maps.Keys(wanted))
	if r.arch == &x86 && slices.ContainsFunc(addresses, r.startsString) {
		r.findDistances(wanted, u.pointers)
	}
	functions := r.findReferrers(addresses)
	callers, _ := r.replaceOutlined(functions) // only the caller knows an address of which an outlined function has a part
	for _, address := range slices.Concat(functions, callers, r.findCollections()) {
		user := r.nodeAt(nodeKey{address: address}, 0)
		user.read()
		if user.exposure == nil {
			u.incomplete = true
			continue
		}
		for _, used := range slices.Concat(user.exposure.addresses, user.exposure.callees) {
			if wanted[used] {
				u.holders[used] = append(u.holders[used], user)
			}
		}
	}
	return u
}

// findCollections gives the address of each constant array and dictionary.
func (r *Reader) findCollections() (addresses []uint64) {
	for start, data := range r.file.ReadSections(macho.ConstantObjects) {
		_, section := r.file.ContentAt(start)
		size := map[string]uint64{"__objc_arrayobj": 3, "__objc_dictobj": 5}[section] * r.wordSize
		for at := uint64(0); size > 0 && at+size <= uint64(len(data)); at += size {
			addresses = append(addresses, start+at)
		}
	}
	return addresses
}

// findDistances adds to pointers the entries that lead to a wanted string in an x86 table of C
// strings, which holds their distances from its start. Any word of the constants may start one.
func (r *Reader) findDistances(wanted map[uint64]bool, pointers map[uint64][]uint64) {
	const maxOverlap = 64
	for start, data := range r.file.ReadSections(macho.Constants) {
		if _, section := r.file.ContentAt(start); section != "__const" {
			continue
		}
		for table := 0; table < len(data); {
			at := table
			for ; at+4 <= len(data); at += 4 {
				target := start + uint64(table) + distanceAt(data[at:])
				if !r.startsString(target) {
					break
				}
				if wanted[target] {
					pointers[target] = append(pointers[target], start+uint64(at))
				}
			}
			table = max(table+4, at-maxOverlap) // a long run is not searched again from each of its words
		}
	}
}

// findFellows gives, for each group, the functions of all groups that span the same images in the same order.
// One image wins in all of those, so their addresses never meet another's.
func findFellows(groups [][]Function) []map[*node]bool {
	fellows, byImages := make([]map[*node]bool, len(groups)), map[string]map[*node]bool{}
	for i, group := range groups {
		var images []byte
		seen := map[*Reader]bool{}
		for _, f := range group {
			images, seen[f.reader] = fmt.Appendf(images, "%p", f.reader), true
		}
		if len(seen) < len(group) {
			continue
		}
		if byImages[string(images)] == nil {
			byImages[string(images)] = map[*node]bool{}
		}
		fellows[i] = byImages[string(images)]
		for _, f := range group {
			fellows[i][f.node] = true
		}
	}
	return fellows
}

// isShared reports whether code or data outside the part may have an address that it watches.
func (p *ownPart) isShared(found map[*Reader]*users, fellows map[*node]bool) bool {
	if len(p.watched) == 0 {
		return false
	}
	// A block's function is in the word after its isa and its flags.
	ownWords := map[uint64]bool{}
	for n := range p.nodes {
		if n.distinct && !n.literal {
			ownWords[n.address+n.reader.wordSize+8] = true
		}
	}
	return slices.ContainsFunc(p.watched, func(n *node) bool {
		u := found[n.reader]
		return u.incomplete || u.exported[n.address] || n.kind == functionNode && n.reader.servesOthers(n.address, p.imp) ||
			slices.ContainsFunc(u.holders[n.address], func(user *node) bool { return !p.nodes[user] && !fellows[user] }) ||
			slices.ContainsFunc(u.pointers[n.address], func(word uint64) bool { return !ownWords[word] })
	})
}

// ownParts gives the two sides of a comparison that has found no difference.
func (c *comparison) ownParts(a, b *node) []*ownPart {
	parts := []*ownPart{{imp: a.address, nodes: map[*node]bool{}}, {imp: b.address, nodes: map[*node]bool{}}}
	for pair := range c.assumed {
		for side, n := range pair {
			if n.reader != nil {
				parts[side].nodes[n] = true
			}
		}
	}
	// The linker will make one of two objects' equal strings.
	inObjects := a.reader != nil && b.reader != nil && a.reader.image.Kind.Static() && b.reader.image.Kind.Static()
	for _, part := range parts {
		part.watch(func(n *node) bool { return inObjects && n.literal })
	}
	return parts
}
