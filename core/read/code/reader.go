package code

import (
	"iter"
	"slices"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// Reader reads the code of one linked image or object. It is not safe for concurrent use.
type Reader struct {
	image    *objc.Image
	file     *macho.Code
	arch     *architecture
	wordSize uint64

	// buffer and spareStates are memory that one function leaves for the next.
	buffer      []instruction
	spareStates []*state
	stubs       map[uint64]callee
	nodes       map[nodeKey]*node
	// fragments has nil for a callee that is none.
	fragments map[uint64]*fragment
	// These are by the Code's address, and are made on first use.
	classes          map[uint64]classSide
	ivars, weakNames map[uint64]string
	names            map[uint64]functionName
}

type classSide struct {
	class *objc.Class
	side  objc.Side
}

// Supports reports whether the code of an architecture can be decoded. That of any other can only be fingerprinted and matched.
func Supports(arch string) bool { return architectureOf(arch) != nil }

// Open starts reading the code of an image, which was read from file.
func Open(image *objc.Image, file *macho.File) *Reader {
	r := newReader(image, file.OpenCode())
	if r.arch == &arm64 && !file.AppleLinked && !image.Kind.Static() {
		r.findUnlistedThunks()
	}
	return r
}

func newReader(image *objc.Image, file *macho.Code) *Reader {
	return &Reader{
		image: image, file: file, arch: architectureOf(image.Arch), wordSize: uint64(image.PointerSize),
		stubs: map[uint64]callee{}, nodes: map[nodeKey]*node{}, fragments: map[uint64]*fragment{},
	}
}

// HasFunctions is false for an image that was linked without LC_FUNCTION_STARTS, whose code cannot be read.
func (r *Reader) HasFunctions() bool { return r.file.FindLastFunction() != 0 }

// Close frees what was read.
func (r *Reader) Close() { r.file.Close() }

// callee is where a call leads, past any stub.
type callee struct {
	// address is 0 if it is not known.
	address uint64
	// name is that of an import. A stub that also loads a selector is _objc_msgSend$selector.
	name string
}

const (
	messageSend = "_objc_msgSend"
	messageStub = messageSend + "$"
)

// calleeOf gives the function that a call or a jump leads to.
func (r *Reader) calleeOf(s *state, i *instruction) callee {
	return r.calleeAt(r.destination(s, i), 0)
}

func (r *Reader) destination(s *state, i *instruction) uint64 {
	switch base := s.registers[i.base]; {
	case i.target != 0 && i.size == 0:
		return i.target
	case i.target != 0:
		if content, _ := r.file.ContentAt(i.target); content == macho.Pointers {
			return r.file.ReadPointer(i.target)
		}
	case base.kind == addressValue:
		return base.address
	}
	return 0
}

// calleeAt sees through the stub at an address, if there is one, by running it.
func (r *Reader) calleeAt(address uint64, depth int) callee {
	const maxDepth, maxInstructions = 2, 8
	if imported, ok := r.file.ImportAt(address); ok {
		return callee{address, imported.Name}
	}
	known, ok := r.stubs[address]
	if ok {
		return known
	}
	if content, _ := r.file.ContentAt(address); content != macho.Stubs || depth == maxDepth {
		return callee{address: address}
	}
	stub, s := flow{Reader: r}, &state{}
	var i instruction
	for n, next := 0, address; n < maxInstructions && r.decodeAt(&i, next) && i.op != opCall; n, next = n+1, next+uint64(i.length) {
		if i.op == opJump {
			known = r.calleeAt(r.destination(s, &i), depth+1)
			break
		}
		stub.step(s, &i)
	}
	if selector := s.registers[r.arch.arguments[1]]; selector.kind == selectorValue {
		name, ok := r.file.ReadString(selector.address)
		if !ok || known.name != messageSend {
			known = callee{}
		} else {
			known.name = messageStub + name
		}
	}
	r.stubs[address] = known
	return known
}

// decodeAt decodes an instruction that may be the last of its section.
func (r *Reader) decodeAt(i *instruction, address uint64) bool {
	for _, size := range [...]uint64{7, 6, 5, 4} {
		if data := r.file.ReadBytes(address, size); data != nil {
			return r.decode(i, address, data)
		}
	}
	return false
}

// classAt gives the class or the metaclass that the image defines at an address.
func (r *Reader) classAt(address uint64) (classSide, bool) {
	if r.classes == nil {
		r.classes = make(map[uint64]classSide, 2*len(r.image.Classes))
		for _, class := range slices.Concat(r.image.Classes, r.image.Stubs) {
			for _, side := range objc.Sides {
				r.classes[class.Address[side]+r.file.Slide()] = classSide{class, side}
			}
		}
	}
	found, ok := r.classes[address]
	return found, ok
}

// ivarAt gives Class.name for the variable that holds an instance variable's offset.
func (r *Reader) ivarAt(address uint64) (string, bool) {
	if r.ivars == nil {
		r.ivars = map[uint64]string{}
		for _, class := range r.image.Classes {
			for _, ivar := range class.Ivars {
				r.ivars[ivar.OffsetAddress+r.file.Slide()] = class.RuntimeName + "." + ivar.Name
			}
		}
	}
	name, ok := r.ivars[address]
	return name, ok
}

// ownMethods yields the image's methods of one side.
func (r *Reader) ownMethods(side objc.Side) iter.Seq[ownMethod] {
	return func(yield func(ownMethod) bool) {
		each := func(class objc.ClassRef, lists *objc.Lists) bool {
			for _, m := range lists.Methods[side].Entries() {
				if !yield(ownMethod{objc.Message{Class: class, Side: side, Selector: m.Selector}, m.IMP + r.file.Slide()}) {
					return false
				}
			}
			return true
		}
		for _, class := range r.image.Classes {
			if !each(objc.ClassRef{Name: class.Name, Local: class}, &class.Lists) {
				return
			}
		}
		for _, category := range r.image.Categories {
			if !each(category.Class, &category.Lists) {
				return
			}
		}
	}
}
