// Package sdk answers what Apple's public iOS and macOS classes declare. The index is sorted and searched in place,
// so start-up pays nothing for it. What both systems have is stored once.
package sdk

//go:generate go run catscan/tools/sdkindex

import (
	_ "embed"
	"strconv"
	"strings"

	"catscan/core/objc"
)

var (
	// classes has one line for each class: its name, its number, and a column for each Index. A column is
	// "framework/superclass", or Absent, or SameAsIOS.
	//go:embed index/classes.txt
	classes string

	// methods holds the Records, as EncodeRecords writes them.
	//go:embed index/methods.bin
	methods string
)

// The columns of the list of classes that name no framework.
const (
	Absent    = "-"
	SameAsIOS = "="
)

// Index is the public API of one operating system.
type Index uint8

// The indexes.
const (
	IOS Index = iota
	MacOS
)

// For gives the index for a platform. Every platform but macOS is nearest to iOS.
func For(platform objc.Platform) Index {
	if platform == objc.MacOS {
		return MacOS
	}
	return IOS
}

// String names the system and the version of its SDK, as in "iOS 26.5".
func (x Index) String() string {
	return [...]string{IOS: "iOS " + iosVersion, MacOS: "macOS " + macOSVersion}[x]
}

// Class is a public class of the SDK.
type Class struct {
	index            Index
	number           int
	framework, super string
}

// Lookup finds a class by name.
func (x Index) Lookup(class string) (Class, bool) {
	if name, columns, _ := strings.Cut(lineAtOrAfter(class), " "); name == class {
		return x.parseClass(columns)
	}
	return Class{}, false
}

// lineAtOrAfter gives the line of the first class whose name is not below a name, or nothing.
func lineAtOrAfter(class string) (found string) {
	for lines := classes; lines != ""; {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, after, _ := strings.Cut(lines[start:], "\n")
		if name, _, _ := strings.Cut(line, " "); name < class {
			lines = after
		} else {
			lines, found = lines[:start], line
		}
	}
	return found
}

// Prefixes remembers which first letters public classes have. An app's classes share few prefixes, so it spares most a Lookup.
type Prefixes map[string]bool

// MayBePublic is false only for a name that no Index has.
func (known Prefixes) MayBePublic(class string) bool {
	prefix := class[:min(len(class), 3)]
	public, asked := known[prefix]
	if !asked {
		public = strings.HasPrefix(lineAtOrAfter(prefix), prefix)
		known[prefix] = public
	}
	return public
}

func (x Index) parseClass(columns string) (Class, bool) {
	digits, columns, _ := strings.Cut(columns, " ")
	column, macOS, _ := strings.Cut(columns, " ")
	if x == MacOS && macOS != SameAsIOS {
		column = macOS
	}
	number, err := strconv.Atoi(digits)
	if err != nil || column == Absent {
		return Class{}, false
	}
	framework, super, _ := strings.Cut(column, "/")
	return Class{index: x, number: number, framework: framework, super: super}, true
}

// Super names the superclass. It is empty for a root class.
func (c Class) Super() string { return c.super }

// Framework names the framework whose headers declare the class, such as UIKit.
func (c Class) Framework() string { return c.framework }

// Declares reports whether this class itself, or one of Apple's categories on
// it, declares the method. Delegate methods and informal protocols do not count.
func (c Class) Declares(side objc.Side, selector string) bool {
	wanted := NewRecord(selector, c.number, side)
	return c.number != NoClass && c.index.anyRecord(wanted, wanted|(1<<indexBits-1))
}

// Declared reports whether any class or protocol declares the selector.
func (x Index) Declared(selector string) bool {
	first := NewRecord(selector, NoClass, objc.Instance)
	return x.anyRecord(first, first|(1<<declarerBits-1))
}
