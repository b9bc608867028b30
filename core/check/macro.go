package check

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
)

// macroFlags gives the compiler's flags that prefix a library's methods in some findings, and its calls to them: -Dhex=ads_hex.
func macroFlags(library string, findings []*Finding) string {
	prefix := strings.ToLower(strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && unicode.IsLetter(r) {
			return r
		}
		return -1
	}, origin.LibraryName(path.Base(library))))
	if prefix == "" {
		prefix = "pod"
	}
	var flags []string
	for _, f := range findings {
		_, target := f.remedy()
		inList := func(selector string) bool {
			entries := f.checker.table(target.Class, target.Side).Entries(selector)
			return slices.ContainsFunc(entries, func(e attach.Entry) bool { return e.List == target.List })
		}
		flags = append(flags, macrosFor(f.Selector, prefix, inList)...)
	}
	slices.Sort(flags)
	return strings.Join(slices.Compact(flags), " ")
}

// macrosFor renames a selector's first word. The compiler derives a setter's name from
// its property's, so where the list has both accessors, the two are renamed together.
func macrosFor(selector, prefix string, inList func(selector string) bool) []string {
	word, _, _ := strings.Cut(selector, ":")
	if rest, isSetter := strings.CutPrefix(word, "set"); isSetter && rest != "" && selector == word+":" {
		for _, getter := range []string{strings.ToLower(rest[:1]) + rest[1:], rest} {
			if inList(getter) {
				word, selector = getter, getter
			}
		}
	}
	renamed := prefix + "_" + word
	if inMethodFamily(word) {
		renamed = word + "_" + prefix
	}
	flags := []string{"-D" + word + "=" + renamed}
	if word != "" && selector == word && inList(setterOf(word)+":") {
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
