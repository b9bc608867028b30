package check

import (
	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/text"
)

// difference gives the index of the first type in which two methods differ, or -1.
func difference(a, b attach.Entry) int {
	if a.Method().Types == b.Method().Types {
		return -1
	}
	return a.Signature().FirstDifference(b.Signature())
}

// firstMismatch gives the index of the first type in which a definition differs
// from the first one whose signature can be read, or -1 if they all agree.
func firstMismatch(definitions []*origin.Definition) int {
	reference := definitions[0]
	for _, d := range definitions[1:] {
		if position := difference(reference.Entry, d.Entry); position >= 0 {
			return position
		}
		if d.Method().Types != reference.Method().Types && reference.Signature() == nil {
			reference = d
		}
	}
	return -1
}

// Signatures says, for each definition, what it returns or takes where they
// differ: "returns double" against "returns id". It is nil where they agree.
func (f *Finding) Signatures() []text.Message {
	if f.asFound().Severity != Error {
		return nil
	}
	position := firstMismatch(f.Definitions)
	words := make([]text.Message, len(f.Definitions))
	for i, d := range f.Definitions {
		switch signature := d.Signature(); {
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
