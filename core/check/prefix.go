package check

import (
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/dyld"
	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// prefixes are the spellings of one vendor's prefix, such as acme and acm.
type prefixes []string

// additionsWithoutPrefix warns of each method that a category adds to another's class without the vendor's prefix.
func (c *checker) additionsWithoutPrefix() (findings []*Finding) {
	found := map[methodKey]*Finding{}
	for side, list := range c.addedLists(func(*dyld.Class) bool { return true }) {
		if c.prefixes.owns(side.class, list.Image) {
			continue
		}
		for entry := range attach.Contenders(side.side, list) {
			key := methodKey{side, entry.Method().Selector}
			if c.prefixes.begin(key.selector) {
				continue
			}
			if found[key] == nil {
				found[key] = &Finding{Severity: Warning, Class: key.class, Side: key.side, Selector: key.selector, prefixes: c.prefixes}
				findings = append(findings, found[key])
			}
			found[key].Definitions = append(found[key].Definitions, origin.NewDefinitions(key.class, key.side, entry)...)
		}
	}
	return findings
}

// owns reports whether a class is the vendor's: one of the library that extends it, or one
// whose name or whose library's name has the prefix. Loose objects count as one library.
func (p prefixes) owns(class *dyld.Class, from *objc.Image) bool {
	if class.System {
		return false
	}
	if class.Def == nil {
		return p.lead(class.Name)
	}
	home := class.Def.Image.Container()
	return home == from.Container() || home.Kind == objc.Object && from.Container().Kind == objc.Object ||
		p.lead(class.Name) || p.lead(strings.TrimPrefix(home.FileName(), "lib"))
}

// begin reports whether a selector has the prefix, where the naming conventions allow one.
func (p prefixes) begin(selector string) bool {
	name := strings.TrimLeft(selector, "_")
	if strings.HasPrefix(name, ".") { // .cxx_destruct is the compiler's
		return true
	}
	return slices.ContainsFunc([]string{"", "set", "is", "init", "initWith", "initFrom"}, func(start string) bool {
		rest, found := strings.CutPrefix(name, start)
		return found && p.lead(strings.TrimLeft(rest, "_"))
	})
}

// lead reports whether a name starts with a prefix, in any case. The prefix must end a word.
func (p prefixes) lead(name string) bool {
	return slices.ContainsFunc(p, func(prefix string) bool {
		prefix = strings.Trim(prefix, "_")
		if len(name) < len(prefix) || !strings.EqualFold(name[:len(prefix)], prefix) {
			return false
		}
		rest := name[len(prefix):]
		return rest == "" || !isLower(rest[0])
	})
}
