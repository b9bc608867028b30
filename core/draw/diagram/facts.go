package diagram

import (
	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/objc"
	"catscan/core/text"
)

// Code identifies a function of the process.
type Code struct {
	Image *objc.Image
	IMP   uint64
}

// CodeOf gives the function that an entry points to.
func CodeOf(entry attach.Entry) Code { return Code{entry.List.Image, entry.Method().IMP} }

// factsOf says what sets a rival apart at a glance, as in "takes an object" and "84 bytes". It leaves out what is not known.
func (r *request) factsOf(rival attach.Entry) (facts []string) {
	if signature := rival.Signature(); len(signature) > 0 {
		facts = append(facts, r.say(r.signatureInWords(signature)))
	}
	if size := r.CodeSizes[CodeOf(rival)]; size > 0 {
		facts = append(facts, r.say(text.New("diagram.bytes", "bytes", size)))
	}
	return facts
}

// signatureInWords names the first type in which the rivals differ. If they agree, it names the only argument, or else the result.
func (r *request) signatureInWords(signature objc.Signature) text.Message {
	var others []objc.Signature
	position := len(signature)
	for _, rival := range first(r.realRivals, mostRivals) {
		if other := rival.Signature(); len(other) == len(signature) {
			others = append(others, other)
			if differs := signature.FirstDifference(other); differs >= 0 {
				position = min(position, differs)
			}
		}
	}
	const oneArgument = 2
	switch {
	case position < len(signature):
	case len(signature) == oneArgument:
		position = 1
	default:
		position = 0
	}
	types := make([]objc.Type, len(others))
	for i, other := range others {
		types[i] = other[position]
	}
	words := check.TypeInWords(signature[position], types...)
	if signature[position].Name == "BOOL" { // nobody thinks of it as an integer
		words = "BOOL"
	}
	switch {
	case position == 0:
		return text.New("finding.returns", "type", words)
	case len(signature) == oneArgument:
		return text.New("diagram.takes", "type", words)
	}
	return text.New("finding.takes", "type", words, "position", position)
}
