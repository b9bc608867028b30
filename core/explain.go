package core

import (
	"slices"
	"strings"

	"catscan/core/check"
	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
	"catscan/core/report"
)

// Explain looks a message up in one process. The query is a method, a bare
// selector, a category's name, or a pasted line that holds -[Class selector].
func (s *Scan) Explain(result *check.Result, query string) *report.Explanation {
	p, q := result.Process, ParseQuery(query)
	e := &report.Explanation{Process: p, Class: q.Class, Selector: q.Selector}
	if q.Class != "" {
		class := receiver(p, q.Class)
		e.Lookups = []report.Lookup{{Class: class, Side: q.Sides[0], Search: attach.Lookup(class, q.Sides[0], q.Selector)}}
	} else {
		e.Lookups = implementers(p, q.Sides, q.Selector)
		if len(q.Sides) > 1 && !strings.Contains(q.Selector, ":") {
			e.Holders = s.FindCategory(q.Selector)
		}
	}
	s.attribute(e.Lookups)
	if !slices.ContainsFunc(e.Lookups, func(l report.Lookup) bool { return l.Answered() }) {
		if q.Class != "" {
			e.Elsewhere = implementers(p, objc.Sides[:], q.Selector)
		}
		e.Senders = s.evidence.Senders(p.Images, q.Selector)
		for _, f := range result.Findings(check.Warning) {
			if f.Rule == check.DroppedCategory && f.Selector == q.Selector {
				e.Dropped = append(e.Dropped, f)
			}
		}
	}
	return e
}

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

// receiver also knows the private subclasses that crash logs name in place of a public class.
func receiver(p *dyld.Process, name string) *dyld.Class {
	name = strings.TrimPrefix(name, "NSKVONotifying_")
	if class := p.Find(name); class != nil {
		return class
	}
	public := publicClassOf(name)
	if public == "" {
		return p.Outside(name)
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

// implementers gives the lookup in each class that has a method of that name, loaded or not.
func implementers(p *dyld.Process, sides []objc.Side, selector string) []report.Lookup {
	var lookups []report.Lookup
	var lists []attach.List
	for _, class := range p.Classes {
		for _, side := range sides {
			if lists = attach.AppendAllLists(lists[:0], class, side); len(attach.EntriesFor(lists, selector)) > 0 {
				lookups = append(lookups, report.Lookup{Class: class, Side: side, Search: attach.Lookup(class, side, selector)})
			}
		}
	}
	slices.SortStableFunc(lookups, func(a, b report.Lookup) int { return strings.Compare(a.Class.Name, b.Class.Name) })
	return lookups
}

// attribute gives each lookup the definitions where it ends, and those that a dlopen would add on its way.
func (s *Scan) attribute(lookups []report.Lookup) {
	var sites []origin.MethodRef
	var definitions []*check.Definition
	for i := range lookups {
		l := &lookups[i]
		for _, stop := range l.Stops {
			later := attach.AppendAllLists(nil, stop.Class, stop.Side)[len(stop.Lists):]
			for n, entry := range slices.Concat(stop.Entries, attach.EntriesFor(later, l.Selector)) {
				d := &check.Definition{Entry: entry, Class: stop.Class}
				if n < len(stop.Entries) {
					l.Found = append(l.Found, d)
				} else {
					l.Later = append(l.Later, d)
				}
				sites, definitions = append(sites, check.Site(stop.Class, stop.Side, entry)), append(definitions, d)
			}
		}
	}
	for i, owner := range s.evidence.Owners(sites) {
		definitions[i].Owner = owner
	}
}
