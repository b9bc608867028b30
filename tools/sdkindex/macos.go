package main

import (
	"regexp"
	"strings"

	"catscan/core/objc"
)

// bridgeRoot is what the macOS typings give as the superclass of a root class, and of a protocol.
const bridgeRoot = "NativeObject"

var (
	macOSBlock = regexp.MustCompile(`(?ms)^declare (class|interface) ([^\n]*) \{$(.*?)^\}`)
	// instanceType is the type parameter and the receiver of a class method that returns instancetype.
	instanceType = regexp.MustCompile(`<This extends abstract new \(\.\.\.args: any\) => any>\(this: This(, )?`)
	macOSMember  = regexp.MustCompile(`(?m)^  (static )?(readonly |get |set )?(\w+)(\?)?(?:<[^(]*>)?([(:])(.*)$`)
	protocolHead = regexp.MustCompile(`^(\w+)(?: extends (.*))?$`)
)

// parseMacOS reads one framework. A protocol is an interface, and a class that implements itself and has its class
// methods. A C struct is a class that extends nothing.
func (a *api) parseMacOS(framework, source string) {
	for _, block := range macOSBlock.FindAllStringSubmatch(instanceType.ReplaceAllString(source, "("), -1) {
		heading, members := typeArguments.ReplaceAllString(block[2], ""), macOSMembers(block[3])
		if block[1] == "interface" {
			head := protocolHead.FindStringSubmatch(heading)
			a.addToProtocol(head[1], names(head[2]), members)
			continue
		}
		switch head := classHead.FindStringSubmatch(heading); {
		case head == nil || head[2] == "":
		case head[1] == head[3]:
			a.addToProtocol(head[1], nil, members)
		default:
			super := strings.TrimPrefix(head[2], bridgeRoot)
			a.classes[head[1]] = &declaration{framework: framework, super: super, protocols: names(head[3]), members: members}
		}
	}
}

func (a *api) addToProtocol(name string, protocols []string, members []member) {
	if a.protocols[name] == nil {
		a.protocols[name] = &declaration{}
	}
	protocol := a.protocols[name]
	protocol.protocols, protocol.members = append(protocol.protocols, protocols...), append(protocol.members, members...)
}

// macOSMembers reads a declaration's body. A setter, and a getter with a name of its own, is also listed as a method.
func macOSMembers(body string) []member {
	var found []member
	for _, line := range macOSMember.FindAllStringSubmatch(body, -1) {
		modifier, name := line[2], line[3]
		m := member{method: method{side: objc.Instance, key: name}, property: line[5] == ":" || modifier != "", optional: line[4] != ""}
		if line[1] != "" {
			m.side = objc.Meta
		}
		capitalized := strings.ToUpper(name[:1]) + name[1:]
		switch {
		case !m.property:
			m.key += strings.Repeat(":", parameters(line[6]))
		case modifier == "set ":
			m.key = "set" + capitalized + ":"
		case line[6] == " boolean;" && strings.Contains(body, " is"+capitalized+"(): boolean;"):
			m.key = "is" + capitalized
		}
		found = append(found, m)
	}
	return found
}
