package code

import (
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// currentClass gives the class whose superclass a send to super starts at. The caller has
// put it on the stack, after the receiver. It gives nothing for another call, and a zero Message if the class is not known.
func (r *Reader) currentClass(s *state, called callee) []objc.Message {
	if !strings.HasPrefix(called.name, messageSend+"Super2") {
		return nil
	}
	super := r.argumentOf(s, called, 0)
	current := s.slots.at(super.address + r.wordSize)
	if super.kind != stackValue || current.kind != addressValue {
		return []objc.Message{{}}
	}
	return []objc.Message{r.classReferredTo(current.address)}
}

// classReferredTo gives the class or the metaclass at an address, defined here or imported. It is zero if there is none.
func (r *Reader) classReferredTo(address uint64) objc.Message {
	if imported, ok := r.file.ImportAt(address); ok && imported.Offset == 0 {
		if name, side, isClass := macho.ImportedClass(imported.Name); isClass {
			return objc.Message{Class: objc.ClassRef{Name: name, Library: imported.Library}, Side: side}
		}
	} else if own, ok := r.classAt(address); ok {
		return objc.Message{Class: objc.ClassRef{Name: own.class.Name, Local: own.class}, Side: own.side}
	}
	return objc.Message{}
}
