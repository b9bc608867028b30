package check

import (
	"slices"
	"strings"

	"catscan/core/launch/attach"
	"catscan/core/launch/origin"
	"catscan/core/text"
)

// Unprefixed is a method with no vendor prefix that a category adds to a system class.
// Where the vendor's prefix is given, it is one without that prefix, on any class that is not the vendor's.
type Unprefixed struct {
	lookupRoles
	noConfirmation
	groupedByLibrary
}

// Name implements Rule.
func (Unprefixed) Name() string { return "unprefixed" }

func (Unprefixed) tag(*Finding) text.Message { return text.New("view.tagUnprefixed") }

func (Unprefixed) fix(f *Finding) text.Message {
	if len(f.prefixes) > 0 {
		return text.New("rules.fixPrefix", "prefix", strings.Trim(f.prefixes[0], "_"))
	}
	return text.New("finding.fixUnprefixed")
}

func (Unprefixed) why(f *Finding) text.Message {
	if len(f.prefixes) > 0 {
		return text.New("rules.whyPrefix", "class", f.Class.Name, "prefixes", []string(f.prefixes))
	}
	return text.New("finding.whyUnprefixed", "class", f.Class.Name)
}

func (Unprefixed) title(g *Group, short PathShortener) text.Message {
	if len(g.Findings[0].prefixes) > 0 {
		return text.New("rules.groupPrefix", "count", len(g.Findings), "first", short(g.first))
	}
	return text.New("finding.groupUnprefixed", "count", len(g.Findings), "first", short(g.first))
}

func (Unprefixed) onlyNotes(c *checker) bool { return len(c.prefixes) == 0 }

// count spares most scans the findings: a large app has thousands, and few reports list them.
func (Unprefixed) count(c *checker) (count int) {
	c.unprefixedAdditions(func(methodKey, attach.Entry) { count++ })
	return count
}

func (Unprefixed) find(c *checker) (findings []*Finding) {
	if len(c.prefixes) > 0 {
		return c.additionsWithoutPrefix()
	}
	c.unprefixedAdditions(func(key methodKey, entry attach.Entry) {
		definitions := origin.NewDefinitions(key.class, key.side, entry)
		findings = append(findings, &Finding{Class: key.class, Side: key.side, Selector: key.selector, Definitions: definitions})
	})
	return findings
}

func (c *checker) unprefixedAdditions(visit func(methodKey, attach.Entry)) {
	c.additionsToSystem(func(key methodKey, entry attach.Entry, name naming) {
		// Where the class's own image was given, its private methods are known.
		if key.class.Def == nil && !name.hasVendorPrefix && !c.reported[&entry.List.Methods[entry.Index]] {
			visit(key, entry)
		}
	})
}

// shortWords are the words of two or three letters, and the acronyms, that
// start ordinary selectors. They are sorted.
var shortWords = [...]string{
	"abs", "add", "aes", "age", "all", "and", "any", "api", "app", "arc", "are", "as", "ascii", "ask", "at", "bar", "be", "big",
	"bin", "bit", "box", "by", "can", "cdn", "cg", "crc", "css", "cut", "day", "des", "did", "dim", "do", "dot", "end", "fit",
	"fix", "for", "get", "gif", "gmt", "go", "has", "hex", "hit", "hsb", "hsl", "html", "http", "hud", "hue", "id", "if", "in",
	"int", "ip", "is", "iso", "jpeg", "jpg", "json", "key", "let", "log", "low", "map", "max", "mid", "min", "mix", "nav", "new",
	"nib", "no", "non", "not", "now", "num", "of", "off", "old", "on", "one", "or", "out", "own", "pad", "pan", "pdf", "per",
	"pin", "png", "pop", "pre", "put", "raw", "re", "red", "rgb", "rgba", "row", "rsa", "run", "see", "set", "sha", "sql", "str",
	"sub", "sum", "svg", "tab", "tag", "tap", "the", "to", "top", "try", "two", "un", "up", "uri", "url", "use", "utc", "utf",
	"uuid", "was", "web", "xml", "zip",
}

// hasVendorPrefix knows sd_name, zmName and ZMName, also after set or underscores.
func hasVendorPrefix(selector string) bool {
	name, _, _ := strings.Cut(selector, ":")
	name = strings.TrimLeft(name, "_")
	if name == "" || name[0] == '.' || strings.Contains(name, "_") { // .cxx_destruct is the compiler's
		return true
	}
	if property, setter := strings.CutPrefix(name, "set"); setter && len(property) > 1 && isUpper(property[0]) {
		name = property
	}
	// The first word ends where a capital follows small letters, or before the last of several capitals.
	end := 1
	if len(name) > 1 && isUpper(name[0]) && isUpper(name[1]) {
		for end+1 < len(name) && isUpper(name[end+1]) {
			end++
		}
	} else {
		for end < len(name) && isLower(name[end]) {
			end++
		}
	}
	if end < 2 || end > 4 || end+1 >= len(name) || !isUpper(name[end]) {
		return false
	}
	word := strings.ToLower(name[:end])
	return (end < 4 || isUpper(name[1]) || !strings.ContainsAny(word, "aeiouy")) && !isShortWord(word)
}

func isShortWord(word string) bool {
	_, found := slices.BinarySearch(shortWords[:], word)
	return found
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
