package check

import (
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

func signatureOf(d attach.Entry) objc.Signature {
	return objc.ParseSignature(d.Method(), d.List.Image.PointerSize)
}

// difference gives the index of the first type in which two methods differ, or -1.
func difference(a, b attach.Entry) int {
	if a.Method().Types == b.Method().Types {
		return -1
	}
	return signatureOf(a).FirstDifference(signatureOf(b))
}

// mismatch finds the first definition that differs from the first readable one,
// and the type in which it does. Both are -1 if there is none.
func mismatch(definitions []Definition) (index, position int) {
	reference := 0
	for i := 1; i < len(definitions); i++ {
		if position := difference(definitions[reference].Entry, definitions[i].Entry); position >= 0 {
			return i, position
		}
		if definitions[i].Method().Types != definitions[reference].Method().Types && signatureOf(definitions[reference].Entry) == nil {
			reference = i
		}
	}
	return -1, -1
}

// Signatures says, for each definition, what it returns or takes where they
// differ: "returns double" against "returns id". It is nil where they agree.
func (f *Finding) Signatures() []text.Message {
	if f.Severity != Error {
		return nil
	}
	_, position := mismatch(f.Definitions)
	words := make([]text.Message, len(f.Definitions))
	for i, d := range f.Definitions {
		switch signature := signatureOf(d.Entry); {
		case position < 0 || position >= len(signature):
		case position == 0:
			words[i] = text.New("finding.returns", "type", typeName(signature[0]))
		default:
			words[i] = text.New("finding.takes", "type", typeName(signature[position]), "position", position)
		}
	}
	return words
}

// typeName gives a struct's size too, as two of one name can differ.
func typeName(t objc.Type) any {
	if t.Kind == objc.Struct && t.Size > 0 {
		return text.New("finding.sizedType", "name", t.Name, "size", t.Size)
	}
	return t.Name
}
