package playground

import (
	"catscan/core/scene"
	"catscan/core/text"
)

// memberKey is equal for two members that one class or category cannot both declare.
type memberKey struct {
	list int
	name string
	// owner and object are set for a method that the linker merged in from another category.
	owner, object string
	merged        bool
}

// memberKeys lists a body's members. holder is the name of its category, or empty for a class. A method whose owner is
// unknown may be anyone's, so it repeats nothing and is left out.
func memberKeys(body *scene.Body, holder string) []memberKey {
	var keys []memberKey
	for _, method := range body.Methods {
		key := memberKey{list: methods, name: signedSelector(method)}
		if method.Owner != nil && *method.Owner != holder {
			key.owner, key.object, key.merged = *method.Owner, method.Object, true
		}
		if !method.Unknown {
			keys = append(keys, key)
		}
	}
	for _, property := range body.Properties {
		keys = append(keys, memberKey{list: properties, name: propertyLine(property)})
	}
	for _, protocol := range body.Protocols {
		keys = append(keys, memberKey{list: protocols, name: protocolLine(protocol)})
	}
	for _, swizzle := range body.Swizzles {
		keys = append(keys, memberKey{list: swizzles, name: swizzleLine(swizzle)})
	}
	return keys
}

// signedSelector gives -move:to: for any way of writing that method.
func signedSelector(method scene.Method) string {
	side, entry, _ := method.Entry()
	return side.Sign() + entry.Selector
}

// refusal says why the member cannot be declared again.
func (key memberKey) refusal() error {
	switch name := text.Clip(key.name); key.list {
	case methods:
		return text.New("edit.methodTwice", "method", name)
	case swizzles:
		return text.New("edit.swizzleTwice", "swizzle", name)
	default:
		return text.New("edit.memberTwice", "member", name)
	}
}

// repeats counts how many extra copies of each member the bodies of a scene hold. A list that a linker has merged may
// hold some, so an edit is refused only if it adds to them.
type repeats struct {
	byBody map[*scene.Body]map[memberKey]int
	// most is the highest count in any one body. It is the limit for a body that an edit has written anew.
	most map[memberKey]int
}

func (e *editor) countRepeats() repeats {
	r := repeats{map[*scene.Body]map[memberKey]int{}, map[memberKey]int{}}
	for at := range e.holders() {
		counts, seen := map[memberKey]int{}, map[memberKey]bool{}
		for _, key := range memberKeys(e.body(at), e.categoryName(at)) {
			if seen[key] {
				counts[key]++
				r.most[key] = max(r.most[key], counts[key])
			}
			seen[key] = true
		}
		r.byBody[e.body(at)] = counts
	}
	return r
}

// refuseNewRepeats is the validation that every edit passes: typed, pasted, dragged, switched or written as JSON.
// nameHolder puts the class or category in the reason, for an edit that is not shown beside its card.
func (e *editor) refuseNewRepeats(before repeats, nameHolder bool) error {
	for at := range e.holders() {
		allowed, known := before.byBody[e.body(at)]
		if !known {
			allowed = before.most
		}
		seen := map[memberKey]int{}
		for _, key := range memberKeys(e.body(at), e.categoryName(at)) {
			seen[key]++
			switch {
			case seen[key] <= allowed[key]+1:
			case nameHolder:
				return text.New("scene.within", "holder", e.holderName(at), "problem", key.refusal())
			default:
				return key.refusal()
			}
		}
	}
	return nil
}
