package objc

import (
	"strconv"
	"strings"
)

// TypeKind groups types by how they are passed and returned.
type TypeKind uint8

// The kinds of type.
const (
	Void TypeKind = iota
	Integer
	Floating
	ObjectPointer
	OtherPointer
	Struct
)

// Type is a return value or an argument.
type Type struct {
	Kind TypeKind
	// Size is negative for a struct whose fields the encoding leaves out.
	Size int
	// Name is as in C: double, id, CGRect.
	Name  string
	align int
}

// Differs reports whether two types are passed differently. Names and signedness do not matter.
func (t Type) Differs(other Type) bool {
	return t.Kind != other.Kind || t.Size != other.Size && t.Size >= 0 && other.Size >= 0
}

// Signature is the return value, then the arguments after self and _cmd.
type Signature []Type

// FirstDifference gives the index of the first type that differs, or -1. A
// signature that could not be read differs from none.
func (s Signature) FirstDifference(other Signature) int {
	for i := range min(len(s), len(other)) {
		if s[i].Differs(other[i]) {
			return i
		}
	}
	return -1
}

// ParseSignature reads a method's type encoding. It gives nil for one that it
// cannot read with certainty, as where a vector type leaves a gap.
func ParseSignature(method Method, pointerSize int) Signature {
	e := encoding{rest: method.Types, pointerSize: pointerSize}
	var types Signature
	for e.rest != "" && !e.bad {
		types = append(types, e.next(0))
		e.rest = strings.TrimLeft(e.rest, "+-0123456789") // the frame offset
	}
	const hidden = 2 // self and _cmd
	if e.bad || len(types) != 1+hidden+strings.Count(method.Selector, ":") {
		return nil
	}
	return append(types[:1], types[1+hidden:]...)
}

// encoding is a cursor over a type encoding. It sets bad at the first thing that it cannot read.
type encoding struct {
	rest        string
	pointerSize int
	bad         bool
}

func (e *encoding) next(depth int) Type {
	const maxDepth = 64
	e.rest = strings.TrimLeft(e.rest, "rnNoORVA") // const, in, out and the like
	if e.rest == "" || depth > maxDepth {
		e.bad = true
		return Type{}
	}
	code := e.rest[0]
	e.rest = e.rest[1:]
	switch code {
	case '@':
		return e.object()
	case '#':
		return e.pointer(ObjectPointer, "Class")
	case ':':
		return e.pointer(OtherPointer, "SEL")
	case '*':
		return e.pointer(OtherPointer, "char *")
	case '^':
		return e.pointer(OtherPointer, e.next(depth+1).Name+" *")
	case '{', '(':
		return e.aggregate(code == '(', depth)
	case '[':
		return e.array(depth)
	case 'b':
		e.number()
		return Type{Kind: Integer, Size: -1, Name: "int"}
	case 'j':
		part := e.next(depth + 1)
		return Type{Kind: Struct, Size: 2 * part.Size, Name: "_Complex " + part.Name, align: part.align}
	default:
		return e.scalar(code)
	}
}

func (e *encoding) scalar(code byte) Type {
	const codes = "v?BcCsSiIlLqQtTfdD"
	scalars := [len(codes)]Type{
		{Kind: Void, Name: "void"}, {Kind: Void, Name: "function"}, {Kind: Integer, Size: 1, Name: "BOOL"},
		{Kind: Integer, Size: 1, Name: "char"}, {Kind: Integer, Size: 1, Name: "unsigned char"},
		{Kind: Integer, Size: 2, Name: "short"}, {Kind: Integer, Size: 2, Name: "unsigned short"},
		{Kind: Integer, Size: 4, Name: "int"}, {Kind: Integer, Size: 4, Name: "unsigned int"},
		{Kind: Integer, Size: 4, Name: "long"}, {Kind: Integer, Size: 4, Name: "unsigned long"},
		{Kind: Integer, Size: 8, Name: "long long"}, {Kind: Integer, Size: 8, Name: "unsigned long long"},
		{Kind: Integer, Size: 16, Name: "__int128"}, {Kind: Integer, Size: 16, Name: "unsigned __int128"},
		{Kind: Floating, Size: 4, Name: "float"}, {Kind: Floating, Size: 8, Name: "double"},
		{Kind: Floating, Size: -1, Name: "long double"}, // a double on ARM, wider on Intel
	}
	i := strings.IndexByte(codes, code)
	if i < 0 {
		e.bad = true
		return Type{}
	}
	scalars[i].align = min(scalars[i].Size, e.pointerSize)
	return scalars[i]
}

func (e *encoding) pointer(kind TypeKind, name string) Type {
	return Type{Kind: kind, Size: e.pointerSize, Name: name, align: e.pointerSize}
}

func (e *encoding) accept(prefix string) (ok bool) {
	e.rest, ok = strings.CutPrefix(e.rest, prefix)
	return ok
}

func (e *encoding) object() Type {
	if e.accept("?") {
		return e.pointer(ObjectPointer, "block")
	}
	if e.accept(`"`) {
		_, e.rest, _ = strings.Cut(e.rest, `"`)
	}
	return e.pointer(ObjectPointer, "id")
}

func (e *encoding) number() int {
	rest := strings.TrimLeft(e.rest, "0123456789")
	value, err := strconv.ParseUint(e.rest[:len(e.rest)-len(rest)], 10, 24)
	e.rest, e.bad = rest, e.bad || err != nil
	return int(value)
}

// array reads an array type. An argument is passed as a pointer; a struct's field holds the elements themselves.
func (e *encoding) array(depth int) Type {
	count := e.number()
	element := e.next(depth + 1)
	e.bad = e.bad || !e.accept("]")
	if depth == 0 {
		return e.pointer(OtherPointer, element.Name+" *")
	}
	return Type{Kind: Struct, Size: max(count*element.Size, -1), Name: element.Name, align: element.align}
}

func (e *encoding) aggregate(union bool, depth int) Type {
	closer := "}"
	if union {
		closer = ")"
	}
	end := strings.IndexAny(e.rest, "="+closer)
	if end < 0 {
		e.bad = true
		return Type{}
	}
	t := Type{Kind: Struct, Name: e.rest[:end], align: 1}
	if t.Name == "?" {
		t.Name = "struct"
	}
	e.rest = e.rest[end:]
	known := e.accept("=")
	for !e.bad && !e.accept(closer) {
		field := e.next(depth + 1)
		known, t.align = known && field.Size >= 0, max(t.align, field.align)
		if union {
			t.Size = max(t.Size, field.Size)
		} else {
			t.Size = roundUp(t.Size, field.align) + field.Size
		}
	}
	t.Size = roundUp(t.Size, t.align)
	if !known || t.Size == 0 {
		t.Size = -1
	}
	return t
}

func roundUp(size, align int) int {
	align = max(align, 1)
	return (size + align - 1) / align * align
}
