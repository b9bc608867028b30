package check

import (
	"slices"
	"strings"
	"unicode"

	"catscan/core/launch/origin"
	"catscan/core/objc"
)

// macroFlags gives the compiler's flags that prefix some methods of a library, and its calls to them: -Dhex=ads_hex.
func macroFlags(library string, definitions []*origin.Definition) string {
	prefix := strings.ToLower(strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && unicode.IsLetter(r) {
			return r
		}
		return -1
	}, library))
	if prefix == "" {
		prefix = "pod"
	}
	var flags []string
	selectors := map[*objc.MethodList]map[string]bool{}
	for _, d := range definitions {
		if selectors[d.List.MethodList] == nil {
			selectors[d.List.MethodList] = map[string]bool{}
			for _, method := range d.List.Methods {
				selectors[d.List.MethodList][method.Selector] = true
			}
		}
		flags = append(flags, macrosFor(d.Method().Selector, prefix, selectors[d.List.MethodList])...)
	}
	slices.Sort(flags)
	return strings.Join(slices.Compact(flags), " ")
}

// macrosFor renames a selector's first word. The compiler derives a setter's name from
// its property's, so where the list has both accessors, the two are renamed together.
func macrosFor(selector, prefix string, neighbours map[string]bool) []string {
	word, _, _ := strings.Cut(selector, ":")
	if rest, isSetter := strings.CutPrefix(word, "set"); isSetter && rest != "" && selector == word+":" {
		for _, getter := range []string{strings.ToLower(rest[:1]) + rest[1:], rest} {
			if neighbours[getter] {
				word, selector = getter, getter
			}
		}
	}
	renamed := prefix + "_" + word
	if inMethodFamily(word) {
		renamed = word + "_" + prefix
	}
	flags := []string{"-D" + word + "=" + renamed}
	if word != "" && selector == word && neighbours[setterOf(word)+":"] {
		flags = append(flags, "-D"+setterOf(word)+"="+setterOf(renamed))
	}
	return flags
}

func setterOf(property string) string { return "set" + strings.ToUpper(property[:1]) + property[1:] }

// inMethodFamily reports whether ARC reads a method's memory management from the start of its name, which must then stay.
func inMethodFamily(word string) bool {
	return slices.ContainsFunc([]string{"alloc", "copy", "init", "mutableCopy", "new"}, func(family string) bool {
		rest, found := strings.CutPrefix(strings.TrimLeft(word, "_"), family)
		return found && (rest == "" || !unicode.IsLower(rune(rest[0])))
	})
}
