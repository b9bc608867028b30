package main

import (
	"fmt"
	"regexp"
	"strings"

	"catscan/core/objc"
	"catscan/core/read/sdk"
)

// method is a selector, spelled as sdk.Key does, on one side.
type method struct {
	side objc.Side
	key  string
}

func newMethod(sign, selector string) method {
	return method{objc.Side(strings.Index("-+", sign)), sdk.Key(selector)}
}

type member struct {
	method
	property, optional bool
	// from is the class or protocol that the typings say it was copied from.
	// They say so of properties and class methods, but not of instance methods.
	from string
}

// declaration is a class or a protocol.
type declaration struct {
	framework string
	super     string
	protocols []string
	members   []member
}

type api struct {
	classes, protocols map[string]*declaration
	version            objc.Version
	// foreign holds, by class, the methods in the typings that are not Apple's.
	foreign map[string][]method
}

var (
	typeArguments = regexp.MustCompile(`<[^<>]*>`)
	classBlock    = regexp.MustCompile(`(?ms)^declare class ([^\n]*) \{$(.*?)^\}`)
	classHead     = regexp.MustCompile(`^(\w+)(?: extends (\w+))?(?: implements (.*))?$`)
	// A protocol is an interface, then a variable with its class methods. A C struct has only the first.
	protocolBlock = regexp.MustCompile(`(?m)^interface (\w+)(?: extends (.*))? \{\n((?:\t.*\n|\n)*)\}\ndeclare var \w+: \{\n\s*prototype: .*\n((?:\t.*\n|\n)*)\};`)
	memberLine    = regexp.MustCompile(`(?m)^\t(static )?(readonly )?(\w+)(\?)?(?:<[\w, ]+>)?([(:])(.*?)(?: // inherited from (\w+))?$`)
	since         = regexp.MustCompile(`@since (\d+\.\d+)`)
)

func (a *api) parseIOS(framework, source string) {
	// The typings rename UIEvent, which the DOM has too.
	source = strings.ReplaceAll(source, "_UIEvent", "UIEvent")
	for _, block := range classBlock.FindAllStringSubmatch(source, -1) {
		head := classHead.FindStringSubmatch(typeArguments.ReplaceAllString(block[1], ""))
		a.classes[head[1]] = &declaration{framework: framework, super: head[2], protocols: names(head[3]), members: members(block[2], objc.Instance)}
	}
	for _, block := range protocolBlock.FindAllStringSubmatch(source, -1) {
		a.protocols[block[1]] = &declaration{protocols: names(block[2]), members: append(members(block[3], objc.Instance), members(block[4], objc.Meta)...)}
	}
	for _, match := range since.FindAllStringSubmatch(source, -1) {
		var major, minor int
		// Apple writes 100000 for "some day".
		if _, err := fmt.Sscanf(match[1], "%d.%d", &major, &minor); err == nil && major < 100 {
			a.version = max(a.version, objc.NewVersion(major, minor))
		}
	}
}

func names(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func members(body string, side objc.Side) []member {
	var found []member
	for _, line := range memberLine.FindAllStringSubmatch(body, -1) {
		static, readonly, name, rest := line[1] != "", line[2] != "", line[3], line[6]
		if name == "constructor" {
			continue // each repeats an init method
		}
		m := member{method: method{side: side}, property: line[5] == ":", optional: line[4] != "", from: line[7]}
		if static {
			m.side = objc.Meta
		}
		keys := []string{name + strings.Repeat(":", parameters(rest))}
		if m.property {
			keys = accessors(name, readonly, rest == " boolean;")
		}
		for _, m.key = range keys {
			found = append(found, m)
		}
	}
	return found
}

// parameters counts the "name: type" pairs up to the parenthesis that closes the list.
func parameters(list string) int {
	count, depth := 0, 0
	for _, c := range list {
		switch {
		case c == '(' || c == '{':
			depth++
		case c == ')' && depth == 0:
			return count
		case c == ')' || c == '}':
			depth--
		case c == ':' && depth == 0:
			count++
		}
	}
	return count
}

// verbPhrase matches a Boolean's name that Cocoa's conventions leave without
// "is", such as clipsToBounds and canGoBack.
var verbPhrase = regexp.MustCompile(`^(is|has|can|should|will|did|always|automatically|[a-z]+[^aeisu]s|[a-z]+[^i]es)[A-Z]`)

// accessors gives a property's selectors. The typings drop getter=isHidden,
// so a Boolean that may have such a getter gets both spellings.
func accessors(name string, readonly, boolean bool) []string {
	capitalized := strings.ToUpper(name[:1]) + name[1:]
	keys := []string{name}
	if boolean && !verbPhrase.MatchString(name) {
		keys = append(keys, "is"+capitalized)
	}
	if !readonly {
		keys = append(keys, "set"+capitalized+":")
	}
	return keys
}
