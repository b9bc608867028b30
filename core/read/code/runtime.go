package code

import (
	"slices"
	"strconv"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/macho"
)

// resultOf models the runtime's functions that lead from names to classes, methods and IMPs.
func (t *trace) resultOf(s *state, called callee) value {
	first, second := t.argument(s, 0), t.argument(s, 1)
	switch name := strings.TrimPrefix(called.name, "_"); name {
	case "objc_retain", "objc_retainAutorelease", "objc_autorelease", "objc_retainAutoreleasedReturnValue", "objc_retainBlock", "_Block_copy",
		"objc_claimAutoreleasedReturnValue", "objc_unsafeClaimAutoreleasedReturnValue", "objc_opt_self",
		"swift_getInitializedObjCClass", "swift_getObjCClassMetadata", "swift_getObjCClassFromMetadata":
		return first
	case "objc_opt_class":
		return t.asClass(first)
	case "objc_getClass", "objc_lookUpClass", "objc_getRequiredClass", "NSClassFromString":
		return t.classNamed(first)
	case "objc_getMetaClass":
		return t.metaclassOf(t.classNamed(first))
	case "object_getClass":
		return t.metaclassOf(t.asClass(first))
	case "sel_registerName", "sel_getUid", "NSSelectorFromString":
		if characters := t.charactersOf(first); characters != 0 {
			return value{kind: selectorValue, address: characters, detail: first.detail}
		}
		return unresolved(first)
	case "class_getInstanceMethod":
		return t.methodOf(methodValue, t.asClass(first), second)
	case "class_getClassMethod":
		return t.methodOf(methodValue, t.metaclassOf(t.asClass(first)), second)
	case "class_getMethodImplementation", "class_replaceMethod":
		return t.methodOf(impValue, t.asClass(first), second)
	case "method_getImplementation", "method_setImplementation":
		if first.kind == methodValue {
			return value{kind: impValue, detail: first.detail}
		}
		return unresolved(first)
	case "imp_implementationWithBlock":
		return value{kind: functionValue}
	case "objc_storeStrong":
		if first.kind == stackValue {
			s.setSlot(first.address, second)
		}
		return value{}
	default:
		if number, err := strconv.ParseUint(strings.TrimPrefix(name, "objc_retain_x"), 10, 5); err == nil {
			return s.registers[number]
		}
	}
	if selector := t.sentSelector(s, called); selector == "class" || selector == "self" {
		return t.asClass(first)
	}
	for _, r := range t.arch.arguments {
		if v := s.registers[r]; v.kind == stackValue { // the callee may store through it
			s.forget(v.address, t.wordSize, t.wordSize)
		}
	}
	return value{}
}

// unresolved is the result of a function whose arguments are not all constants. A caller may still make them so.
func unresolved(arguments ...value) value {
	dependent := slices.ContainsFunc(arguments, func(v value) bool { return v.kind == argumentValue })
	if !dependent || slices.ContainsFunc(arguments, func(v value) bool { return v.kind <= lostValue }) {
		return value{}
	}
	return value{kind: argumentValue}
}

// asClass gives a classValue for a class or its address.
func (t *trace) asClass(v value) value {
	if v.kind == classValue {
		return v
	}
	if v.kind != addressValue {
		return unresolved(v)
	}
	class := t.classReferredTo(v.address)
	if class.Class.Name == "" {
		return value{}
	}
	return t.valueOf(classValue, detail{Message: class})
}

// classNamed gives the class that a string names, which any image may define.
func (t *trace) classNamed(name value) value {
	if characters := t.charactersOf(name); characters != 0 {
		if text, _ := t.file.ReadString(characters); text != "" {
			return t.valueOf(classValue, detail{Message: objc.Message{Class: objc.ClassRef{Name: macho.ReadableName(text)}}})
		}
	}
	return unresolved(name)
}

func (t *trace) metaclassOf(class value) value {
	if class.kind != classValue || class.detail.Side == objc.Meta {
		return unresolved(class)
	}
	return t.valueOf(classValue, detail{Message: objc.Message{Class: class.detail.Class, Side: objc.Meta}})
}

// charactersOf gives the address of a constant C string, or of a constant NSString's ASCII characters, or 0.
func (t *trace) charactersOf(v value) uint64 {
	if v.kind != addressValue {
		return 0
	}
	address := v.address
	if content, _ := t.file.ContentAt(address); content == macho.CFStrings {
		address = t.file.ReadPointer(address + 2*t.wordSize)
	}
	if content, _ := t.file.ContentAt(address); content != macho.CStrings {
		return 0
	}
	return address
}

// methodOf gives a class's method, as a methodValue or an impValue.
func (t *trace) methodOf(kind valueKind, class, selector value) value {
	name := t.selectorName(selector)
	if class.kind != classValue || name == "" {
		return unresolved(class, selector)
	}
	method := detail{Message: class.detail.Message, namedIn: t.callers[len(t.callers)-1]}
	method.Selector = name
	if selector.detail != nil {
		method.namedIn = selector.detail.namedIn
	}
	return t.valueOf(kind, method)
}
