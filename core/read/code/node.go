package code

import (
	"strconv"
	"strings"

	"catscan/core/read/macho"
)

// node is something that code refers to, described without its address: a
// function, a constant, a variable, or something known by name.
type node struct {
	kind nodeKind
	// label is the name or the content, with the place of each child left out.
	label    string
	children []*node
	// keys are addresses that count in themselves: those that a function compares or uses
	// as keys, and that of the tail of a string, from which code may read backwards.
	keys []uint64
	// unknownKey is set for a function that is given such a key, or loads or chooses it.
	unknownKey bool
	// exposure is nil for a function that could not be decoded, and for most constants.
	exposure *exposure
	// distinct is set for a constant whose address a program can tell from that of an equal one: a string, an object or a block.
	distinct bool
	// reader and address say where it is defined. reader is nil for an import.
	reader  *Reader
	address uint64
	// library is where an import comes from, if that is known.
	library string
	// literal is set for a string or a selector, which an object holds itself and never imports.
	literal bool
	// thunk is set for a function that is one jump, to its only child.
	thunk bool
	// unread is set for a function until its label and children have been read.
	unread bool
}

type nodeKind uint8

const (
	// opaqueNode could not be read, or has no known end. Only its address identifies it.
	opaqueNode nodeKind = iota
	// constantNode is identified by its content, and functionNode too.
	constantNode
	functionNode
	// variableNode can change, so it is the same only as itself.
	variableNode
	// namedNode is an import, a class or an instance variable.
	namedNode
)

// nodeKey is an address, with the number of bytes that are loaded from it or 0 if the address itself is taken.
type nodeKey struct {
	address uint64
	size    uint8
}

// maxConstantDepth bounds constants within constants, which a damaged file can nest without end.
const maxConstantDepth = 16

// nodeOfValue describes the address in a register.
func (r *Reader) nodeOfValue(v value) *node {
	if v.kind == selectorValue {
		if name, ok := r.file.ReadString(v.address); ok {
			return &node{kind: constantNode, label: "selector " + name, literal: true}
		}
	}
	return r.nodeAt(nodeKey{address: v.address}, 0)
}

func (r *Reader) nodeOfCallee(c callee) *node {
	if strings.HasPrefix(c.name, messageStub) {
		return &node{kind: namedNode, label: c.name}
	}
	return r.nodeAt(nodeKey{address: c.address}, 0)
}

func (r *Reader) nodeAt(key nodeKey, depth int) *node {
	if known := r.nodes[key]; known != nil {
		return known
	}
	n := &node{reader: r, address: key.address}
	if key.address == 0 { // nothing is there, so it is not even the same as itself
		return n
	}
	r.nodes[key] = n
	content, section := r.file.ContentAt(key.address)
	if start := r.file.CodeAddress(key.address); content == macho.Instructions && start != key.address {
		r.nodes[key] = r.nodeAt(nodeKey{start, key.size}, depth)
		return r.nodes[key]
	}
	switch content {
	case macho.Imports:
		imported, _ := r.file.ImportAt(key.address)
		*n = node{kind: namedNode, label: imported.Name, library: imported.Library}
		if imported.Offset != 0 {
			n.label += "+" + strconv.FormatUint(imported.Offset, 10)
		}
	case macho.Instructions:
		if key.size == 0 {
			n.kind, n.unread = functionNode, true
		}
	case macho.Stubs:
		if r.arch != nil && key.size == 0 && depth < maxConstantDepth {
			r.nodes[key] = r.nodeOfCallee(r.calleeAt(key.address, 0))
		}
	case macho.Variables:
		r.describeVariable(n)
	default:
		if depth < maxConstantDepth {
			c := constant{Reader: r, node: n, depth: depth + 1, complete: true}
			c.describe(content, section, key.size)
		}
	}
	return r.nodes[key]
}

// describeVariable names a class or an instance variable as its symbol would, which is how another image imports it.
func (r *Reader) describeVariable(n *node) {
	n.kind = namedNode
	if found, ok := r.classAt(n.address); ok && found.class.RuntimeName != "" {
		n.label = [...]string{"_OBJC_CLASS_$_", "_OBJC_METACLASS_$_"}[found.side] + found.class.RuntimeName
	} else if name, ok := r.ivarAt(n.address); ok {
		n.label = "_OBJC_IVAR_$_" + name
	} else {
		n.kind = variableNode
	}
}

// read fills in a function's label and children, or makes it opaque.
func (n *node) read() {
	if !n.unread {
		return
	}
	n.unread = false
	describe := n.reader.describeFunction
	if n.reader.arch == nil {
		describe = n.reader.skimFunction
	}
	if !describe(n) {
		n.kind, n.label, n.children, n.thunk = opaqueNode, "", nil, false
	}
}

// weakName is empty unless another definition of that name may be used in the node's place.
func (n *node) weakName() string {
	if n.reader == nil || n.literal {
		return ""
	}
	if n.reader.weakNames == nil {
		n.reader.weakNames = n.reader.file.ReadWeakNames()
	}
	return n.reader.weakNames[n.address]
}
