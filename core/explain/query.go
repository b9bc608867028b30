package explain

import (
	"strings"

	"catscan/core/launch/dyld"
	"catscan/core/objc"
)

// Query is what a user asked about. Class is empty for a bare selector.
type Query struct {
	Class, Selector string
	// Sides has both unless a sign was given.
	Sides []objc.Side
}

// ParseQuery finds the method in a query.
func ParseQuery(query string) Query {
	query = strings.TrimSpace(query)
	for start := range query {
		end := strings.IndexByte(query[start:], ']')
		if end < 0 {
			break
		}
		candidate := query[start : start+end+1]
		if start == 0 && candidate[0] == '[' {
			candidate = "-" + candidate
		}
		if side, class, _, selector, ok := objc.ParseMethodName(candidate); ok {
			return Query{Class: class, Selector: strings.TrimSpace(selector), Sides: []objc.Side{side}}
		}
	}
	for _, side := range objc.Sides {
		if selector, signed := strings.CutPrefix(query, side.Sign()); signed {
			return Query{Selector: strings.TrimSpace(selector), Sides: []objc.Side{side}}
		}
	}
	return Query{Selector: query, Sides: objc.Sides[:]}
}

// receiver finds the class that a query names. It also knows the private subclasses that crash logs name in place of a public class.
func receiver(p *dyld.Process, name string) *dyld.Class {
	name = strings.TrimPrefix(name, "NSKVONotifying_")
	if class := p.Find(name); class != nil {
		return class
	}
	public := publicClassOf(name)
	if public == "" {
		return p.NewExternalClass(name)
	}
	return &dyld.Class{Name: name, System: true, Realized: true, Super: receiver(p, public)}
}

func publicClassOf(name string) string {
	switch name {
	case "__NSCFString", "__NSCFConstantString":
		return "NSMutableString"
	case "NSTaggedPointerString", "NSPathStore2":
		return "NSString"
	case "__NSArrayM", "__NSCFArray":
		return "NSMutableArray"
	case "__NSArrayI", "__NSArray0", "__NSSingleObjectArrayI", "__NSFrozenArrayM", "NSConstantArray":
		return "NSArray"
	case "__NSDictionaryM", "__NSCFDictionary":
		return "NSMutableDictionary"
	case "__NSDictionaryI", "__NSDictionary0", "__NSSingleEntryDictionaryI", "__NSFrozenDictionaryM", "NSConstantDictionary":
		return "NSDictionary"
	case "__NSCFNumber", "__NSCFBoolean", "NSConstantIntegerNumber":
		return "NSNumber"
	case "NSConcreteData", "_NSInlineData", "OS_dispatch_data":
		return "NSData"
	case "NSConcreteMutableData":
		return "NSMutableData"
	case "__NSDate", "__NSTaggedDate":
		return "NSDate"
	default:
		return ""
	}
}
