package code

import (
	"slices"
	"strings"
)

// exposure is where a function lets addresses go. An exposed address may be kept, compared or used as a key by anything.
type exposure struct {
	addresses []uint64
	// callees are the functions that it calls directly.
	callees []uint64
}

// exposeChildren is for a constant that hands its pointers to whoever reads it.
func (n *node) exposeChildren() {
	n.exposure = &exposure{}
	for _, child := range n.children {
		n.exposure.addresses = append(n.exposure.addresses, child.address)
	}
}

// followAddresses finds the first use of each address that a function makes. The
// address is exposed unless that use, in the same block, is known to need only its content.
func (s *shape) followAddresses(i *instruction, before *state, endsBlock bool) {
	made, isConstant := s.constant(before, i)
	isCall, used := s.isCall(i), s.unused&i.reads
	if isCall && i.size == 0 && i.target != 0 {
		s.exposure.callees = append(s.exposure.callees, i.target)
	}
	if isCall || i.op == opStop {
		used = s.unused
	}
	for r := range used.all() {
		switch address := before.registers[r].address; {
		case isCall && slices.Contains(s.arch.arguments, r) && s.readsOnlyContent(before, i):
		case i.op == opAdd && i.offset == -swiftStringBias:
		case s.isComparison(i):
			s.addKeyAddress(address)
			fallthrough
		default:
			s.exposure.addresses = append(s.exposure.addresses, address)
		}
	}
	s.unused &^= used | i.writes
	if endsBlock {
		for r := range s.unused.all() {
			s.exposure.addresses = append(s.exposure.addresses, before.registers[r].address)
		}
		s.unused = 0
	}
	switch {
	case !isConstant || made.kind != addressValue:
	case endsBlock:
		s.exposure.addresses = append(s.exposure.addresses, made.address)
	default:
		s.unused |= setOf(i.reg)
	}
}

// isComparison knows cmp, and the subs that unoptimized arm64 code has in its place.
func (s *shape) isComparison(i *instruction) bool {
	return i.op == opOther && (i.writes == 0 || s.arch == &arm64 && i.encoding[3]&0x7f == 0x6b)
}

// readsOnlyContent knows the system's commonest functions and methods that read a string and neither keep nor return it.
func (s *shape) readsOnlyContent(before *state, call *instruction) bool {
	called := s.calleeOf(before, call)
	switch called.name {
	case "_puts", "_fputs", "_printf", "_fprintf", "_snprintf", "_strcmp", "_strncmp", "_strlen", "_memcmp", "_NSLog", "___assert_rtn",
		"_NSClassFromString", "_NSSelectorFromString", "_objc_getClass", "_sel_registerName", "_dispatch_queue_create":
		return true
	}
	switch s.sentSelector(before, called) {
	case "stringWithFormat:", "initWithFormat:", "appendFormat:", "stringByAppendingFormat:", "predicateWithFormat:", "raise:format:",
		"stringWithUTF8String:", "appendString:", "isEqualToString:", "hasPrefix:", "hasSuffix:", "containsString:", "rangeOfString:",
		"componentsSeparatedByString:", "componentsJoinedByString:", "characterSetWithCharactersInString:", "imageNamed:", "URLWithString:",
		"valueForKey:", "valueForKeyPath:", "willChangeValueForKey:", "didChangeValueForKey:", "objectForKeyedSubscript:":
		return true
	default:
		return false
	}
}

// addKey notes the key of an associated object or of a queue, an observer's context, or what dladdr
// is asked about. Only its address counts, and two images that use the same string as a key have it at two addresses.
func (s *shape) addKey(call *instruction, before *state) {
	called := s.calleeOf(before, call)
	selector, associates := s.sentSelector(before, called), strings.HasSuffix(called.name, "AssociatedObject")
	var argument int
	switch {
	case associates, called.name == "_dispatch_queue_set_specific", called.name == "_dispatch_queue_get_specific":
		argument = 1
	case strings.Contains(selector, "Observer:") && strings.HasSuffix(selector, ":context:"):
		argument = 1 + strings.Count(selector, ":")
	case called.name != "_dispatch_get_specific" && called.name != "_dladdr":
		return
	}
	if key := s.argumentOf(before, called, argument); key.kind == addressValue {
		s.addKeyAddress(key.address)
	} else if associates && key.kind != selectorValue {
		s.unknownKey = true
	}
}

// addKeyAddress leaves out an import and a class, which are known by name.
func (s *shape) addKeyAddress(address uint64) {
	if s.nodeAt(nodeKey{address: address}, 0).kind != namedNode {
		s.keys = append(s.keys, address)
	}
}
