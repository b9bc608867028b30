package explain

import (
	"slices"
	"strings"

	"catscan/core/launch/dyld"
)

// classesNamed gives every class of a name, the one that the runtime finds first.
// A Swift class may be named without its module.
func classesNamed(p *dyld.Process, name string) []*dyld.Class {
	if p.Find(name) != nil {
		return slices.DeleteFunc(slices.Clone(p.Classes), func(class *dyld.Class) bool { return class.Name != name })
	}
	return slices.DeleteFunc(slices.Clone(p.Classes), func(class *dyld.Class) bool { return !strings.HasSuffix(class.Name, "."+name) })
}

// receiver finds the class that a query names. It also knows the private subclasses that crash logs name in place of a public class.
func receiver(p *dyld.Process, name string) *dyld.Class {
	name = strings.TrimPrefix(name, "NSKVONotifying_")
	if classes := classesNamed(p, name); len(classes) > 0 {
		return classes[0]
	}
	public := publicClassOf(name)
	if public == "" {
		return p.NewExternalClass(name)
	}
	return &dyld.Class{Name: name, SDK: p.SDK(), System: true, Realized: true, Super: receiver(p, public)}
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
